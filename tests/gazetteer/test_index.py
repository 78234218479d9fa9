from operator import itemgetter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.gazetteer.small import build_from_rows

from placestream.gazetteer.entry import Form
from placestream.gazetteer.index import MOST_ENTRIES, open_gazetteer
from placestream.gazetteer.row import Row
from placestream.places import Kind, Point
from placestream.text.tokens import JOINER, name_key, tokenise


def test_an_entry_is_read_back_as_it_was_written(tiny):
    assert tiny.lookup("paris")[1][1:] == (
        *("Paris", Kind.CITY, 33.66, -95.56, 2.5, 4.4),
        *("US", "TX", "Texas", "277", 2, Form.PRIMARY, 0),
    )
    assert tiny.lookup("paris")[0].name_count == 255


def test_entries_come_by_prominence_and_a_usual_name_outranks_an_alternate(tiny):
    assert [entry.country for entry in tiny.lookup("paris")] == ["FR", "US"]
    assert [(entry.name, entry.form) for entry in tiny.lookup("lutetia")] == [
        ("Lutetia", Form.PRIMARY),
        ("Paris", Form.ALTERNATE),
    ]


@pytest.mark.parametrize(
    "read", [*map(itemgetter, [0, 1, -1, slice(1), slice(1, None), slice(0), slice(9)]), len, list]
)
def test_a_lookup_reads_as_a_tuple_whatever_is_asked_of_it_first(tiny, read):
    assert read(open_gazetteer(tiny.folder).lookup("paris")) == read(tuple(tiny.lookup("paris")))


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Flooding in Paris, TX", ["Paris", "TX"]),
        ("Sirens in St. Louis.", ["St. Louis", "Louis"]),
        ("saint louis", ["saint louis", "louis"]),
        ("-Port-au-Prince- and port au prince", ["Port-au-Prince", "port au prince"]),
        ("#PrayForParis CONCEPCION", ["Paris", "CONCEPCION"]),
        ("Port, au Prince @paris https://example.com/paris", []),
        ("cut emoji \ud83d Paris", ["Paris"]),
        ("", []),
    ],
)
def test_scan_finds_every_name_in_a_post(tiny, text, names):
    tokens = tokenise(text, "en")
    assert [text[tokens.starts[hit.first] : tokens.ends[hit.stop - 1]] for hit in tiny.scan(tokens.keys)] == names


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.lists(st.sampled_from(["st", "saint", "louis", "port", "au", "prince", "tx", ",", "\0", JOINER]), max_size=9))
def test_scan_agrees_with_looking_up_every_run_of_tokens(tiny, keys):
    expected = [
        (first, stop, found[0].kind, found[0].prominence, found[0].form)
        for first in range(len(keys))
        for stop in range(first + 1, len(keys) + 1)
        if keys[first] and keys[stop - 1] and (found := tiny.lookup(" ".join(filter(None, keys[first:stop]))))
    ]
    assert tiny.scan(keys) == expected


def test_near_reaches_namesakes_that_a_lookup_leaves_off(tmp_path):
    rows = [Row("San José", Kind.CITY, 0, east / 2, prominence=5 - east / 100) for east in range(MOST_ENTRIES + 50)]
    build_from_rows(rows, tmp_path / "many")
    gazetteer = open_gazetteer(tmp_path / "many")
    assert (len(gazetteer.lookup("san jose")), gazetteer.count("san jose")) == (MOST_ENTRIES, len(rows))
    assert [entry.lon for entry in gazetteer.near("san jose", Point(0, 70.1), 60)] == [70, 70.5]
    assert [len(gazetteer.near("san jose", Point(0.5, 70), km)) for km in (50, 55.5, 55.6)] == [0, 0, 1]
    assert gazetteer.near("nowhere", Point(0, 70.1), 60) == []


@pytest.mark.parametrize(
    ("point", "town"),
    [(Point(33.7, -95.5), "Paris"), (Point(-16.8, 179.9), "Waiyevo"), (Point(0, -140), None), (Point(90, 180), None)],
)
def test_nearest_town(tiny, point, town):
    assert getattr(tiny.nearest_town(point), "name", None) == town


def test_an_iso_code_gives_its_area(tiny):
    assert tiny.by_code("us-tx").name == "Texas"
    assert tiny.by_code("XX") is None


def test_names_lists_the_keys_above_a_prominence(tiny):
    assert sorted(key for key, *_ in tiny.names(6.2)) == ["paris", "texas", "tx"]


def test_a_gazetteer_of_nothing_finds_nothing(tmp_path):
    build_from_rows([], tmp_path / "empty")
    gazetteer = open_gazetteer(tmp_path / "empty")
    assert not gazetteer.lookup("paris") and not gazetteer.scan(["paris"]) and not list(gazetteer.names())
    assert gazetteer.nearest_town(Point(0, 0)) is None


def test_keys_are_those_that_stored_gazetteers_were_built_with():
    """If this fails, raise layout.FORMAT."""
    names = ["L'Àquila", "St. John's", "E 33rd St", "C/ Peña", "Washington, D.C.", "I-95", "Łódź"]
    keys = ["laquila", "st john s", "e 33 rd st", "c / pena", "washington , dc", "i 95", "lodz"]
    assert list(map(name_key, names)) == keys
