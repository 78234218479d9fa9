"""Streets, crossings and buildings, which resolve only near another anchor or inside the area."""

import re
from collections.abc import Sequence
from math import inf, log10

from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.places import FINE, Kind, Point
from placestream.resolve import words
from placestream.resolve.anchors import Anchor, Found, Search, anchor_at, hint_anchors
from placestream.resolve.area import Area
from placestream.resolve.ballot import Ballot
from placestream.resolve.geometry import distance_km
from placestream.resolve.links import adjoin, gap
from placestream.resolve.ranking import neighbours
from placestream.resolve.relations import contains, is_landmark
from placestream.resolve.surroundings import Hint
from placestream.resolve.weights import Weights
from placestream.text.tokens import name_key

CROSSING_RADIUS_KM = 0.05
# A town is tried as an anchor, before the post's names are settled, down to this log prior (1 in 1,000).
_POSSIBLE_LOG_PRIOR = -7.0
_MOST_TOWNS = 6  # for one name
_SAME_CROSSING_KM = 0.3
_GOES_ON = re.compile(" [a-z]")
_ON = re.compile(r"\b[Oo][Nn] $")


def possible_anchors(ballot: Ballot) -> list[tuple[int, Anchor]]:
    """The options of an undecided ballot that could anchor a street."""
    reading = ballot.reading
    likely = [option for option in range(len(reading.entries)) if reading.log_priors[option] > _POSSIBLE_LOG_PRIOR]
    likely.sort(key=lambda option: -reading.log_priors[option])
    return [(option, anchor) for option in likely[:_MOST_TOWNS] if (anchor := anchor_at(reading.entries[option]))]


class Streets:
    def __init__(self, gazetteer: Gazetteer, weights: Weights) -> None:
        self._gazetteer, self._weights = gazetteer, weights

    def vouch_for_towns(self, ballots: Sequence[Ballot]) -> None:
        """Of several towns of one name, the post more likely means the one that has its street."""
        for at, ballot in enumerate(ballots):
            keys = {other.reading.key for other in neighbours(ballots, at) if other.mention.kind in FINE}
            for option, anchor in possible_anchors(ballot) if keys else ():
                search = Search(self._gazetteer, [anchor], None)
                if any(search.named(key) or search.streets(key) for key in keys):
                    ballot.vote(option, {"has the street or building": 1}, self._weights)

    def place(self, text: str, ballots: Sequence[Ballot], hints: Sequence[Hint], area: Area | None) -> None:
        """Decides again the ballots whose names are also those of streets or buildings near the others."""
        around = hint_anchors(hints)
        for at in range(len(ballots) - 1):
            one, other = ballots[at : at + 2]
            between = gap(text, one, other)
            if between and name_key(between) in words.CROSSING and not one.crossing:
                others = [each for each in neighbours(ballots, at) if each is not other]
                stated = _said_after(text, ballots, at + 1) or _stated(others)
                self._cross(one, other, stated, self._search(stated, around, area))
        for at, ballot in enumerate(ballots):
            if not (ballot.hidden or ballot.crossing or ballot.is_own):
                others = [each for each in neighbours(ballots, at) if each.reading.key != ballot.reading.key]
                stated = _said_after(text, ballots, at) or _stated(others)
                found = self._search(stated, around, area).named(ballot.reading.key)
                if not (_for_landmark(ballot) and any(each.entry.id == ballot.reading.entries[0].id for each in found)):
                    self._offer(text, ballot, [each for each in found if _fits(each.entry, stated)], area)

    def _search(self, stated: list[Entry], around: list[Anchor], area: Area | None) -> Search:
        return Search(self._gazetteer, [*filter(None, map(anchor_at, stated)), *around], area)

    def _offer(self, text: str, ballot: Ballot, found: Sequence[Found], area: Area | None) -> None:
        if not found:
            return
        # "In Boston" is the city, and "on Boston" may be Boston Street.
        start = ballot.mention.start
        as_town = (
            ballot.reading.entries
            and not _for_landmark(ballot)
            and ballot.mention.kind not in FINE
            and not _ON.search(text, max(0, start - 4), start)
        )
        for entry, nearness in found:
            evidence = self._evidence(ballot, entry, nearness)
            if not nearness and area:
                evidence["street in the area"] = area.focus
            if as_town and entry.kind in FINE:
                evidence["street with a town's name"] = 1
            ballot.add(entry, evidence, self._weights)
        ballot.decide()

    def _cross(self, one: Ballot, other: Ballot, stated: list[Entry], search: Search) -> None:
        towns = one.entry and other.entry and Kind.STREET not in (one.mention.kind, other.mention.kind)
        if not search or towns or one.is_own or other.is_own:
            return
        crossings = [each for each in search.crossings(one.reading.key, other.reading.key) if _fits(each[0][0], stated)]
        if not crossings:
            return
        points: list[Point] = []
        for first, second, point in crossings:
            if all(distance_km(point, known) > _SAME_CROSSING_KM for known in points):
                points.append(point)
                for ballot, (street, nearness) in ((one, first), (other, second)):
                    there = street._replace(lat=point.lat, lon=point.lon, radius_km=CROSSING_RADIUS_KM)
                    evidence = self._evidence(ballot, street, nearness) | {"the streets cross": 1}
                    ballot.add(there, evidence, self._weights)
        one.decide()
        other.decide()
        if one.entry in one.added and other.entry in other.added:
            one.crossing = other.crossing = f"{one.entry.name} & {other.entry.name}"

    def _evidence(self, ballot: Ballot, entry: Entry, nearness: float) -> dict[str, float]:
        evidence = {
            # All that spoke for a name which no list of towns has, or for a landmark far off, speaks for this.
            "no town or region": max(
                ballot.scores[ballot.unlisted], ballot.scores[0] if _for_landmark(ballot) else -inf
            ),
            "street near an anchor": nearness,
            "street's length": log10(max(1.0, entry.radius_km / CROSSING_RADIUS_KM)),
            "street as written": float(name_key(entry.name) == ballot.reading.key),
            "street by another name": float(entry.form is not Form.PRIMARY),
            "street of the kind guessed": float(entry.kind is ballot.mention.kind),
        }
        return {name: amount for name, amount in evidence.items() if amount}


def _for_landmark(ballot: Ballot) -> bool:
    return bool(ballot.reading.entries) and is_landmark(ballot.reading.entries[0])


def _stated(ballots: Sequence[Ballot]) -> list[Entry]:
    """The towns and larger places, and the user's own, that the post has settled on."""
    return [ballot.entry for ballot in ballots if ballot.entry and (ballot.entry.kind not in FINE or ballot.is_own)]


def _said_after(text: str, ballots: Sequence[Ballot], at: int) -> list[Entry]:
    """The town of "Main St in Annapolis", which rules out the post's others."""
    if at + 1 == len(ballots) or not adjoin(text, ballots[at], town := ballots[at + 1]):
        return []
    if text.startswith(",", ballots[at].mention.end) and _GOES_ON.match(text, town.mention.end):
        return []  # "fire on Pratt St, Washington says"
    return [town.entry] if town.entry and town.entry.kind is Kind.CITY and town.mention.kind not in FINE else []


def _fits(street: Entry, stated: Sequence[Entry]) -> bool:
    """Where a post names places, its street is by one of them: the area does not move "Main St, Houston"."""
    return not stated or any(
        distance_km(street, anchor.point) <= anchor.reach_km + street.radius_km
        if (anchor := anchor_at(place))
        else contains(place, street)
        for place in stated
    )
