"""What the stages hand each other about places."""

from dataclasses import dataclass
from enum import StrEnum


class Kind(StrEnum):
    CONTINENT = "continent"
    COUNTRY = "country"
    REGION = "region"
    STATE = "state"  # any first-level division
    COUNTY = "county"
    CITY = "city"
    NEIGHBOURHOOD = "neighbourhood"
    STREET = "street"
    BUILDING = "building"
    NATURAL = "natural"
    OTHER = "other"


FINE = frozenset({Kind.STREET, Kind.BUILDING})


class Source(StrEnum):
    TEXT = "text"
    GPS = "gps"
    PLACE_TAG = "place_tag"


@dataclass(frozen=True, slots=True)
class Point:
    lat: float
    lon: float


@dataclass(frozen=True, slots=True)
class Mention:
    """A span that an extractor takes for a place. Offsets are code points, end exclusive."""

    start: int
    end: int
    kind: Kind  # the extractor's guess; OTHER for a toponym of unknown level
    confidence: float


@dataclass(frozen=True, slots=True)
class Match:
    """The gazetteer entry that a mention was resolved to."""

    name: str
    admin1: str | None
    country: str | None  # ISO 3166-1 alpha-2
    geonames_id: int | None
    lat: float
    lon: float
    radius_km: float
    confidence: float


@dataclass(frozen=True, slots=True)
class Candidate:
    """An entry weighed for a mention, with the named pieces of evidence that were summed."""

    kind: Kind
    match: Match
    evidence: dict[str, float]


@dataclass(frozen=True, slots=True)
class Place:
    text: str
    start: int
    end: int
    kind: Kind
    confidence: float
    match: Match | None
    candidates: tuple[Candidate, ...] | None = None  # only when an explanation is asked for
    unlisted: dict[str, float] | None = None  # with them, the evidence that it is none of the candidates


@dataclass(frozen=True, slots=True)
class Location:
    """The one best pin for a post."""

    name: str | None
    kind: Kind
    point: Point
    radius_km: float
    confidence: float
    source: Source
    admin1: str | None = None
    country: str | None = None  # ISO 3166-1 alpha-2
    in_area: bool | None = None  # None when no area of interest is set
