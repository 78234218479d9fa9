"""Writing a gazetteer's phrase table and sieve from its other files."""

from array import array
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from placestream.gazetteer import layout, phrases
from placestream.gazetteer.alternates import zipf
from placestream.gazetteer.entry import MINOR_PROMINENCE
from placestream.gazetteer.followers import NARROW_BITS, WIDE_BYTES, follower_code
from placestream.gazetteer.key_trie import NO_KEY
from placestream.gazetteer.loose import MARK
from placestream.gazetteer.phrases import fingerprint
from placestream.gazetteer.store import Store

_TABLE_LOAD = 0.75  # a probe then reads two or three neighbouring slots
_PHRASES_PER_SIEVE_WORD = 5  # lets through about one unknown phrase in a hundred
_MOST_NARROW_FOLLOWERS = 6  # bits set; a fuller set lets through more than one word in five
_SIFTED_AT_ONCE = 1 << 20  # bounds the memory taken
_CACHED_WORDS = 1 << 16


class _Familiar(NamedTuple):
    """A row for each key that a phrase is or begins."""

    fingerprints: NDArray[np.uint64]
    key_ids: NDArray[np.uint32]  # NO_KEY where the key goes on
    followers: NDArray[np.uint16]  # and there, the code of the word it goes on with


def write_phrases(store: Store) -> None:
    familiar, unfamiliar = _read_phrases(store)
    _sieve(unfamiliar).tofile(store.folder / layout.SIEVE)
    del unfamiliar
    slots, wide_sets = _slots(store, familiar)
    del familiar
    wide_sets.tofile(store.folder / layout.WIDE_SETS)
    per_home, table = _table(slots)
    with (store.folder / layout.PHRASES).open("wb") as file:
        file.write(phrases.HEADER.pack(per_home))
        table.tofile(file)


def _read_phrases(store: Store) -> tuple[_Familiar, NDArray[np.uint64]]:
    """The phrases whose words are all familiar, and the fingerprints of the others."""
    is_familiar = _familiar_words(store)
    fingerprints, key_ids, followers, unfamiliar = array("Q"), array("I"), array("H"), array("Q")
    for key, key_id in store.keys.iteritems():
        words = key.removeprefix(MARK).split(" ")
        end, familiar = len(MARK) - 1 if key.startswith(MARK) else -1, True
        for following, word in enumerate(words, 1):
            end += len(word) + 1
            familiar = familiar and is_familiar(word)
            (fingerprints if familiar else unfamiliar).append(fingerprint(key[:end]))
            if familiar:
                whole = following == len(words)
                key_ids.append(key_id if whole else NO_KEY)
                followers.append(0 if whole else follower_code(words[following]))
    return _Familiar(np.asarray(fingerprints), np.asarray(key_ids), np.asarray(followers)), np.asarray(unfamiliar)


def _familiar_words(store: Store) -> Callable[[str], bool]:
    """Those of English and Spanish, and those in the name of a place that is not minor."""
    known = {word for key, _ in store.keys_from(MINOR_PROMINENCE) for word in key.removeprefix(MARK).split(" ")}
    return lru_cache(_CACHED_WORDS)(lambda word: word in known or zipf(word) > 0)


def _sieve(fingerprints: NDArray[np.uint64]) -> NDArray[np.uint64]:
    sieve = np.zeros(len(fingerprints) // _PHRASES_PER_SIEVE_WORD + 1, "<u8")
    for first in range(0, len(fingerprints), _SIFTED_AT_ONCE):
        np.bitwise_or.at(sieve, *phrases.sieve_place(fingerprints[first : first + _SIFTED_AT_ONCE], len(sieve)))
    return sieve


def _slots(store: Store, rows: _Familiar) -> tuple[NDArray[np.void], NDArray[np.uint8]]:
    """One for each phrase, in order of fingerprint, and the wide sets that they point to."""
    fingerprints = np.sort(rows.fingerprints)
    fingerprints = fingerprints[np.diff(fingerprints, prepend=np.uint64(phrases.EMPTY)) != 0]
    owners, whole = fingerprints.searchsorted(rows.fingerprints), rows.key_ids != NO_KEY
    slots = np.empty(len(fingerprints), phrases.SLOT_DTYPE)
    slots["fingerprint"], slots["key_id"], slots["likeliest"] = fingerprints, NO_KEY, NO_KEY
    slots["key_id"][owners[whole]] = rows.key_ids[whole]
    slots["likeliest"][owners[whole]] = store.likeliest_postings()[rows.key_ids[whole]]
    slots["followers"], wide_sets = _follower_sets(len(slots), owners[~whole], rows.followers[~whole])
    return slots, wide_sets


def _follower_sets(
    count: int, owners: NDArray[np.intp], codes: NDArray[np.uint16]
) -> tuple[NDArray[np.uint32], NDArray[np.uint8]]:
    sets = np.zeros(count, np.uint32)
    np.bitwise_or.at(sets, owners, np.uint32(1) << codes % NARROW_BITS)
    crowded = np.bitwise_count(sets) > _MOST_NARROW_FOLLOWERS
    wide_sets = np.zeros((np.count_nonzero(crowded), WIDE_BYTES), np.uint8)
    sets[crowded] = phrases.WIDE + np.arange(len(wide_sets))
    owners, codes = owners[crowded[owners]], codes[crowded[owners]]
    np.bitwise_or.at(wide_sets, (sets[owners] - phrases.WIDE, codes // 8), (1 << codes % 8).astype(np.uint8))
    return sets, wide_sets


def _table(slots: NDArray[np.void]) -> tuple[int, NDArray[np.void]]:
    homes = int(len(slots) / _TABLE_LOAD) + 1
    per_home = phrases.MODULUS // homes + 1
    ranks = np.arange(len(slots))
    places = np.maximum.accumulate((slots["fingerprint"] // per_home).astype(np.int64) - ranks) + ranks
    table = np.zeros(places.max(initial=homes) + 2, phrases.SLOT_DTYPE)
    table["fingerprint"] = phrases.EMPTY
    table[places] = slots
    return per_home, table
