import pytest

from placestream.crf.demonyms import Demonyms
from placestream.crf.pack import languages, load_pack


@pytest.fixture(scope="module")
def demonyms(world):
    return Demonyms(world)


@pytest.mark.parametrize(
    ("word", "lang", "country"),
    [
        ("Argentinos", "es", "AR"),
        ("chilena", "es", "CL"),
        ("japoneses", "es", "JP"),
        ("iraníes", "es", "IR"),
        ("VENEZOLANAS", "es", "VE"),
        ("sevillano", "es", "ES"),
        ("Nigerians", "en", "NG"),
        ("Texan", "en", "US"),
    ],
)
def test_a_demonym_gives_its_place(demonyms, word, lang, country):
    assert demonyms.place_of(word, lang).country == country


@pytest.mark.parametrize("word", ["calles", "cocina", "bomberos", "leones", "mañana", "sirenas", "Argentina", "Chile"])
def test_an_ordinary_word_or_the_name_itself_gives_none(demonyms, word):
    assert demonyms.place_of(word, "es") is None


def test_a_post_gives_each_place_once_and_passes_over_handles_and_links(demonyms):
    text = "@cubano Chilenos y chilenas agradecen la ayuda peruana https://example.org/mexicano"
    assert [place.country for place in demonyms.places_in(text, "es")] == ["CL", "PE"]


def test_a_language_without_a_pack_gives_none(demonyms):
    assert demonyms.places_in("os chilenos", "pt") == []


@pytest.mark.parametrize("lang", languages())
def test_every_irregular_demonym_names_a_place_of_the_default_gazetteer(world, lang):
    assert [name for name in load_pack(lang).irregular_demonyms.values() if not world.lookup(name)] == []
