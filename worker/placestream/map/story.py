"""A located record as the map holds it: one post, standing also for its reposts."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

import ujson
from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from placestream.places import Kind
from placestream.posts.located import to_json
from placestream.text.fold import fold
from placestream.validation import problems

AREA_KINDS = frozenset({Kind.CONTINENT, Kind.COUNTRY, Kind.REGION, Kind.STATE, Kind.COUNTY})
# The largest cities reach about 40 km. Anything wider, such as a river or a sea, would be a false pin.
WIDEST_PIN_KM = 50
# Web Mercator, the map's projection, ends here.
LAST_LATITUDE = 85.0511

Latitude = Annotated[float, Field(ge=-90, le=90)]
Longitude = Annotated[float, Field(ge=-180, le=180)]


class NotARecord(ValueError):
    """The bytes are not a located record. The message says why, without post text."""


class Spot(NamedTuple):
    """Where a post is drawn."""

    lat: float
    lon: float
    name: str
    kind: str
    radius_km: float
    admin1: str | None
    country: str | None
    geonames_id: int | None
    is_area: bool
    y: float  # Web Mercator northing, in the units of longitude


@dataclass(slots=True)
class Story:
    id: str  # of the original post
    record: bytes  # as JSON, which takes a quarter of the memory of the parsed record
    time: float  # seconds since the epoch; 0 when not known
    lang: str
    spot: Spot | None
    confidence: float
    searchable: str
    seen_original: bool
    reposts: int = 0
    arrival: int = 0
    row: int | None = None  # in the window's table


class _Point(BaseModel):
    lat: Latitude
    lon: Longitude


class _Match(_Point):
    admin1: str | None = None
    country: str | None = None
    geonames_id: int | None = None


class _Place(BaseModel):
    text: str
    start: int
    end: int
    kind: Kind
    confidence: float = Field(ge=0, le=1)
    match: _Match | None


class _Location(BaseModel):
    name: str | None
    kind: Kind
    point: _Point
    radius_km: float = Field(ge=0, allow_inf_nan=False)
    confidence: float = Field(ge=0, le=1)
    source: str
    admin1: str | None = None
    country: str | None = None


class _Record(BaseModel):
    """What the map relies on. The topic may have other writers, so nothing is taken on trust."""

    schema_version: Literal[1]
    id: str
    text: str
    created_at: AwareDatetime | None
    repost_of: str | None
    lang: str | None = Field(max_length=35)
    places: list[_Place]
    location: _Location | None


def read_story(raw: bytes, now: float | None) -> tuple[str, Story | None]:
    """The record's id, and its story unless it has no place at all.

    `now` is given for a live source: it dates a post that has no time, or one in the future.
    """
    record, kept = _parse(raw)
    if record.location is None and not record.places:
        return record.id, None
    time = record.created_at.timestamp() if record.created_at else now or 0.0
    spot = _find_spot(record)
    original_id = record.repost_of or record.id
    return record.id, Story(
        id=original_id,
        record=kept,
        time=min(time, now or math.inf),
        lang=record.lang or "und",
        spot=spot,
        confidence=record.location.confidence if record.location else max(p.confidence for p in record.places),
        searchable=fold_words(f"{record.text} {spot.name} {spot.admin1 or ''}" if spot else record.text),
        seen_original=original_id == record.id,
    )


def fold_words(text: str) -> str:
    return " ".join(map(fold, text.split()))


def _parse(raw: bytes) -> tuple[_Record, bytes]:
    """Also gives what is kept of the record: a repost stands for its original, and the author's profile is dropped."""
    try:
        record = _Record.model_validate_json(raw, strict=True)
        fields = ujson.loads(raw) | {"id": record.repost_of or record.id, "repost_of": None}
        fields.pop("original", None)
        for place in fields["places"]:
            place.pop("candidates", None)
        return record, to_json(fields)
    except ValidationError as error:
        raise NotARecord(problems(error)[0] if error.errors()[0]["loc"] else "not a JSON object") from None
    except ValueError, OverflowError:
        raise NotARecord("holds a number that JSON does not allow") from None


def _find_spot(record: _Record) -> Spot | None:
    if (location := record.location) is None:
        return None
    lat, lon = location.point.lat, location.point.lon
    match = next((p.match for p in record.places if p.match and (p.match.lat, p.match.lon) == (lat, lon)), None)
    within = (match.admin1, match.country, match.geonames_id) if match else (location.admin1, location.country, None)
    return _spot(lat, lon, location.name or f"{lat:.3f}, {lon:.3f}", location.kind, location.radius_km, within)


@lru_cache(maxsize=8192)  # posts about one place share one object
def _spot(
    lat: float, lon: float, name: str, kind: Kind, radius_km: float, within: tuple[str | None, str | None, int | None]
) -> Spot:
    northing = math.degrees(math.asinh(math.tan(math.radians(max(-LAST_LATITUDE, min(lat, LAST_LATITUDE))))))
    is_area = kind in AREA_KINDS or radius_km > WIDEST_PIN_KM
    return Spot(lat, lon, name, kind.value, radius_km, *within, is_area, northing)
