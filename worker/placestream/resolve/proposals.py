"""Runs of a post's tokens that are the exact names of streets, crossings or buildings near its anchors."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from placestream.gazetteer.entry import Form
from placestream.gazetteer.index import Gazetteer
from placestream.gazetteer.key_trie import NO_KEY
from placestream.gazetteer.loose import KIND_WORDS, loose_key, loosen
from placestream.places import FINE, Kind
from placestream.resolve import words
from placestream.resolve.anchors import Search
from placestream.resolve.sentences import ends_a_sentence
from placestream.text.tokens import JOINER, Tokens

_SHORTEST_NAME = 3  # letters
_LONGEST_SIDE = 7  # tokens in one street of a crossing: "Martin Luther King Jr. Blvd"
# Shops are called "The Office" and "Buenos Días". Words all this common need a sign that they are meant as a name.
_EVERYDAY_ZIPF = 4.0
# "Baltimore and Washington" are two cities, even where streets of those names cross.
_CITY_PROMINENCE = 5.3


class Run(NamedTuple):
    first: int
    stop: int
    kind: Kind


class _Signs(NamedTuple):
    """That a run of tokens is meant as a name."""

    placed: bool  # after "at" or the like
    capitals: bool
    rare: bool
    typed: bool  # with a word such as "Street" or "Hospital"


class Proposals:
    """For one post."""

    def __init__(self, gazetteer: Gazetteer, search: Search, tokens: Tokens, zipf: Mapping[str, float]) -> None:
        self._gazetteer, self._search, self._zipf = gazetteer, search, zipf
        self._tokens, self._keys, self._words = tokens, tokens.keys, tokens.words

    def names(self) -> Iterator[Run]:
        hits = self._gazetteer.scan(self._keys)
        spans = {(hit.first, hit.stop) for hit in hits if hit.kind in FINE}.union(self._unscanned())
        for first, stop in spans:
            if self._reads_as_name(first, stop) and (found := self._search.named(self._key(first, stop))):
                entry = min((each.entry for each in found), key=lambda entry: entry.form)
                is_building = entry.kind is Kind.BUILDING
                # One word is a name only if it is all of a building's: "Target", but not "Charles".
                whole = stop - first > 1 or (is_building and entry.form is Form.PRIMARY)
                if whole and not (is_building and self._may_be_no_site(first, stop)):
                    yield Run(first, stop, entry.kind)

    def crossings(self) -> Iterator[Run]:
        """Both sides of each "Pratt and Light" whose streets do cross."""
        keys = self._keys
        for at in range(1, len(keys) - 1):
            if keys[at] not in words.CROSSING or keys[at - 1] in words.CROSSING:
                continue
            after = at + 1 + (keys[at + 1] in words.CROSSING)  # "esquina con"
            if after + 1 < len(keys) and keys[after] in words.ARTICLES and self._words[after].islower():
                after += 1
            lefts = self._streets((first, at) for first in range(max(0, at - _LONGEST_SIDE), at))
            stops = range(min(len(keys), after + _LONGEST_SIDE), after, -1)
            rights = self._streets((after, stop) for stop in stops) if lefts else []
            for left, right in ((left, right) for left in lefts for right in rights):
                crosses = self._search.crossings(self._key(*left), self._key(*right))
                if crosses and self._reads_as_crossing(left, right):
                    yield from (Run(*left, Kind.STREET), Run(*right, Kind.STREET))
                    break

    def _unscanned(self) -> Iterator[tuple[int, int]]:
        """The scan leaves out minor names that are made of ordinary words. They are under their loose keys."""
        store = self._gazetteer.store
        loose = loosen(self._keys) if store.has_loose_keys else []
        for first, word in enumerate(loose):
            name: list[str] = []
            for at in range(first, len(loose)) if word.isalnum() else ():
                if loose[at]:
                    name.append(loose[at])
                    posting, followers = store.finder.phrase(loose_key(name))
                    if posting != NO_KEY:
                        yield first, at + 1
                    if not followers:
                        break

    def _streets(self, sides: Iterator[tuple[int, int]]) -> list[tuple[int, int]]:
        keys = self._keys
        return [
            (first, stop)
            for first, stop in sides
            if keys[first].isalnum()
            and (keys[first] not in words.FILLERS or self._words[first].istitle())
            and keys[stop - 1] not in words.FILLERS
            and (keys[stop - 1].isalnum() or (keys[stop - 1] == JOINER and keys[stop - 2] in words.STREET))
            and self._search.streets(self._key(first, stop))
        ]

    def _key(self, first: int, stop: int) -> str:
        return " ".join(filter(None, self._keys[first:stop]))

    def _before(self, first: int) -> str:
        """The word before a token, an article aside."""
        before = [key for key in self._keys[max(0, first - 2) : first] if key not in words.ARTICLES]
        return before[-1] if before else ""

    def _signs(self, first: int, stop: int) -> _Signs:
        keys, written = self._keys[first:stop], self._words
        return _Signs(
            placed=self._before(first) in words.AT,
            capitals=written[first][0].isupper() and not written[stop - 1][0].islower(),
            rare=any(key.isalpha() and self._zipf.get(key, 0) < _EVERYDAY_ZIPF for key in keys),
            typed=len(keys) > 1 and (keys[0] in KIND_WORDS or keys[-1] in KIND_WORDS),
        )

    def _may_be_no_site(self, first: int, stop: int) -> bool:
        """Some building is called "Red Cross", "Fire Station" or "Twitter", but posts seldom mean it."""
        placed, capitals, rare, typed = self._signs(first, stop)
        return not (rare or (capitals and typed) or (placed and self._before(first) != "on"))

    def _reads_as_name(self, first: int, stop: int) -> bool:
        keys = self._keys[first:stop]
        if sum(map(len, keys)) < _SHORTEST_NAME or any(
            ends_a_sentence(self._tokens, at) for at in range(first, stop - 1)
        ):
            return False
        placed, capitals, rare, typed = self._signs(first, stop)
        # A post that is tied to the place by the user's area alone is seldom about one of its shops.
        if not self._search.anchors:
            return (capitals or rare) and (placed or typed) and (len(keys) > 1 or capitals)
        return placed + capitals + rare + typed >= (1 if len(keys) > 1 else 2)

    def _reads_as_crossing(self, left: tuple[int, int], right: tuple[int, int]) -> bool:
        """ "No water and light" is no crossing, though Water Street meets Light Street."""
        keys, first = self._keys, left[0]
        lead = keys[max(0, first - 2) : first]
        if not words.CORNER.isdisjoint(lead) or not words.STREET.isdisjoint(keys[first : right[1]]):
            return True
        likeliest = [self._gazetteer.lookup(self._key(*side))[:1] for side in (left, right)]
        if all(found and found[0].prominence >= _CITY_PROMINENCE for found in likeliest):
            return False
        return self._before(first) in words.AT or (self._words[first].istitle() and self._words[right[0]].istitle())
