import json
import shutil
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tests.gazetteer.small import build_from_rows

from placestream.errors import PlacestreamError
from placestream.gazetteer import layout
from placestream.gazetteer.followers import follower_bits, follower_code
from placestream.gazetteer.index import open_gazetteer
from placestream.gazetteer.phrases import fingerprint, sieve_place
from placestream.gazetteer.row import Row
from placestream.places import Kind
from placestream.text.tokens import JOINER

FAMILIAR = ["san", "jose", "mill", "creek", "north", "pratt", "street", "33", "of", "hope", "lake", "river"]
UNFAMILIAR = ["qzxv", "wrrtk"]
SAINTS = [f"san {first}{second}{third}zq" for first, second, third in product("bcdfg", "aeiou", "lmnr")]
ROWS = [
    *(Row(name, Kind.CITY, 1, 1, prominence=4) for name in [*SAINTS, "San José", "Hope", "Hope of Mill Creek"]),
    *(Row(name, Kind.CITY, 2, 2, prominence=1) for name in ["Qzxv", "San Qzxv", "Wrrtk Mill Lake", "San José"]),
    *(Row(name, Kind.STREET, 3, 3) for name in ["North Pratt Street", "Qzxv Street", "33rd Street", "Hope Street"]),
]
WORDS = st.sampled_from([*FAMILIAR, *UNFAMILIAR, "st", "n", "rd", "balzq", ",", "\0", "\ud83d", JOINER])


@pytest.fixture(scope="module")
def tabled(tmp_path_factory):
    build_from_rows(ROWS, folder := tmp_path_factory.mktemp("tabled") / "gazetteer")
    return open_gazetteer(folder)


@pytest.fixture
def copy(tabled, tmp_path):
    return shutil.copytree(tabled.folder, tmp_path / "copy")


@pytest.fixture(scope="module")
def bare(tabled, tmp_path_factory):
    """The same gazetteer as it is during a build, before its phrase files are written."""
    folder = tmp_path_factory.mktemp("bare") / "gazetteer"
    shutil.copytree(tabled.folder, folder, ignore=shutil.ignore_patterns("phrases-*"))
    manifest = json.loads((folder / layout.MANIFEST).read_bytes())
    manifest["bytes"] = {name: size for name, size in manifest["bytes"].items() if (folder / name).exists()}
    (folder / layout.MANIFEST).write_text(json.dumps(manifest))
    return open_gazetteer(folder)


def test_the_phrase_files_hold_every_name(tabled, bare):
    assert list(bare.entries()) == list(tabled.entries()) and len(bare) == len(ROWS)
    for key in tabled.store.keys:
        assert list(bare.lookup(key)) == list(tabled.lookup(key)) != []
        assert bare.scan(key.split(" ")) == tabled.scan(key.split(" "))


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(WORDS, max_size=8))
def test_the_phrase_files_answer_as_the_trie_does(tabled, bare, keys):
    assert tabled.scan(keys) == bare.scan(keys)
    for phrase in (" ".join(keys[:stop]) for stop in range(4)):
        assert list(tabled.lookup(phrase)) == list(bare.lookup(phrase))
        for prefix in (phrase, f"{phrase} "):
            assert tabled.store.begins_a_key(prefix) == bare.store.begins_a_key(prefix)


@pytest.mark.parametrize(
    ("text", "spans"),
    [
        ("san qzxv", [(0, 2), (1, 2)]),
        ("wrrtk mill lake", [(0, 3)]),
        ("wrrtk mill", []),
        ("hope of mill creek", [(0, 1), (0, 4)]),
        ("n pratt st", [(0, 3), (1, 3)]),
        ("qzxv st", [(0, 1), (0, 2)]),
        ("pratt , st", []),
    ],
)
def test_names_of_familiar_and_unfamiliar_words_are_scanned_alike(tabled, text, spans):
    assert [hit[:2] for hit in tabled.scan(text.split())] == spans


def test_a_word_with_many_followers_still_rules_most_words_out(tabled):
    _, followers = tabled.store.finder.phrase("san")
    assert all(followers & follower_bits(name.split()[1]) for name in SAINTS)
    assert sum(bool(followers & follower_bits(f"other{number}")) for number in range(1000)) < 100


def test_a_phrase_file_cut_short_is_refused(copy):
    (copy / layout.PHRASES).write_bytes(b"\0" * 8)
    with pytest.raises(PlacestreamError, match="is damaged"):
        open_gazetteer(copy)


def test_fingerprints_are_those_that_stored_tables_were_written_with():
    """If this fails, raise the version in the names of the phrase files."""
    assert (fingerprint("łodz 1"), follower_code("łodz"), sieve_place(2**63 + 12345, 1000)) == (
        6339865758667821484,
        1178,
        (832, 144115188075855881),
    )
