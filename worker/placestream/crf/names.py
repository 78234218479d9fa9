"""What the gazetteer says of a name, boiled down to the few grades that the parsers tell apart."""

from functools import lru_cache
from typing import NamedTuple

from placestream.crf.pack import Pack
from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.places import FINE, Kind

_CACHED_NAMES = 2000
_NAMESAKES_READ = 8  # the likeliest come first, and a big gazetteer has thousands of some
# A town where the language is spoken is named about as often as one thirty times its size elsewhere.
_ABROAD_DISCOUNT = 1.5
_ALTERNATE_DISCOUNT = 1.0
WORLD_FAME = 8.0  # of countries and continents, whatever their size
_LEAST_FAME_TO_CORRECT = 4.0  # an unknown word that nearly spells a smaller place is mostly something else


class Name(NamedTuple):
    fame: float  # the prominence of its best-known bearer, as speakers of the pack's language would rank it
    kind: Kind  # STREET, BUILDING, or OTHER for a toponym
    short: bool  # an abbreviation
    grade: str  # fame, level and form as one tagger feature


class Names:
    def __init__(self, gazetteer: Gazetteer, pack: Pack) -> None:
        self._gazetteer = gazetteer
        self._pack = pack
        self.exact = lru_cache(maxsize=_CACHED_NAMES)(self._exact)
        self.misspelled = lru_cache(maxsize=_CACHED_NAMES)(self._misspelled)

    def _exact(self, key: str) -> Name | None:
        entries = self._gazetteer.lookup(key)[:_NAMESAKES_READ]
        if " " not in key:  # in a gazetteer with streets nearly every word is the short form of one
            entries = [entry for entry in entries if entry.kind not in FINE]
        entry = max(entries, key=self._fame, default=None)
        if entry is None:
            return None
        fame = self._fame(entry)
        short = entry.form == Form.ABBREVIATION
        level = "a" if short else "s" if entry.kind == Kind.STATE else ""
        return Name(fame, entry.kind if entry.kind in FINE else Kind.OTHER, short, f"{level}{max(int(fame), 1)}")

    def _misspelled(self, key: str) -> Name | None:
        """The well-known name that a word nearly spells."""
        for correction in self._gazetteer.speller.correct(key)[:1]:
            name = self.exact(correction.key)
            if name and name.fame >= _LEAST_FAME_TO_CORRECT:
                return name._replace(grade=f"{correction.edits}~{int(name.fame) // 2}")
        return None

    def _fame(self, entry: Entry) -> float:
        if entry.kind in (Kind.CONTINENT, Kind.COUNTRY):
            fame = WORLD_FAME
        else:
            at_home = entry.country is None or entry.country in self._pack.home_countries
            fame = min(entry.prominence, WORLD_FAME - 1) - (0 if at_home else _ABROAD_DISCOUNT)
        return fame - (_ALTERNATE_DISCOUNT if entry.form == Form.ALTERNATE else 0)
