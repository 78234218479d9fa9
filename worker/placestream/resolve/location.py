"""The one best pin for a post."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from math import log, log10

from placestream.gazetteer.entry import Entry
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind, Location, Point, Source
from placestream.resolve.area import Area, in_area
from placestream.resolve.ballot import Ballot
from placestream.resolve.bearings import Bearing, bearing_before
from placestream.resolve.cues import ORIGIN, cue_of, is_issuer
from placestream.resolve.geometry import distance_km, travel
from placestream.resolve.journeys import helps
from placestream.resolve.links import adjoin, gap
from placestream.resolve.ranking import neighbours
from placestream.resolve.relations import LOCAL_RADIUS_KM, contains, same_state
from placestream.resolve.sides import side_before

# A place's claim starts at minus the logarithm of its radius in km, so a city leads a state or country by 1 to 2.
_REPEATED = 0.5
_IN_COMPANY = 1.0  # another of the post's places is around it or near it
_OWN, _IN_AREA = 2.0, 2.0
_PER_LOG_CONFIDENCE = 2.0
_COMPANY_KM = 100.0
_MOST_CONTENDERS = 12  # the rest of a long list of places cannot win, and comparing them all would be quadratic


def without_issuers(text: str, pinned: Sequence[Ballot]) -> list[Ballot]:
    """The state after an issuer's town goes with it: "by NWS Omaha, NE"."""
    kept, issuer = [], None
    for ballot in pinned:
        is_part = issuer is not None and (adjoin(text, issuer, ballot) or gap(text, issuer, ballot) == "/")
        issuer = ballot if is_part or is_issuer(text, ballot.mention) else None
        if not issuer:
            kept.append(ballot)
    return kept


def best_ballot(text: str, pinned: Sequence[Ballot], area: Area | None) -> Ballot:
    """The most specific place that the post is about."""
    if len(pinned) == 1:
        return pinned[0]
    times = Counter(ballot.entry for ballot in pinned)
    contenders: dict[Entry, tuple[float, bool, Ballot]] = {}
    qualified: set[Entry] = set()
    donors = {first.entry for first, second in pairwise(pinned) if _helps_from_afar(text, first, second)}
    for at, ballot in enumerate(pinned):
        before, entry = pinned[at - 1] if at else None, ballot.entry
        assert entry
        if before and before.entry and contains(entry, before.entry) and adjoin(text, before, ballot):
            qualified.add(before.entry)
            continue  # the "Texas" of "Paris, Texas" only says which Paris
        alone = not any(_are_neighbours(entry, other.entry) for other in neighbours(pinned, at))
        cue = ORIGIN if entry in donors else cue_of(text, ballot.mention, entry.kind, alone)
        claim = cue - log10(max(entry.radius_km, 0.05)) + _PER_LOG_CONFIDENCE * log(max(_confidence(ballot), 0.01))
        claim += _REPEATED * (times[entry] > 1) + _OWN * (entry.id < 0) + _IN_AREA * bool(area and area.holds(entry))
        if entry not in contenders or claim > contenders[entry][0]:
            contenders[entry] = claim, cue == ORIGIN, ballot
    entries = sorted(contenders, key=lambda entry: -contenders[entry][0])[:_MOST_CONTENDERS]

    def standing(entry: Entry) -> tuple[bool, float]:
        others = [other for other in entries if other.id != entry.id]
        innermost = not any(contains(entry, other) and not contenders[other][1] for other in others)
        in_company = entry in qualified or any(_keeps_company(entry, other) for other in others)
        return innermost, contenders[entry][0] + _IN_COMPANY * in_company

    return contenders[max(entries, key=standing)][2]


def text_location(gazetteer: Gazetteer, text: str, ballot: Ballot, area: Area | None) -> Location:
    assert ballot.entry
    entry = side_before(gazetteer, text, ballot.mention.start, ballot.entry)
    name, kind = ballot.crossing or entry.name, entry.kind
    point, radius_km = Point(entry.lat, entry.lon), entry.radius_km
    if bearing := _bearing_from(entry, text, ballot.mention.start):
        name, kind, point = f"{bearing.label} of {name}", Kind.OTHER, travel(entry, bearing.km, bearing.degrees)
        radius_km = round(max(radius_km, bearing.error_km), 1)
    inside = in_area(area, point if bearing else entry)
    confidence = round(_confidence(ballot), 3)
    return Location(name, kind, point, radius_km, confidence, Source.TEXT, entry.admin1, entry.country, inside)


def _bearing_from(entry: Entry, text: str, start: int) -> Bearing | None:
    """From a state or a sea the distance is to its edge, which is not known."""
    bearing = bearing_before(text, start)
    from_its_point = bearing and (entry.kind is Kind.CITY or entry.radius_km <= min(bearing.km, LOCAL_RADIUS_KM))
    return bearing if from_its_point else None


def _confidence(ballot: Ballot) -> float:
    return ballot.confidence * ballot.mention.confidence


def _helps_from_afar(text: str, first: Ballot, second: Ballot) -> bool:
    """Between neighbours such words are as often a call for help: "stuck in Dickinson send help #Houston"."""
    donor, helped = first.entry, second.entry
    return helps(text, first, second) and donor != helped and not _are_neighbours(donor, helped)


def _are_neighbours(entry: Entry | None, other: Entry | None) -> bool:
    assert entry and other
    return entry.id != other.id and (_keeps_company(entry, other) or contains(entry, other))


def _keeps_company(entry: Entry, other: Entry) -> bool:
    return contains(other, entry) or same_state(entry, other) or distance_km(entry, other) <= _COMPANY_KM
