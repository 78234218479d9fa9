"""How two gazetteer entries lie to each other."""

from math import log10

from placestream.gazetteer.entry import LANDMARK_PROMINENCE, MINOR_PROMINENCE, Entry
from placestream.gazetteer.sphere import KM_PER_DEGREE
from placestream.places import Kind
from placestream.resolve.geometry import distance_km

DIVISIONS = frozenset({Kind.COUNTRY, Kind.STATE, Kind.COUNTY})
QUALIFIERS = frozenset({Kind.STATE, Kind.COUNTRY})  # what is written after a town's name to say which is meant
# A place up to this size is a locality: a city, a county, a small island or country.
LOCAL_RADIUS_KM = 60.0
# A radius is that of a disc, and real outlines reach further in some directions.
_OUTLINE_REACH = 1.3
# Closeness is 2 at no distance and falls by 1 with each tenfold distance, to nothing at the far one.
_CLOSE_KM, _FAR_KM = 8.0, 800.0
_LEVEL = {Kind.CONTINENT: 0, Kind.COUNTRY: 1, Kind.STATE: 2, Kind.COUNTY: 3}
_BELOW_COUNTY = 4
_USUAL_NAME_COUNT = 10  # of a town of 10,000


def contains(outer: Entry, inner: Entry) -> bool:
    """By the divisions' codes where there are any, and otherwise by distance."""
    kind = outer.kind
    if kind in DIVISIONS:
        if outer.country != inner.country or _LEVEL.get(inner.kind, _BELOW_COUNTY) <= _LEVEL[kind]:
            return False
        if kind is Kind.COUNTRY:
            return True
        if inner.admin1_code and outer.admin1_code:
            if inner.admin1_code != outer.admin1_code:
                return False
            if kind is Kind.STATE or (inner.admin2_code and inner.admin2_code == outer.admin2_code):
                return True
    elif (outer.country and outer.country != inner.country) or (kind is Kind.CITY and inner.kind in DIVISIONS):
        return False
    reach_km = outer.radius_km * _OUTLINE_REACH
    return (
        inner.radius_km < outer.radius_km
        and abs(outer.lat - inner.lat) * KM_PER_DEGREE <= reach_km
        and distance_km(outer, inner) <= reach_km
    )


def are_nested(a: Entry, b: Entry) -> bool:
    return contains(a, b) or contains(b, a)


def is_landmark(entry: Entry) -> bool:
    return entry.kind is Kind.BUILDING and entry.prominence >= LANDMARK_PROMINENCE


def is_minor(entry: Entry) -> bool:
    """A village or district so small that its source gives no population."""
    return entry.prominence < MINOR_PROMINENCE and entry.kind in (Kind.CITY, Kind.COUNTY)


def renown(town: Entry) -> float:
    """GeoNames lists a town's name in each language that writes about it, which tells Athens from Athens, Georgia."""
    return log10((town.name_count + 2) / _USUAL_NAME_COUNT)


def closeness(km: float) -> float:
    return max(0.0, log10(_FAR_KM / (max(0.0, km) + _CLOSE_KM)))


def same_state(a: Entry, b: Entry) -> bool:
    return a.country == b.country and a.admin1_code is not None and a.admin1_code == b.admin1_code
