"""Evidence from around the names: where the post was sent from, who sent it, and the user's area."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from placestream.gazetteer.entry import Entry
from placestream.places import Kind, Point
from placestream.resolve.area import Area
from placestream.resolve.ballot import Ballot
from placestream.resolve.geometry import distance_km
from placestream.resolve.links import Link
from placestream.resolve.relations import DIVISIONS, closeness, contains
from placestream.resolve.weights import Weights

# A name after the comma is a statement of where the place is when it is at least this likely to be a division.
_LIKELY_LOG_PRIOR = -2.3
# Distances shrink by this much before they are weighed, so that closeness reaches across a state or small country.
_STRETCH = 2.0
_HINTERLAND_KM = 120.0  # as far as a city's stations and weather offices report


class Hint(NamedTuple):
    """Somewhere that the post has to do with."""

    source: str  # as the evidence names it
    point: Point | None = None
    radius_km: float = 0.0
    countries: Collection[str | None] = ()
    place: Entry | None = None
    states: Collection[str] = ()  # where it is about only some of a country's: "US", and each such as "US.TX"


def weigh_surroundings(
    ballots: Sequence[Ballot], links: Sequence[Link], hints: Sequence[Hint], area: Area | None, weights: Weights
) -> None:
    """What a post says outright is not up for this: no area or GPS fix moves "Paris, France"."""
    for at, ballot in enumerate(ballots):
        if not (entries := ballot.reading.entries):
            continue
        allowed = _as_stated(ballots, links, at)
        for option in range(len(entries)) if allowed is None else allowed:
            if evidence := _evidence(entries[option], hints, area):
                ballot.vote(option, evidence, weights)
        # Where the post or the user is, a name is also more often a local one that the gazetteer lacks.
        local = {f"unlisted by the {hint.source}": 1.0 for hint in hints}
        if area:
            local["unlisted in the area"] = area.focus
        if local and allowed is None:
            ballot.vote(ballot.unlisted, local, weights)


def _as_stated(ballots: Sequence[Ballot], links: Sequence[Link], at: int) -> list[int] | None:
    """The options that fit a "town, state" pair, or None if the mention is in no such pair."""
    entries = ballots[at].reading.entries
    if at < len(links) and links[at] is not Link.APART and (outers := _divisions(ballots[at + 1])):
        inside = [option for option, entry in enumerate(entries) if any(contains(outer, entry) for outer in outers)]
        if inside or (links[at] is Link.BEFORE and any(outer.kind is not Kind.COUNTY for outer in outers)):
            return inside
    if at and links[at - 1] is not Link.APART:
        inners = ballots[at - 1].reading.entries
        around = [
            option
            for option, entry in enumerate(entries)
            if entry.kind in DIVISIONS and any(contains(entry, inner) for inner in inners)
        ]
        return around or None
    return None


def _is_around(place: Entry, entry: Entry) -> bool:
    if place.kind is Kind.CITY:
        return distance_km(place, entry) <= _HINTERLAND_KM
    return place.id == entry.id or contains(place, entry)


def _divisions(ballot: Ballot) -> list[Entry]:
    options = zip(ballot.reading.entries, ballot.reading.log_priors, strict=False)
    return [entry for entry, log_prior in options if entry.kind in DIVISIONS and log_prior > _LIKELY_LOG_PRIOR]


def _evidence(entry: Entry, hints: Sequence[Hint], area: Area | None) -> dict[str, float]:
    evidence, around = {}, {}
    for source, point, radius_km, countries, place, states in hints:
        if entry.country and entry.country in countries:
            evidence[f"country of the {source}"] = 1.0
            if entry.admin1_code and entry.country in states and f"{entry.country}.{entry.admin1_code}" not in states:
                evidence[f"state without the {source}"] = 1.0
        if place and _is_around(place, entry):
            around = {f"by the place in the {source}": 1.0}  # a station's handle and call sign say one thing
        # A large hint, such as a state, says less of how near anything is.
        if point and (near := closeness(max(radius_km, distance_km(entry, point) - entry.radius_km) / _STRETCH)):
            evidence[f"near the {source}"] = max(near, evidence.get(f"near the {source}", 0.0))
    if area and area.favours(entry):
        evidence["in the area"] = area.focus
    return evidence | around
