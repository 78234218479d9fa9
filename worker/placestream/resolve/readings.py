"""What a name may mean, before the rest of the post is heard."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from placestream.crf.demonyms import Demonyms
from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.places import FINE, Kind
from placestream.resolve.name_evidence import of_entry, of_rivals, of_spelling, of_unlisted
from placestream.resolve.relations import LOCAL_RADIUS_KM, is_landmark, is_minor
from placestream.resolve.sides import narrowed
from placestream.resolve.spellings import NATURAL, Spelling, Spellings
from placestream.resolve.weights import Evidence, Weights, log_shares
from placestream.text.frequency import word_language, zipf_table
from placestream.text.tokens import name_key

_CACHED_READINGS = 2048  # about 5 MB when full
_LONGEST_NAME = 120  # characters; a longer span is no name, and is not worth the search
_LARGEST_SMALL_PROMINENCE = 5.7  # hardly a township or barangay has half a million people
_STRAY_MARKS = re.compile(r"^[\W_]+|[\W_]+$")  # an extractor may take in the dash, flag or bracket beside a name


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
    top_log_prior: float  # of its likeliest entry; 0 if it has none
    names_a_building: bool  # or a street. Landmarks aside, those are no options until the post has an anchor.
    rivers: list[int]  # the options that are a river without that word, which only the wording can tell
    verdict_alone: tuple[Entry | None, float] | None = None  # kept from the first ballot that heard nothing else


class Readings:
    def __init__(self, gazetteer: Gazetteer, weights: Weights, demonyms: Demonyms, pin_demonyms: bool) -> None:
        """With `pin_demonyms`, a mention such as "argentinos" means its place."""
        self._gazetteer = gazetteer
        self._weights = weights
        self._spellings = Spellings(gazetteer)
        self._demonyms, self._pin_demonyms = demonyms, pin_demonyms
        self.of = lru_cache(_CACHED_READINGS)(self._read)

    def of_entries(self, key: str, lang: str | None, entries: list[Entry]) -> Reading:
        """The reading of a name that is known to mean one of the user's own places."""
        return self._reading(key, lang, [key], entries, [{"own place": 1}] * len(entries), {})

    def _read(self, name: str, lang: str | None, fine: bool) -> Reading:
        """`fine` says that the extractor took it for a street or building."""
        key = name_key(name) if len(name) <= _LONGEST_NAME else ""
        if not self._gazetteer.lookup(key):
            key = _STRAY_MARKS.sub("", key)
        frequencies = zipf_table(word_language(lang))
        zipf = frequencies.get(key.removeprefix("the "), 0.0)  # "the valley" is as ordinary as "valley"
        bearers = self._gazetteer.lookup(key)
        place = None if self._spellings.established(key) else self._demonyms.place_of(name, lang or "")
        if place and self._pin_demonyms and all(map(is_minor, bearers)):
            return self._reading(key, lang, [name_key(place.name)], [place], [of_entry(place, lang)], {})
        spellings = self._spellings.of_building(key) if fine or not key else self._spellings.of(key, zipf)
        people, _, rest = key.partition(" ")
        if not spellings and rest and self._demonyms.place_of(people, lang or ""):  # "Mexican state of Chiapas"
            spellings = [
                spelling._replace(evidence={**spelling.evidence, "part of": 1})
                for spelling in self._spellings.of(rest, frequencies.get(rest, 0.0))
                if self._spellings.established(spelling.key) and "misspelled" not in spelling.evidence
            ]
        options: dict[int, tuple[Entry, Spelling]] = {}
        for spelling in spellings:
            for entry in _meanings(self._gazetteer.lookup(spelling.key), spelling):
                options.setdefault(entry.id, (entry, spelling))
        entries = [entry for entry, _ in options.values()]
        evidence: list[Evidence] = [
            of_entry(entry, lang) | of_spelling(entry, spelling, key) | of_rivals(entry, entries, spelling, lang)
            for entry, spelling in options.values()
        ]
        if entries and not bearers:  # and "harbour bridge" is no likelier the village of Bridge than "bridge" is
            zipf = max(zipf, frequencies.get(spellings[0].key, 0.0))
        # A hashtag has no other way to spell "Traverse City".
        spelt = spellings[0].key if entries and spellings[0].key.replace(" ", "") == key else key
        unlisted = of_unlisted(spelt, lang, zipf, entries, self._gazetteer.lookup(spelt), fine)
        if place:  # "Canadian" is seldom the town in Texas
            unlisted = {**unlisted, "a people's name": 1}
        entries = [narrowed(self._gazetteer, entry, spelling.side) for entry, spelling in options.values()]
        country = self._gazetteer.by_code(name) if len(name) == 2 and name.isupper() else None
        if country and country.id not in options:  # "Berlin, DE"
            entries.append(country._replace(form=Form.ABBREVIATION))
            evidence.append({"country code": 1})
        return self._reading(key, lang, [spelling.key for spelling in spellings], entries, evidence, unlisted)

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
        fine = any(entry.kind in FINE and entry not in entries for entry in self._gazetteer.lookup(key))
        log_priors = log_shares(scores)
        top_log_prior = max(log_priors[:-1], default=0.0)
        rivers = [option for option, said in enumerate(evidence) if "river without the word" in said]
        return Reading(key, lang, spellings, entries, evidence, scores, log_priors, top_log_prior, fine, rivers)


def _meanings(bearers: Sequence[Entry], spelling: Spelling) -> list[Entry]:
    """Those of a spelling's bearers that need no anchor."""
    # The town of Cedar is not "Cedar River", though it may well be "Cedar District".
    if spelling.kinds == NATURAL:
        return [entry for entry in bearers if entry.kind is Kind.NATURAL]
    if spelling.kinds:
        return [
            entry
            for entry in bearers
            if entry.kind not in FINE and _may_be_called(entry, spelling.kinds, spelling.small)
        ]
    places = [entry for entry in bearers if entry.kind not in FINE]
    landmarks = [entry for entry in bearers if is_landmark(entry)] if len(places) < len(bearers) else []
    # Airports' and universities' names differ by little, so a name that is nearly a landmark's is another's.
    exact = spelling.evidence.keys() <= {"without its article"}
    return landmarks + places if exact and len(landmarks) == 1 else places


def _may_be_called(entry: Entry, kinds: frozenset[Kind], small: bool) -> bool:
    """The word for a kind is often loosely used, but "Japantown" is not Japan, nor "Mo County" Missouri."""
    if small and entry.prominence > _LARGEST_SMALL_PROMINENCE:  # "Washington Township"
        return False
    if entry.kind in kinds or Kind.STATE in kinds:
        return True
    vast = entry.kind in (Kind.CONTINENT, Kind.COUNTRY) and entry.radius_km > LOCAL_RADIUS_KM
    return not vast and entry.form is not Form.ABBREVIATION
