"""Correcting misspelled names: n-gram candidates ranked by Gelernter and Zhang's NTE score."""

import heapq
import re
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA

from placestream.gazetteer.entry import Form
from placestream.places import Kind

if TYPE_CHECKING:
    from placestream.gazetteer.index import Gazetteer

# Only the most prominent names are indexed. That bounds the index whatever the gazetteer's size, and a word one
# letter away from a hamlet is seldom that hamlet.
_MOST_NAMES = 150_000
_SHORTEST, _LONGEST = 4, 31  # in letters. The paper takes shorter unknown words for abbreviations.
_TWO_EDITS_FROM = 8  # letters; in a shorter word two edits reach too many names
_GRAMS_PER_EDIT = 4  # swapping two letters spoils four trigrams, and no edit spoils more
_FEWEST_SHARED_GRAMS = 2
_DIRECT_MATCH_EDITS = 0.1  # stands for no edits in the score's divisor
_MOST_NAMESAKES = 20  # entries counted towards a name's frequency

_INDEXABLE = re.compile(rf"[a-z ]{{{_SHORTEST},{_LONGEST}}}")
_REPEAT = re.compile(r"(.)\1+")
_STRETCHED = re.compile(r"(.)\1\1")  # no spelling has a letter three times running, so this is emphasis
_SYMBOLS = 27  # the blank, which also pads, and a to z
_LENGTHS = _LONGEST + 1

Name = tuple[str, Kind, float, Form]  # as `Gazetteer.names` gives them


class Correction(NamedTuple):
    key: str
    score: float  # NTE: the name's frequency in the gazetteer over its edit distance
    edits: int  # 0 for the name itself, also when stretched: "chileee"


class _Index(NamedTuple):
    names: NDArray[np.bytes_]  # sorted
    postings: NDArray[np.int32]  # positions in `names`, by trigram and then by the name's length
    offsets: NDArray[np.int32]  # where each (trigram, length) starts in `postings`


def _file(folder: Path, part: str) -> Path:
    return folder / f"spelling-1-{part}.npy"  # 1 is the format's version


def _squeeze(key: str) -> str:
    return _REPEAT.sub(r"\1", key)


def _trigrams(letters: NDArray[np.uint8]) -> NDArray[np.int32]:
    """Codes of the trigrams along the last axis. With two blanks of padding these take in the edge bigrams."""
    symbols = (letters & 31).astype(np.int32)
    return (symbols[..., :-2] * _SYMBOLS + symbols[..., 1:-1]) * _SYMBOLS + symbols[..., 2:]


def _index(names: Iterable[Name]) -> _Index:
    usable = (
        (prominence, key) for key, _, prominence, form in names if form == Form.PRIMARY and _INDEXABLE.fullmatch(key)
    )
    keys = sorted(key for _, key in heapq.nlargest(_MOST_NAMES, usable))
    width = _LONGEST + 4
    padded = np.array([f"  {_squeeze(key)}" for key in keys], dtype=f"S{width}")
    grams = _trigrams(padded.view(np.uint8).reshape(-1, width))
    owners, _ = np.nonzero(grams)
    slots = grams[grams != 0] * _LENGTHS + (np.char.str_len(padded) - 2)[owners]
    offsets = np.concatenate([[0], np.bincount(slots, minlength=_SYMBOLS**3 * _LENGTHS).cumsum()])
    postings = owners[np.argsort(slots, kind="stable")]
    return _Index(np.array(keys, dtype=f"S{_LONGEST}"), postings.astype(np.int32), offsets.astype(np.int32))


def write_spelling_index(names: Iterable[Name], folder: Path) -> None:
    """Stores the index in a gazetteer's folder, from where `Speller` maps it into memory."""
    for part, array in _index(names)._asdict().items():
        np.save(_file(folder, part), array)


class Speller:
    """Finds the names that a key nearly spells. It does not ask whether the key is an ordinary word."""

    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer

    @cached_property
    def _index(self) -> _Index:
        files = [_file(self._gazetteer.folder, part) for part in _Index._fields]
        return _Index(*(np.asarray(np.load(file, mmap_mode="r")) for file in files))

    def correct(self, key: str) -> list[Correction]:
        """The names within an edit or two of a key from `name_key`, best first. A name gives only itself."""
        if len(key) >= _SHORTEST and self._gazetteer.lookup(key):
            return [Correction(key, self._frequency(key) / _DIRECT_MATCH_EDITS, 0)]
        return self.nearly(key)

    def nearly(self, key: str) -> list[Correction]:
        """As `correct`, but also for a key that is itself some hamlet's name."""
        if len(key) < _SHORTEST:
            return []
        squeezed = _squeeze(key)
        stretched = _STRETCHED.search(key) is not None
        target = squeezed if stretched else key
        if not _INDEXABLE.fullmatch(target):
            return []
        most_edits = 2 if len(target) >= _TWO_EDITS_FROM else 1
        names = self._sharing_grams(squeezed, most_edits)
        spellings = [_squeeze(name) for name in names] if stretched else names
        near = process.extract(target, spellings, scorer=OSA.distance, score_cutoff=most_edits, limit=None)
        corrections = []
        for _, edits, position in near:
            name = names[position]
            # Doubling or undoubling a letter is the commonest slip, and counts as half an edit.
            distance = (edits + min(edits, OSA.distance(squeezed, _squeeze(name)))) / 2
            corrections.append(Correction(name, self._frequency(name) / (distance or _DIRECT_MATCH_EDITS), edits))
        return sorted(corrections, key=lambda found: (found.edits > 0, -found.score, found.key))

    def starting_with(self, prefix: str) -> list[str]:
        """The indexed names that begin so, shortest first."""
        names, start = self._index.names, prefix.encode()[: _LONGEST - 1]
        first, stop = names.searchsorted(np.array([start, start + b"\xff"], dtype=names.dtype))
        return sorted((name.decode() for name in names[first:stop].tolist()), key=len)

    def _sharing_grams(self, squeezed: str, most_edits: int) -> list[str]:
        names, postings, offsets = self._index
        slots = _trigrams(np.frombuffer(f"  {squeezed}  ".encode(), np.uint8)) * _LENGTHS
        starts = offsets[slots + max(len(squeezed) - most_edits, 0)].tolist()
        stops = offsets[slots + min(len(squeezed) + most_edits + 1, _LENGTHS)].tolist()
        owners = np.concatenate([postings[start:stop] for start, stop in zip(starts, stops, strict=True)])
        owners.sort()
        # In a sorted list, a name that shares n trigrams recurs n - 1 places further on.
        gap = max(len(slots) - _GRAMS_PER_EDIT * most_edits, _FEWEST_SHARED_GRAMS) - 1
        recurring = owners[gap:][owners[gap:] == owners[:-gap]]
        return [name.decode() for name in dict.fromkeys(names[recurring].tolist())]

    def _frequency(self, key: str) -> float:
        # The paper counts the entries that bear a name. Here each counts by the square root of its population,
        # so that one city outweighs a handful of villages.
        return sum(10.0 ** (entry.prominence / 2) for entry in self._gazetteer.lookup(key)[:_MOST_NAMESAKES])
