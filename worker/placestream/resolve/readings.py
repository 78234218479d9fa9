"""What a name may mean, before the rest of the post is heard."""

from dataclasses import dataclass
from functools import cache, lru_cache
from math import log

from babel.languages import get_territory_language_info

from placestream.crf.demonyms import Demonyms
from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind
from placestream.resolve.relations import FINE, contains
from placestream.resolve.spellings import Spelling, Spellings
from placestream.resolve.weights import Evidence, Weights, log_shares
from placestream.text.frequency import zipf_table
from placestream.text.tokens import name_key

_CACHED_READINGS = 4096  # about 15 MB when full
_LONGEST_NAME = 120  # characters; a longer span is no name, and is not worth the search
_TOWN_PROMINENCE = 4.0  # prominence counts from here, so that a town of 10,000 has none for or against it
_CITY_PROMINENCE = 5.0
# A place of a million people makes its name about this common a word. What is beyond that has another cause.
_ZIPF_BELOW_PROMINENCE = 2.0
_SHORT_NAME = 3  # letters
_FORMS = {Form.ALTERNATE: "alternate name", Form.ABBREVIATION: "abbreviation"}


@dataclass(slots=True, eq=False)
class Reading:
    """A name's options: its entries and, last in each list, that it means something the gazetteer lacks."""

    key: str
    lang: str | None
    spellings: frozenset[str]  # every key that it was looked up by, without blanks
    entries: list[Entry]
    evidence: list[Evidence]
    scores: list[float]
    log_priors: list[float]
    names_a_building: bool  # or a street. Those are no options until the post has an anchor.


@cache
def speakers(lang: str | None, country: str | None) -> float:
    """The share of a country's people who know a language. A sea or a continent has no language against it."""
    if lang is None or country is None:
        return 1.0
    languages = get_territory_language_info(country)
    spoken = (info for code, info in languages.items() if code.partition("_")[0] == lang)
    return max((float(info["population_percent"]) / 100 for info in spoken), default=0.0)  # type: ignore[arg-type]


def word_language(lang: str | None) -> str:
    """Whose word frequencies to use for a post. The languages that are nearer to Spanish go with it."""
    return "en" if lang in ("en", None) else "es"


class Readings:
    def __init__(self, gazetteer: Gazetteer, weights: Weights, demonyms: Demonyms | None) -> None:
        """With `demonyms`, a mention such as "argentinos" means its place."""
        self._gazetteer = gazetteer
        self._weights = weights
        self._spellings = Spellings(gazetteer)
        self._demonyms = demonyms
        self.of = lru_cache(_CACHED_READINGS)(self._read)

    def of_entries(self, key: str, lang: str | None, entries: list[Entry]) -> Reading:
        """The reading of a name that is known to mean one of the user's own places."""
        return self._reading(key, lang, [key], entries, [{"own place": 1}] * len(entries), {})

    def _read(self, name: str, lang: str | None, fine: bool) -> Reading:
        """`fine` says that the extractor took it for a street or building."""
        key = name_key(name) if len(name) <= _LONGEST_NAME else ""
        zipf = zipf_table(word_language(lang)).get(key, 0.0)
        if self._demonyms and not self._gazetteer.lookup(key) and (place := self._demonyms.place_of(name, lang or "")):
            return self._reading(key, lang, [name_key(place.name)], [place], [_evidence(place, lang)], {})
        spellings = [Spelling(key, {})] if fine or not key else self._spellings.of(key, zipf)
        options: dict[int, tuple[Entry, dict[str, float]]] = {}
        for spelling in spellings:
            for entry in self._gazetteer.lookup(spelling.key):
                if entry.kind not in FINE and entry.id not in options and _may_be(entry, spelling):
                    options[entry.id] = entry, _evidence(entry, lang) | _spelling_evidence(entry, spelling, key)
        entries = [entry for entry, _ in options.values()]
        towns = [entry for entry in entries if entry.kind is Kind.CITY]
        for entry, evidence in options.values():
            if entry.kind in (Kind.STATE, Kind.COUNTY) and (inside := [t for t in towns if contains(entry, t)]):
                # The division owes its name, and so much of its prominence, to the town.
                evidence["named after its town"] = 1
                evidence["larger than its town"] = max(0.0, entry.prominence - inside[0].prominence)
        unlisted = _unlisted_evidence(key, zipf, fine, entries)
        keys = [spelling.key for spelling in spellings]
        return self._reading(key, lang, keys, entries, [evidence for _, evidence in options.values()], unlisted)

    def _reading(
        self,
        key: str,
        lang: str | None,
        keys: list[str],
        entries: list[Entry],
        evidence: list[Evidence],
        unlisted: Evidence,
    ) -> Reading:
        evidence = [*evidence, unlisted]
        spellings = frozenset(spelling.replace(" ", "") for spelling in (key, *keys))
        scores = list(map(self._weights.total, evidence))
        fine = any(entry.kind in FINE for entry in self._gazetteer.lookup(key))
        return Reading(key, lang, spellings, entries, evidence, scores, log_shares(scores), fine)


def _may_be(entry: Entry, spelling: Spelling) -> bool:
    """The town of Cedar is not "Cedar River", though it may well be "Cedar District"."""
    return spelling.kinds != {Kind.NATURAL} or entry.kind is Kind.NATURAL


def _evidence(entry: Entry, lang: str | None) -> dict[str, float]:
    evidence = {"prominence": entry.prominence - _TOWN_PROMINENCE}
    if entry.kind is not Kind.CITY:
        evidence[f"kind: {entry.kind}"] = 1
    elif entry.prominence > _CITY_PROMINENCE:
        evidence["large city"] = entry.prominence - _CITY_PROMINENCE
    if entry.form in _FORMS:
        evidence[_FORMS[entry.form]] = 1
    if entry.kind is not Kind.COUNTRY and (foreign := 1 - speakers(lang, entry.country)):
        evidence["foreign language"] = foreign
    if entry.country == "US" and lang == "en":
        evidence["United States in English"] = 1
    return evidence


def _spelling_evidence(entry: Entry, spelling: Spelling, key: str) -> dict[str, float]:
    evidence = dict(spelling.evidence)
    if spelling.kinds:
        evidence["kind as named" if entry.kind in spelling.kinds else "kind not as named"] = 1
    elif not evidence and spelling.key != key:
        evidence["respelled"] = 1
    return evidence


def _unlisted_evidence(key: str, zipf: float, fine: bool, entries: list[Entry]) -> Evidence:
    evidence = {"unlisted": 1.0}
    if entries:
        likeliest = max(entry.prominence for entry in entries)
        evidence["ordinary word"] = max(0.0, zipf - likeliest + _ZIPF_BELOW_PROMINENCE)
        evidence["many namesakes"] = log(len(entries))
        evidence["short name"] = len(key) <= _SHORT_NAME
        evidence["taken for a street or building"] = fine
    return {name: float(amount) for name, amount in evidence.items() if amount}
