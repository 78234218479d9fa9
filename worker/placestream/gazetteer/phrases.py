"""The phrase table and the sieve, which answer for most phrases without a walk down the trie of keys.

A phrase is a key, or the first words of one. A walk costs more the larger the trie is, and a probe of either of these
does not. The table holds the phrases of familiar words, which are those that posts are made of. The sieve is a Bloom
filter of the rest. Only a phrase that is not in the table and passes the sieve is sought in the trie.
"""

import struct
from mmap import mmap
from typing import Any

import numpy as np

from placestream.gazetteer.followers import NARROW_BITS, WIDE_BYTES
from placestream.gazetteer.key_trie import NO_KEY, KeyTrie

# Phrases are told apart by a Karp-Rabin fingerprint. Against a table of ten million, one unknown phrase in 10^12
# would be mistaken. Any prime and factor of this size would do, so long as neither is near a power of two.
MODULUS, _FACTOR = 0xF1BB_CDCB_FA53_E0BD, 0x9E37_79B9_7F4A_7C15
EMPTY = 2**64 - 1  # the fingerprint of an empty slot, above all others
WIDE = 1 << NARROW_BITS

# The table is a header and then slots in order of fingerprint, each at its home or as soon after as there is room.
# The last is empty. `followers` is a narrow set, or WIDE plus the number of a wide one.
HEADER = struct.Struct("<Q")  # how many fingerprints in a row share a home
SLOT_DTYPE = np.dtype([("fingerprint", "<u8"), ("key_id", "<u4"), ("likeliest", "<u4"), ("followers", "<u4")])
_Slot = tuple[int, int, int, int]
_unpack_slot, _SLOT_BYTES, _HEADER_BYTES = struct.Struct("<QIII").unpack_from, SLOT_DTYPE.itemsize, HEADER.size
_ABSENT: _Slot = (EMPTY, NO_KEY, NO_KEY, 0)


def fingerprint(phrase: str) -> int:
    return int.from_bytes(f"{phrase} ".encode("utf-8", "surrogatepass"), "little") * _FACTOR % MODULUS


def sieve_place(fingerprints: Any, words: int) -> tuple[Any, Any]:
    """Which 64-bit word of a sieve stands for a fingerprint, and which bits of it. Takes an int or an array."""
    low = fingerprints & 0x3FFFF
    return (fingerprints >> 18) % words, 1 << (low & 63) | 1 << (low >> 6 & 63) | 1 << (low >> 12)


class Phrases:
    """Answers as its `KeyTrie` does."""

    def __init__(self, table: mmap | bytes, sieve: mmap | bytes, wide_sets: mmap | bytes, trie: KeyTrie) -> None:
        self._table, self._sieve, self._wide_sets, self._trie = table, memoryview(sieve).cast("Q"), wide_sets, trie
        (self._per_home,) = HEADER.unpack_from(table)

    def key_id(self, key: str) -> int:
        return slot[1] if (slot := self._find(key)) else self._trie.key_id(key)

    def likeliest(self, key: str) -> int:
        return slot[2] if (slot := self._find(key)) else self._trie.likeliest(key)

    def phrase(self, words: str) -> tuple[int, int]:
        if not (slot := self._find(words)):
            return self._trie.phrase(words)
        if slot[3] < WIDE:
            return slot[2:]
        at = (slot[3] - WIDE) * WIDE_BYTES
        return slot[2], int.from_bytes(self._wide_sets[at : at + WIDE_BYTES], "little") << NARROW_BITS

    def begins_a_key(self, prefix: str) -> bool:
        slot = self._find(prefix[:-1]) if prefix.endswith(" ") else None
        return slot[3] != 0 if slot else self._trie.begins_a_key(prefix)

    def _find(self, phrase: str) -> _Slot | None:
        """Its slot, or an empty one if no key is or begins with it. None if only the trie can tell."""
        wanted = fingerprint(phrase)
        at = _HEADER_BYTES + wanted // self._per_home * _SLOT_BYTES
        slot: _Slot
        while (slot := _unpack_slot(self._table, at))[0] < wanted:
            at += _SLOT_BYTES
        if slot[0] == wanted:
            return slot
        word, bits = sieve_place(wanted, len(self._sieve))
        return None if self._sieve[word] & bits == bits else _ABSENT
