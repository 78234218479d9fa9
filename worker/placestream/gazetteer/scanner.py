"""Finding the runs of a post's tokens that are names."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from placestream.gazetteer.entry import Form, NameHit
from placestream.gazetteer.loose import KIND_WORDS, MARK, loosen
from placestream.gazetteer.store import Store
from placestream.places import Kind
from placestream.text.tokens import JOINER

_CACHED_PHRASES = 32_768  # about 8 MB when full, with the loose ones
_TOKENS_BEFORE_KIND = 5  # enough for "N. Martin Luther King Blvd". Most of a post is thus never read loosely

# What a phrase names, if anything, and whether a longer name begins with it. None if neither.
_Known = tuple[tuple[Kind, float, Form] | None, bool] | None


class Scanner:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._plain = lru_cache(_CACHED_PHRASES)(partial(self._read, ""))
        self._loose = lru_cache(_CACHED_PHRASES // 4)(partial(self._read, MARK))

    def scan(self, keys: Sequence[str]) -> list[NameHit]:
        hits = _runs(keys, range(len(keys)), self._plain)
        if not self._store.has_loose_keys or KIND_WORDS.isdisjoint(keys):
            return hits
        spans = {hit[:2] for hit in hits}
        loose = [hit for hit in self._loose_hits(keys) if hit[:2] not in spans]
        return sorted(hits + loose) if loose else hits

    def _loose_hits(self, keys: Sequence[str]) -> Iterator[NameHit]:
        """A loose match counts only if it is several words and one says what it is: "Pratt St", but not "Pratt"."""
        words, untried = loosen(keys), 0
        for at, key in enumerate(keys):
            if key in KIND_WORDS:
                firsts = range(max(untried, at - _TOKENS_BEFORE_KIND), at + 1)
                for hit in _runs(words, firsts, self._loose):
                    if hit.stop > at and hit.stop - hit.first > 1:
                        yield hit
                untried = at + 1

    def _read(self, mark: str, phrase: str) -> _Known:
        if not phrase:
            return None
        postings = self._store.postings(mark + phrase)
        goes_on = self._store.begins_a_key(f"{mark}{phrase} ")
        if postings:
            return self._store.summary(postings[0]), goes_on
        return (None, True) if goes_on else None


def _runs(keys: Sequence[str], firsts: range, read: Callable[[str], _Known]) -> list[NameHit]:
    hits, end = [], len(keys)
    for first, known in enumerate(map(read, keys[firsts.start : firsts.stop]), firsts.start):
        if known is None:
            continue
        phrase, stop = keys[first], first + 1
        while known is not None:
            summary, goes_on = known
            if summary:
                hits.append(NameHit(first, stop, *summary))
            while stop < end and keys[stop] == JOINER:
                stop += 1
            if not goes_on or stop == end:
                break
            phrase = f"{phrase} {keys[stop]}"
            stop += 1
            known = read(phrase)
    return hits
