"""Splitting hashtags again with the gazetteer's help.

Word frequency alone mis-splits many small towns' names: "#incendiotorrelapaja", "#danaalpartir", "#temblorcr".
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate, pairwise

from placestream.crf.names import WORLD_FAME, Names
from placestream.crf.pack import Pack
from placestream.gazetteer.index import Gazetteer
from placestream.text.tokens import HASH, Tokens

_CACHED_HASHTAGS = 2500
_LONGEST_HASHTAG = 40
_COMPANIONS = frozenset({"hazard", "support", "storm"})  # classes of the words that hashtags put beside a place
_SHORTEST_NAME, _SHORTEST_COMPANION = 5, 3  # a shorter name must be a country's, beside a companion
_LEAST_FAME = 2.5


class HashtagSplitter:
    def __init__(self, gazetteer: Gazetteer, pack: Pack, names: Names) -> None:
        self._gazetteer = gazetteer
        self._names = names
        self._companions = frozenset(
            word
            for word, classes in pack.classes.items()
            if len(word) >= _SHORTEST_COMPANION and not _COMPANIONS.isdisjoint(classes)
        )
        self._split = lru_cache(maxsize=_CACHED_HASHTAGS)(self._around_name)

    def resplit(self, tokens: Tokens) -> Tokens:
        if HASH not in tokens.keys:
            return tokens
        changes = []
        for first in [at + 1 for at, key in enumerate(tokens.keys) if key == HASH]:
            stop = first
            while stop < len(tokens) and tokens.in_hashtag[stop] and tokens.keys[stop] != HASH:
                stop += 1
            keys = tokens.keys[first:stop]
            # Where folding changed the length, or "_" parts the words, the keys do not tell the offsets.
            plain = keys and sum(map(len, keys)) == tokens.ends[stop - 1] - tokens.starts[first] <= _LONGEST_HASHTAG
            if plain and (better := self._split(keys)) != keys:
                changes.append((first, stop, better))
        return _changed(tokens, changes) if changes else tokens

    def _around_name(self, keys: tuple[str, ...]) -> tuple[str, ...]:
        """The words as a name with at most a companion on either side, if they can be read so. Longest name first."""
        letters = "".join(keys)
        if not letters.isalpha() or letters in self._companions:
            return keys
        breaks = list(accumulate(map(len, keys)))
        starts = [0, *(at for at in range(len(letters)) if letters[:at] in self._companions)]
        ends = [len(letters), *(at for at in range(len(letters)) if letters[at:] in self._companions)]
        for start, end in sorted(((a, b) for a in starts for b in ends if a < b), key=lambda run: run[0] - run[1]):
            least_fame = _LEAST_FAME if end - start >= _SHORTEST_NAME else WORLD_FAME
            for words in _spacings(letters[start:end], [at - start for at in breaks if start < at < end]):
                key = " ".join(words)
                if self._gazetteer.count(key) and (name := self._names.exact(key)) and name.fame >= least_fame:
                    return tuple(filter(None, (letters[:start], *words, letters[end:])))
        return keys


def _spacings(letters: str, breaks: list[int]) -> Iterator[list[str]]:
    """Likeliest first: as already split, as one word, and each of those with one more blank."""
    cuts = [breaks, []] if breaks else [[]]
    cuts += [sorted({*known, at}) for known in cuts for at in range(2, len(letters) - 2)]
    return ([letters[start:end] for start, end in pairwise([0, *cut, len(letters)])] for cut in cuts)


def _changed(tokens: Tokens, changes: list[tuple[int, int, tuple[str, ...]]]) -> Tokens:
    """With the tokens from each first to its stop cut into new keys."""
    old = list(zip(tokens.words, tokens.keys, tokens.starts, tokens.ends, tokens.in_hashtag, strict=True))
    new, done = [], 0
    for first, stop, keys in changes:
        new += old[done:first]
        written, at = "".join(tokens.words[first:stop]), tokens.starts[first]
        for key, (start, end) in zip(keys, pairwise(accumulate(map(len, keys), initial=0)), strict=True):
            new.append((written[start:end], key, at + start, at + end, True))
        done = stop
    return Tokens(*zip(*new, *old[done:], strict=True))
