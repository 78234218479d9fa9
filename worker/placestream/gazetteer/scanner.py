"""Finding the runs of a post's tokens that are names."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from placestream.gazetteer.entry import Form, NameHit
from placestream.gazetteer.loose import KIND_WORDS, MARK, loosen
from placestream.gazetteer.store import Store
from placestream.places import Kind
from placestream.text.tokens import JOINER

_CACHED_PHRASES = 32_768  # about 8 MB when full, with the loose ones

# What a phrase names, if anything, and whether a longer name begins with it. None if neither.
_Known = tuple[tuple[Kind, float, Form] | None, bool] | None


class Scanner:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._plain = lru_cache(_CACHED_PHRASES)(partial(self._read, ""))
        self._loose = lru_cache(_CACHED_PHRASES // 4)(partial(self._read, MARK))

    def scan(self, keys: Sequence[str]) -> list[NameHit]:
        hits = _runs(keys, self._plain)
        if not self._store.has_loose_keys or KIND_WORDS.isdisjoint(keys):
            return hits
        # A loose match counts only if it is several words and one says what it is: "Pratt St", but not "Pratt".
        spans = {hit[:2] for hit in hits}
        hits.extend(
            hit
            for hit in _runs(loosen(keys), self._loose, shortest=2)
            if hit[:2] not in spans and not KIND_WORDS.isdisjoint(keys[hit.first : hit.stop])
        )
        return sorted(hits)

    def _read(self, mark: str, phrase: str) -> _Known:
        if not phrase:
            return None
        postings = self._store.postings(mark + phrase)
        goes_on = self._store.begins_a_key(f"{mark}{phrase} ")
        if postings:
            return self._store.summary(postings[0]), goes_on
        return (None, True) if goes_on else None


def _runs(keys: Sequence[str], read: Callable[[str], _Known], shortest: int = 1) -> list[NameHit]:
    hits, end = [], len(keys)
    for first, known in enumerate(map(read, keys)):
        if known is None:
            continue
        phrase, stop = keys[first], first + 1
        while known is not None:
            summary, goes_on = known
            if summary and stop - first >= shortest:
                hits.append(NameHit(first, stop, *summary))
            while stop < end and keys[stop] == JOINER:
                stop += 1
            if not goes_on or stop == end:
                break
            phrase = f"{phrase} {keys[stop]}"
            stop += 1
            known = read(phrase)
    return hits
