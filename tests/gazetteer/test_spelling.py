import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.gazetteer.small import build_from_rows

from placestream.gazetteer.index import open_gazetteer
from placestream.gazetteer.row import Row
from placestream.places import Kind
from placestream.text.tokens import name_key

TOWNS = [("Talcahuano", 5.2), ("Talca", 5.3), ("Marsella", 5.9), ("Marbella", 5.1), *[("Santa Rita", 4.0)] * 5]
TOWNS += [("Santa Rica", 4.2), ("Villarrica", 4.5)]


@pytest.fixture(scope="module")
def world():
    return open_gazetteer().speller


@pytest.fixture(scope="module")
def towns(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spelling") / "gazetteer"
    build_from_rows([Row(name, Kind.CITY, at, at, 1, size, "CL") for at, (name, size) in enumerate(TOWNS)], folder)
    return open_gazetteer(folder)


@pytest.mark.parametrize(
    ("typed", "meant", "edits"),
    [
        # Table 2 of the paper
        ("San Joses", "san jose", 1),
        ("Pensylvania", "pennsylvania", 1),
        ("Pennsylvana", "pennsylvania", 1),
        ("Pensylvana", "pennsylvania", 2),
        ("califronia", "california", 1),
        ("caaaaaalifoornia", "california", 0),
        ("pittsburgh", "pittsburgh", 0),
        ("carolinnia", "carolina", 2),
        # Spanish
        ("Chileee", "chile", 0),
        ("Chilee", "chile", 1),
        ("Talcahuno", "talcahuano", 1),
        ("Valparariso", "valparaiso", 1),
        ("tawian", "taiwan", 1),
    ],
)
def test_a_misspelling_gives_the_name_meant_first(world, typed, meant, edits):
    best = world.correct(name_key(typed))[0]
    assert (best.key, best.edits) == (meant, edits)


@pytest.mark.parametrize("key", ["bus", "", "zzzzzzzz", "qwertyuiop", "東京都庁舎前", "1234567", "ab" * 5000])
def test_what_is_near_no_name_gives_nothing(world, key):
    assert world.correct(key) == []


def test_of_two_names_equally_near_the_larger_place_leads(towns):
    assert [found.key for found in towns.speller.correct("martella")] == ["marsella", "marbella"]


def test_a_name_that_many_places_bear_leads_a_slightly_larger_one(towns):
    assert [found.key for found in towns.speller.correct("santa rina")] == ["santa rita", "santa rica"]


def test_a_short_word_is_allowed_one_edit_only(towns):
    assert [found.key for found in towns.speller.correct("tlaca")] == ["talca"]
    assert towns.speller.correct("tolka") == []


def test_stretching_a_name_with_double_letters_is_no_edit(towns):
    assert [(found.key, found.edits) for found in towns.speller.correct("villarricaaaa")] == [("villarrica", 0)]


def test_names_are_found_by_prefix_shortest_first(towns):
    assert towns.speller.starting_with("talc") == ["talca", "talcahuano"]
    assert towns.speller.starting_with("zz") == []


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, 8), st.sampled_from("bxz"), st.integers(0, 3))
def test_any_one_edit_of_a_name_is_corrected(towns, at, letter, edit):
    head, tail = "talcahuano"[:at], "talcahuano"[at:]
    typed = head + [tail[1:], letter + tail, letter + tail[1:], tail[1] + tail[0] + tail[2:]][edit]
    assert towns.speller.correct(typed)[0][::2] == ("talcahuano", 1)
