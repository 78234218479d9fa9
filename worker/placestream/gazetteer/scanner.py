"""Finding the runs of a post's tokens that are names."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import compress, count

from placestream.gazetteer.entry import Form, NameHit
from placestream.gazetteer.followers import ANY_FOLLOWER, follower_bits
from placestream.gazetteer.key_trie import NO_KEY
from placestream.gazetteer.loose import KIND_WORDS, MARK, loosen
from placestream.gazetteer.store import Store
from placestream.places import Kind
from placestream.text.tokens import JOINER

_CACHED_PHRASES = 16_384  # about 5 MB when full, with the loose ones. Nearly all are single words
_TOKENS_BEFORE_KIND = 5  # enough for "N. Martin Luther King Blvd". Most of a post is thus never read loosely

# What a phrase names, if anything; the words that may follow it in a longer name; and its own `follower_bits`.
_Known = tuple[tuple[Kind, float, Form] | None, int, int]
_JOINER: _Known = (None, 0, ANY_FOLLOWER)  # what lies beyond it may follow anything
_END: _Known = (None, 0, 0)


class Scanner:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._plain = lru_cache(_CACHED_PHRASES)(partial(self._read, ""))
        self._loose = lru_cache(_CACHED_PHRASES // 4)(partial(self._read, MARK))

    def scan(self, keys: Sequence[str]) -> list[NameHit]:
        hits = _runs(keys, range(len(keys)), self._plain)
        if not self._store.has_loose_keys or KIND_WORDS.isdisjoint(keys):
            return hits
        if loose := self._loose_hits(keys):
            spans = {hit[:2] for hit in hits}
            return sorted(hits + [hit for hit in loose if hit[:2] not in spans])
        return hits

    def _loose_hits(self, keys: Sequence[str]) -> list[NameHit]:
        """A loose match counts only if it is several words and one says what it is: "Pratt St", but not "Pratt"."""
        hits, words, untried = [], loosen(keys), 0
        for at in compress(count(), map(KIND_WORDS.__contains__, keys)):
            firsts = range(max(untried, at - _TOKENS_BEFORE_KIND), at + 1)
            hits += [hit for hit in _runs(words, firsts, self._loose) if hit.stop > at]
            untried = at + 1
        return hits

    def _read(self, mark: str, phrase: str) -> _Known:
        if phrase == JOINER:
            return _JOINER
        posting, followers = self._store.finder.phrase(mark + phrase)
        counts = posting != NO_KEY and (not mark or " " in phrase)
        return self._store.summary(posting) if counts else None, followers, follower_bits(phrase)


def _runs(keys: Sequence[str], firsts: range, read: Callable[[str], _Known]) -> list[NameHit]:
    hits, end = [], len(keys)
    words = [*map(read, keys[firsts.start : firsts.stop + 1]), _END]
    for first, (summary, followers, _), following in zip(firsts, words, words[1:], strict=False):
        if not (summary or followers & following[2]):
            continue
        phrase, stop = keys[first], first + 1
        while True:
            if summary:
                hits.append(NameHit(first, stop, *summary))
            while stop < end and keys[stop] == JOINER:
                stop += 1
            if not (followers and stop < end and followers & read(keys[stop])[2]):
                break
            phrase = f"{phrase} {keys[stop]}"
            stop += 1
            summary, followers, _ = read(phrase)
    return hits
