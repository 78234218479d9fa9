import pytest

from placestream import Geoparser
from placestream.errors import PlacestreamError
from placestream.gazpne.extractor import GazPne
from placestream.language.translation import TranslationRoute
from placestream.settings.geoparser import GeoparserSettings
from placestream.settings.load import load_settings

pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def route(geoparser):
    settings = GeoparserSettings(translation_model="google/flan-t5-small")
    return TranslationRoute(settings, GazPne(geoparser.gazetteer, settings).find, geoparser.gazetteer)


def test_places_of_the_translation_get_their_offsets_in_the_original(route):
    texts = {
        "🌊 RT @alguien: Hay inundaciones en Londres https://example.org/x": ("es", ["Londres"]),
        "Hay un incendio en Madrid. También hay un incendio en Madrid hoy.": ("es", ["Madrid", "Madrid"]),
        "Il y a des inondations en Allemagne et à Paris": ("fr", ["Paris"]),
        "\ud83c https://example.org/x": ("es", []),
    }
    found = route.find(list(texts), [lang for lang, _ in texts.values()])
    for (text, (_, expected)), mentions in zip(texts.items(), found, strict=True):
        assert [name for m in mentions if (name := text[m.start : m.end]) != "Allemagne"] == expected
    assert found[1][0].start < found[1][1].start


def test_a_place_at_the_end_of_a_long_post_is_found(route):
    text = "Sigue lloviendo mucho. " * 60 + "Hay un incendio en Madrid."
    [[mention]] = route.find([text], ["es"])
    assert (mention.start, mention.end) == (len(text) - 7, len(text) - 1)


def test_letters_that_the_model_lacks_do_not_break_a_name(route):
    assert "Espana" in route.translator.prompt_for("Nieva en España", "es")


def test_a_text_has_the_same_translation_in_a_batch_as_alone(route):
    texts = [f"El agua llega hasta {town}" for town in ("Talca", "Lima", "Paiporta", "San Pedro de la Paz")]
    alone = [route.translator.translate([text], ["es"])[0] for text in texts]
    assert route.translator.translate(texts, ["es"] * len(texts)) == alone


def test_no_posts_give_no_places(route):
    assert route.find([], []) == []


def test_a_folder_without_a_model_is_a_clear_error(geoparser, tmp_path):
    with pytest.raises(PlacestreamError, match=r"--translation-model: .* cannot be loaded"):
        TranslationRoute(GeoparserSettings(translation_model=str(tmp_path)), list, geoparser.gazetteer)


def test_a_prompt_without_the_post_is_refused():
    with pytest.raises(PlacestreamError, match="--translation-prompt: must hold"):
        load_settings(GeoparserSettings, {"translation_prompt": "Translate"})


def test_the_geoparser_locates_a_translated_post_by_its_own_words():
    geoparser = Geoparser(translate_other=True, translation_model="google/flan-t5-small")
    [located] = geoparser.locate(["Il y a un grand incendie à Londres ce matin"])
    assert (located.lang, located.extractor) == ("fr", "translated")
    assert [(place.text, place.match.country) for place in located.places] == [("Londres", "GB")]
