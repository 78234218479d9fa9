"""Names that hold other names: "Paris France" taken as one mention, and the town in "Hospital de Talca"."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from placestream.gazetteer.alternates import zipf
from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.places import FINE, Kind
from placestream.resolve.inner_towns import FAMOUS_PROMINENCE, KNOWN_PROMINENCE, TOWNS, inner_town
from placestream.resolve.relations import DIVISIONS, QUALIFIERS, contains
from placestream.resolve.weights import Evidence
from placestream.text.frequency import word_language
from placestream.text.tokens import Tokens, name_key, tokenise

_CACHED_NAMES = 2048
_MOST_TOKENS = 12
_CODE_LETTERS, _SHORTEST_TOWN = 2, 4  # letters
_CITY_PROMINENCE = 5.0  # "Triana Sevilla" is two places, but two hamlets side by side more likely spell a third


class Parts(NamedTuple):
    """Spans within the name, in code points."""

    spans: tuple[tuple[int, int], ...]
    # None if the spans are mentions in their own right. Otherwise the one span is a town inside the name, and this
    # is the evidence that the name only borrows it.
    doubt: Evidence | None


class Compounds:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self.parts = lru_cache(_CACHED_NAMES)(self._parts)

    def _parts(self, name: str, lang: str | None, kind: Kind) -> Parts | None:
        """For a name that is not itself in the gazetteer."""
        tokens = tokenise(name, word_language(lang))
        if len(tokens) == 1 and kind not in FINE:
            return None if zipf(name_key(name)) else self._town_and_code(name)  # "Rhodesia" is not Rhodes, IA
        if not 1 < len(tokens) <= _MOST_TOKENS:
            return None
        return (kind not in FINE and self._pair(tokens)) or self._inner_town(tokens, kind, lang)

    def _town_and_code(self, name: str) -> Parts | None:
        """The two of "westtx", which a hashtag's words do not tell apart."""
        cut = len(name) - _CODE_LETTERS
        states = [entry for entry in self._gazetteer.lookup(name_key(name[cut:])) if entry.kind is Kind.STATE]
        towns = self._gazetteer.lookup(name_key(name[:cut])) if states and cut >= _SHORTEST_TOWN else ()
        if any(town.form is Form.PRIMARY and contains(state, town) for state in states for town in towns):
            return Parts(((0, cut), (cut, len(name))), None)
        return None

    def _pair(self, tokens: Tokens) -> Parts | None:
        at = [i for i, key in enumerate(tokens.keys) if key.isalnum()]
        keys = [tokens.keys[i] for i in at]
        for cut in range(1, len(keys)):
            outers = self._gazetteer.lookup(" ".join(keys[cut:]))
            outers = [outer for outer in outers if outer.kind in DIVISIONS or outer.prominence >= _CITY_PROMINENCE]
            inners = self._gazetteer.lookup(" ".join(keys[:cut])) if outers else ()
            if _both_famous(inners, outers) or any(
                inner.kind in TOWNS and contains(outer, inner) for outer in outers for inner in inners
            ):
                return _halves(tokens, at[:cut], at[cut:])
            # "Zorvath, Syria" is two places even if the first is unknown.
            if "," in tokens.keys[at[cut - 1] : at[cut]] and any(outer.kind in QUALIFIERS for outer in outers[:1]):
                return _halves(tokens, at[:cut], at[cut:])
        return self._owned(tokens, at)

    def _owned(self, tokens: Tokens, at: list[int]) -> Parts | None:
        """The larger place first: "Kenya's Turkana County", "Indonesias Aceh"."""
        keys = [tokens.keys[i] for i in at]
        for cut in range(1, len(keys)):
            owner, rest = " ".join(keys[:cut]), cut + (keys[cut] == "s")
            outers = self._gazetteer.lookup(owner) or self._gazetteer.lookup(owner.removesuffix("s"))
            if outers and outers[0].kind in QUALIFIERS and outers[0].form is Form.PRIMARY:
                inners = self._gazetteer.lookup(" ".join(keys[rest:]))
                if any(inner.prominence >= KNOWN_PROMINENCE and contains(outers[0], inner) for inner in inners[:1]):
                    return _halves(tokens, at[:cut], at[rest:])
        return None

    def _inner_town(self, tokens: Tokens, kind: Kind, lang: str | None) -> Parts | None:
        if not (town := inner_town(self._gazetteer, tokens.keys, kind, lang)):
            return None
        hit, doubt = town
        return Parts(((tokens.starts[hit.first], tokens.ends[hit.stop - 1]),), doubt)


def _halves(tokens: Tokens, first: list[int], second: list[int]) -> Parts:
    return Parts(tuple((tokens.starts[half[0]], tokens.ends[half[-1]]) for half in (first, second)), None)


def _both_famous(first: Sequence[Entry], second: Sequence[Entry]) -> bool:
    """ "Seattle Tacoma" is two places, though neither is in the other."""
    return all(
        entries and entries[0].form is Form.PRIMARY and entries[0].prominence >= FAMOUS_PROMINENCE
        for entries in (first, second)
    )
