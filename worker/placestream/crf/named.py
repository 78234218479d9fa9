"""The named location parser: the longest gazetteer matches among a post's noun chunks."""

import re
from bisect import bisect

from placestream.crf.names import WORLD_FAME, Name, Names
from placestream.crf.reading import Reading, Span
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind
from placestream.text.tokens import HASH, JOINER

# A noun chunk in pattern symbols: nouns, adjectives and names, perhaps after an article, with links between them.
_NOMINAL = "[CVunsSbBfFkKoOtTzirR]"
_CHUNK = re.compile(rf"[aA]?{_NOMINAL}(?:[laAjyp]*{_NOMINAL})*")
# A street or building of the gazetteer is taken for one if it holds an indicator and either a name, a number or three
# content words. "calle principal" and "the high school" are names somewhere, but seldom meant so.
_DISTINCT_FINE_NAME = re.compile("(?=.*[sSbB])(?=.*[CVuz]|(?:[laAjyp]*[^laAjyp]){3})")
_BEFORE_PLACES = frozenset({"preposition", "link", "support", "hazard", "conjunction"})
_SHORTEST_MISSPELLED = 5
# A name made of ordinary words passes the common-word filter if it is at least this famous and is not written small
# among capitals: "Salta", "Puente Alto".
_FAME_OF_COMMON_NAME = 4.5
_FAME_GAP = 1.5  # between two places of which one is plainly the better known
_LEAST_FAME = 3.0  # of a one-word name; nearly every surname is a village somewhere
# Chosen by cross-validation. A match lowers what the tagger must give a span; it does not overrule the tagger.
_TRUST = 0.25
# The tagger is trained without streets and buildings in the gazetteer, so a user's own must carry themselves.
_TRUST_OF_FINE = 0.5


class NamedLocationParser:
    def __init__(self, gazetteer: Gazetteer, names: Names) -> None:
        self._gazetteer = gazetteer
        self._names = names

    def matches(self, post: Reading) -> list[tuple[Span, Name]]:
        """Longest matches, left to right. Those that the filters refuse come with no trust, for the tagger to see."""
        words, keys = post.words, post.tokens.keys
        longest: dict[int, int] = {}
        unsigned = [JOINER if key == HASH else key for key in keys] if HASH in keys else keys
        for first, stop, _, _, _ in self._gazetteer.scan(unsigned):
            if stop - first > 1 and self._is_phrase(post, first, stop) and not self._has_lead_in(post, first, stop):
                longest[first] = stop
        found = []
        reached = 0
        for position, word in enumerate(words):
            if position < reached:
                continue
            if position in longest:
                reached = longest[position]
                name = self._name(post, position, reached)
                rule = "phrase"
            elif word.name and word.notable and post.symbols[position] not in "sbf":  # "río" is no town
                reached, name, rule = position + 1, word.name, "word"
            elif word.unknown and len(word.key) >= _SHORTEST_MISSPELLED and _may_be_name(post, position):
                reached, name, rule = position + 1, self._names.misspelled(word.key), "misspelled"
            else:
                continue
            if name:
                found.append((Span(position, reached, name.kind, rule, _trust(post, position, reached, name)), name))
        return found

    def _name(self, post: Reading, first: int, stop: int) -> Name | None:
        return self._names.exact(" ".join(key for key in post.tokens.keys[first:stop] if key and key != HASH))

    def _has_lead_in(self, post: Reading, first: int, stop: int) -> bool:
        """Whether a match is only a name with words before it: "provincia de Esmeraldas", "el Pacífico"."""
        classes, linked = post.words[first].classes, post.symbols[first + 1] == "l"
        division = "division" in classes and (linked or "feature" not in classes)
        if not division and "article" not in classes:
            return False
        whole, rest = self._name(post, first, stop), self._name(post, first + 1 + linked, stop)
        if not whole or not rest:
            return False
        if division:  # "Estado de México" is not the country
            return whole.fame - _FAME_GAP < rest.fame < WORLD_FAME
        return rest.fame > whole.fame + _FAME_GAP

    @staticmethod
    def _is_phrase(post: Reading, first: int, stop: int) -> bool:
        """Whether a match is unbroken by a sentence's or line's end or a second hashtag, and has a content word."""
        keys, symbols = post.tokens.keys, post.symbols
        if any(not keys[position] and symbols[position] == "x" for position in range(first, stop)):
            return False
        if HASH in keys[first:stop] and post.tokens.in_hashtag[first]:
            return False
        if stop > post.lines[bisect(post.lines, (first, len(keys))) - 1][1]:
            return False
        return bool(symbols[first:stop].strip("laAyzjp")) and keys[first] != HASH and keys[stop - 1] != HASH


def _may_be_name(post: Reading, position: int) -> bool:
    """Correcting is dear, so it is tried only on a capitalised word or one where a place might stand."""
    if post.words[position].shape != "x" or post.tokens.in_hashtag[position]:
        return True
    before = post.words[position - 1]
    return position > 0 and (before.key == "," or not _BEFORE_PLACES.isdisjoint(before.classes))


def _trust(post: Reading, first: int, stop: int, name: Name) -> float:
    symbols, words = post.symbols[first:stop].replace("h", ""), post.words[first:stop]
    if name.kind is not Kind.OTHER:
        return _TRUST_OF_FINE if _DISTINCT_FINE_NAME.match(symbols) else 0.0
    if not _CHUNK.fullmatch(symbols) or (len(words) == 1 and name.fame < _LEAST_FAME):
        return 0.0
    if all(word.ordinary for word in words):
        written_small = post.case == "mixed" and words[-1].shape == "x" and not post.tokens.in_hashtag[first]
        if name.fame < _FAME_OF_COMMON_NAME or symbols == "n" or (written_small and "u" not in symbols):
            return 0.0
    return _TRUST
