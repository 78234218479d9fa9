import pytest

from placestream.gazpne.extractor import GazPne


@pytest.fixture(scope="module")
def gazpne(geoparser):
    return GazPne(geoparser.gazetteer, geoparser.settings)


def names(gazpne, text):
    return [text[mention.start : mention.end] for mention in gazpne.find([text])[0]]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ("Water rising on Kuykendahl Rd in Spring, TX", ["Kuykendahl Rd", "Spring", "TX"]),
        ("Two adults on the roof at 4120 Larkmoor Dr, please hurry", ["4120 Larkmoor Dr"]),
        ("Cars stalled at Bissonnet St and Kirby Drive", ["Bissonnet St", "Kirby Drive"]),
        ("Louisiana police are helping people", ["Louisiana"]),
        ("no power anywhere in baton rouge tonight", ["baton rouge"]),
        ("TORNADO ON THE GROUND NEAR JOPLIN", ["JOPLIN"]),
        ("So sad #NepalEarthquake", ["Nepal"]),
        ("Hurricane Florence is now a Category 4", []),
        ("Thank you Charlotte for the lovely card", []),
        ("Hi Chad, thanks for the update", []),
        ("Hi Brisbane, stay off the roads today", ["Brisbane"]),
        ("Mexican rescuers are on the way", []),
        ("", []),
    ],
)
def test_places_are_told_from_people_storms_and_demonyms(gazpne, text, places):
    assert names(gazpne, text) == places


def test_each_place_has_a_kind_and_a_confidence(gazpne):
    [mentions] = gazpne.find(["Shelter at Quillby High School on Larkmoor Road, by Zorvath Creek"])
    assert [mention.kind for mention in mentions] == ["building", "street", "natural"]
    assert all(0.5 <= mention.confidence <= 1 for mention in mentions)


def test_a_place_at_the_end_of_a_very_long_post_is_found(gazpne):
    text = "The rain has not stopped and we are tired. " * 600 + "Now it is flooding in Galveston"
    assert len(text) > 25_000
    assert names(gazpne, text) == ["Galveston"]


def test_no_name_is_cut_or_repeated_where_windows_meet(gazpne):
    assert names(gazpne, "More rain fell in San Luis Obispo. " * 100) == ["San Luis Obispo"] * 100


def test_a_result_does_not_depend_on_the_batch(gazpne, english_posts):
    assert gazpne.find(english_posts) == [gazpne.find([text])[0] for text in english_posts]
