"""A post as the stages see it, whatever platform it came from, and what else a raw record can turn out to be."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from placestream.errors import PlacestreamError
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
    edited: bool = False  # it replaces an earlier text of the same id


@dataclass(frozen=True, slots=True)
class Deletion:
    """The post with this id was taken down."""

    id: str


class SkipReason(StrEnum):
    EMPTY = "empty"  # a null value, a keep-alive line or a page with no results
    NOTICE = "notice"  # the platform's word about the stream itself: limits, warnings, errors
    NOT_A_POST = "not_a_post"  # likes, follows, profiles, counts


@dataclass(frozen=True, slots=True)
class Skip:
    """A well-formed record that holds no post."""

    reason: SkipReason


Item = Post | Deletion | Skip


class UnreadableReason(StrEnum):
    INVALID_JSON = "invalid_json"
    NO_TEXT = "no_text"
    BAD_ID = "bad_id"
    RECORD_TOO_LARGE = "record_too_large"
    TEXT_TOO_LONG = "text_too_long"
    TOO_DEEP = "too_deep"


class UnreadableRecord(PlacestreamError):
    """A record that may hold a post, but none can be had from it. The message never quotes the record."""

    def __init__(self, reason: UnreadableReason, detail: str) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail

    def __str__(self) -> str:
        return self.detail
