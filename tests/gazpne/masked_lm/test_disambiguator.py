import pytest

from placestream.gazpne.extractor import GazPne
from placestream.places import Kind
from placestream.settings.geoparser import GeoparserSettings

pytest.importorskip("transformers")

TABLE_1 = {
    "#Trump landing his plane in LA": ["LA"],
    "Storm near 8 Miles E of Clinton moving NE": ["Clinton"],
    "I am stuck on I 290": ["I 290"],
}
POSTS = TABLE_1 | {
    "Water rising on Kuykendahl Rd in Spring, TX": ["Kuykendahl Rd", "Spring", "TX"],
    "high water on studemont rd, turn around": ["studemont rd"],
    "Stay safe everyone #houstonflood #PrayForLouisiana": ["houston", "Louisiana"],
    "Boats needed in Port Arthur TX": ["Port Arthur", "TX"],
    "Family trapped at 8100 Cypresswood Dr": ["8100 Cypresswood Dr"],
    "Houston's Zorvath Creek is full": ["Houston", "Zorvath Creek"],
    "Hurricane Florence nears Wilmington, NC": ["Wilmington", "NC"],
    "Denzel Washington said he would donate": [],
    "I came 3rd and the turkey was dry": [],
    "<mask> [MASK] flooding in Tulsa": ["Tulsa"],
    "": [],
}


@pytest.fixture(scope="module")
def gazpne(geoparser):
    return GazPne(geoparser.gazetteer, GeoparserSettings(disambiguator="masked-lm", device="cpu"))


@pytest.mark.parametrize(("text", "places"), POSTS.items(), ids=range(len(POSTS)))
def test_the_real_models_find_the_places(gazpne, text, places):
    [mentions] = gazpne.find([text])
    assert [text[m.start : m.end] for m in mentions] == places
    assert all(0 < m.confidence < 1 for m in mentions)


def test_a_post_has_the_same_places_in_a_batch_as_alone(gazpne):
    def spans(found):
        return [[(m.start, m.end) for m in mentions] for mentions in found]

    assert spans(gazpne.find(list(POSTS))) == spans(gazpne.find([text])[0] for text in POSTS)


def test_a_place_at_the_end_of_a_long_post_is_found(gazpne):
    text = "and the water keeps rising " * 950 + "on Zorvath Road"
    [[mention]] = gazpne.find([text])
    assert (text[mention.start :], mention.kind) == ("Zorvath Road", Kind.STREET)
