"""Where streets and buildings may be looked for, and looking for them there."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from placestream.gazetteer.entry import Entry
from placestream.gazetteer.index import Gazetteer
from placestream.places import FINE, Kind, Point
from placestream.resolve import words
from placestream.resolve.area import Area
from placestream.resolve.geometry import distance_km
from placestream.resolve.relations import DIVISIONS, LOCAL_RADIUS_KM
from placestream.resolve.surroundings import Hint

# A town's streets reach this many radii and km beyond its point, which is seldom the middle of its outline.
_REACH_RADII, _REACH_KM = 1.5, 5.0
_GPS_REACH_KM = 15.0  # people report what they passed on the way, not only where they stand
_MINOR_PROMINENCE = 4.0  # a park, creek or block below this is looked for like a street
_MOST_NAMESAKES = 20  # near one anchor. Of a name with more, such as a chain of shops, none could be chosen anyway.
_MOST_PAIRS = 6  # namesakes on each side that are tried for a crossing


class Anchor(NamedTuple):
    point: Point
    reach_km: float


class Found(NamedTuple):
    entry: Entry
    nearness: float  # summed over the anchors: 1 at an anchor's point and 0 at the end of its reach


def anchor_at(entry: Entry) -> Anchor | None:
    """None for a place too large to tell one Main Street from another."""
    if entry.radius_km > LOCAL_RADIUS_KM:
        return None
    return Anchor(Point(entry.lat, entry.lon), entry.radius_km * _REACH_RADII + _REACH_KM)


def hint_anchors(hints: Iterable[Hint]) -> list[Anchor]:
    local = (hint for hint in hints if hint.radius_km <= LOCAL_RADIUS_KM)
    return [Anchor(hint.point, hint.radius_km + _GPS_REACH_KM) for hint in local if hint.point]


class Search:
    """Look-ups near some anchors, and inside the area if there is one."""

    def __init__(self, gazetteer: Gazetteer, anchors: Sequence[Anchor], area: Area | None) -> None:
        self._gazetteer, self.anchors, self._area = gazetteer, list(dict.fromkeys(anchors)), area

    def __bool__(self) -> bool:
        return bool(self.anchors or self._area)

    def named(self, key: str) -> list[Found]:
        """The streets, buildings and other minor features of a name, or of the name in an address."""
        for spelling in _without_address(key):
            if self._gazetteer.lookup(spelling) and (found := self._exactly(spelling)):
                return found
        return []

    def streets(self, key: str) -> list[Found]:
        """The streets that one side of a crossing may be."""
        found = self.named(key.removesuffix(" sts").removesuffix(" streets"))  # "Pratt and Light Streets"
        return [each for each in found if each.entry.kind is Kind.STREET]

    def crossings(self, first: str, second: str) -> list[tuple[Found, Found, Point]]:
        """Every point at which a street of one name meets a street of the other."""
        ones = self.streets(first)[:_MOST_PAIRS]
        others = self.streets(second)[:_MOST_PAIRS] if ones else []
        return [
            (one, other, point)
            for one in ones
            for other in others
            if one.entry.id != other.entry.id and (point := self._gazetteer.crossing(one.entry, other.entry))
        ]

    def _exactly(self, key: str) -> list[Found]:
        entries: dict[int, Entry] = {}
        nearness: dict[int, float] = {}
        for point, reach_km in self.anchors:
            for entry in self._gazetteer.near(key, point, reach_km, _MOST_NAMESAKES):
                if (km := max(0.0, distance_km(entry, point) - entry.radius_km)) < reach_km:
                    entries[entry.id] = entry
                    nearness[entry.id] = nearness.get(entry.id, 0.0) + 1 - (km / reach_km) ** 2
        if self._area and not entries:
            for centre, radius_km in self._area.circles:
                entries |= {entry.id: entry for entry in self._gazetteer.near(key, centre, radius_km)}
            entries = {number: entry for number, entry in entries.items() if self._area.holds(entry)}
        return [Found(entry, nearness.get(entry.id, 0.0)) for entry in entries.values() if _is_minor(entry)]


def _is_minor(entry: Entry) -> bool:
    if entry.kind in FINE:
        return True
    return entry.kind not in DIVISIONS and entry.kind is not Kind.CITY and entry.prominence < _MINOR_PROMINENCE


def in_address(key: str) -> bool:
    return key.isdigit() or not key.isalnum() or key in words.ADDRESS


def _without_address(key: str) -> list[str]:
    """The key, then what is left as a house number and the like come off its ends."""
    name = key.split(" ")
    first = next((at for at, word in enumerate(name) if not in_address(word)), 0)
    stop = next((at for at in range(len(name), 0, -1) if not in_address(name[at - 1])), len(name))
    # A lone number beside a street word is the street's name: "Calle 45" is not any "Calle".
    cuts = ((a, b) for a in range(first + 1) for b in range(len(name), stop - 1, -1))
    shorter = (name[a:b] for a, b in cuts)
    return [" ".join(rest) for rest in shorter if not words.STREET.issuperset(rest)]
