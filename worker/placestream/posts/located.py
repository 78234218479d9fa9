"""The located post: what the geoparser returns and the worker publishes."""

from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import Any

import ujson

from placestream.places import Location, Match, Place
from placestream.posts.post import Post

# Raised when a field is removed or changes its meaning, not when one is added.
SCHEMA_VERSION = 1

# Decimal places: about a metre for degrees and for kilometres.
_DEGREE_DIGITS = 5
_KM_DIGITS = 3
_SCORE_DIGITS = 3


class Extractor(StrEnum):
    """The path that a post takes."""

    GAZPNE2 = "gazpne2"
    CRF = "crf"
    TRANSLATED = "translated"


@dataclass(frozen=True, slots=True)
class LocatedPost:
    post: Post
    lang: str | None
    extractor: Extractor | None
    disambiguator: str | None
    places: tuple[Place, ...]
    location: Location | None

    @property
    def id(self) -> str:
        return self.post.id

    @property
    def text(self) -> str:
        """The text that the places' offsets count into."""
        return self.post.text

    def to_record(self) -> dict[str, Any]:
        """Plain JSON values, as schemas/located-post.schema.json describes them."""
        post = self.post
        record: dict[str, Any] = {
            "schema_version": SCHEMA_VERSION,
            "id": post.id,
            "created_at": post.created_at and _timestamp(post.created_at),
            "repost_of": post.repost_of,
            "text": post.text,
            "lang": self.lang,
            "extractor": self.extractor and self.extractor.value,
            "disambiguator": self.disambiguator,
            "places": [_place(place) for place in self.places],
            "location": self.location and _location(self.location),
        }
        if post.original is not None:
            record["original"] = post.original
        return record


def encode(located: LocatedPost) -> bytes:
    """The record as one line of UTF-8 JSON, without a line end."""
    return to_json(located.to_record())


def to_json(value: Any) -> bytes:
    text = ujson.dumps(value, ensure_ascii=False, escape_forward_slashes=False, allow_nan=False)
    if not text.isascii():
        # JSON allows these bare, but readers that split on every Unicode line break would cut the record at them.
        text = text.replace("\u2028", r"\u2028").replace("\u2029", r"\u2029").replace("\x85", r"\u0085")
    return text.encode()


def full_name(match: Match) -> str:
    """For people to read: "Spring, Texas, US"."""
    return ", ".join(dict.fromkeys(part for part in (match.name, match.admin1, match.country) if part))


def _timestamp(time: datetime) -> str:
    return (time.astimezone(UTC) if time.tzinfo else time).isoformat(timespec="seconds")[:19] + "Z"


def _place(place: Place) -> dict[str, Any]:
    record: dict[str, Any] = {
        "text": place.text,
        "start": place.start,
        "end": place.end,
        "kind": place.kind.value,
        "confidence": round(float(place.confidence), _SCORE_DIGITS),
        "match": place.match and _match(place.match),
    }
    if place.candidates is not None:
        record["candidates"] = [
            {
                "kind": candidate.kind.value,
                "match": _match(candidate.match),
                "evidence": _evidence(candidate.evidence),
            }
            for candidate in place.candidates
        ]
    if place.unlisted is not None:
        record["unlisted"] = _evidence(place.unlisted)
    return record


def _evidence(weights: dict[str, float]) -> dict[str, float]:
    return {name: round(float(weight), _SCORE_DIGITS) for name, weight in weights.items()}


def _match(match: Match) -> dict[str, Any]:
    return {
        "name": match.name,
        "admin1": match.admin1,
        "country": match.country,
        "geonames_id": match.geonames_id,
        "lat": round(float(match.lat), _DEGREE_DIGITS),
        "lon": round(float(match.lon), _DEGREE_DIGITS),
        "radius_km": round(float(match.radius_km), _KM_DIGITS),
        "confidence": round(float(match.confidence), _SCORE_DIGITS),
    }


def _location(location: Location) -> dict[str, Any]:
    point = location.point
    return {
        "name": location.name,
        "kind": location.kind.value,
        "point": {"lat": round(float(point.lat), _DEGREE_DIGITS), "lon": round(float(point.lon), _DEGREE_DIGITS)},
        "radius_km": round(float(location.radius_km), _KM_DIGITS),
        "confidence": round(float(location.confidence), _SCORE_DIGITS),
        "source": location.source.value,
        "admin1": location.admin1,
        "country": location.country,
        "in_area": location.in_area,
    }
