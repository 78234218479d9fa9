"""A post as the stages see it, whatever platform it came from."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from placestream.places import Kind, Point


@dataclass(frozen=True, slots=True)
class PlaceTag:
    """A place that the author attached. Some formats give only its name, others only its box."""

    name: str | None = None
    country: str | None = None  # ISO 3166-1 alpha-2
    kind: Kind = Kind.OTHER
    box: tuple[float, float, float, float] | None = None  # west, south, east, north


@dataclass(frozen=True, slots=True)
class Post:
    id: str
    text: str
    created_at: datetime | None = None  # in UTC
    repost_of: str | None = None
    lang_hint: str | None = None  # the platform's tag as a lower-case primary subtag: "en" for "en-US"
    gps: Point | None = None
    place_tag: PlaceTag | None = None
    profile_location: str | None = None
    original: Any = None  # the raw record, kept only when a setting asks for it
