"""Single values out of JSON that may hold anything. What is missing or of the wrong type comes back as None."""

import re
from decimal import Decimal
from numbers import Integral
from typing import Any

from placestream.places import Kind, Point
from placestream.posts.post import PlaceTag, UnreadableReason, UnreadableRecord

Json = dict[str, Any]

# An id is a Kafka key and a database key; Elasticsearch takes 512 bytes. The longest in use, Bluesky's, has about 70.
MAX_ID_CHARS = 512
# Twitter allows 30 characters for a profile's location, and names a tagged place in about 100.
_MAX_LABEL_CHARS = 200
# Above this a float no longer holds every whole number, so an id written as one may be another post's.
_EXACT_FLOAT = 2**53

_SURROGATE = re.compile("[\ud800-\udfff]")
_LANGUAGE = re.compile(r"([a-z]{2,3})(?:[-_].*)?")
# Twitter's tags for posts that are undetermined, or all media, handles, hashtags, cashtags or emoji.
_NO_LANGUAGE = frozenset({"und", "zxx", "qam", "qct", "qht", "qme", "qst", "art"})
_RETIRED_LANGUAGE_CODES = {"in": "id", "iw": "he"}
_PLACE_KINDS = {
    "country": Kind.COUNTRY,
    "admin": Kind.STATE,
    "city": Kind.CITY,
    "neighborhood": Kind.NEIGHBOURHOOD,
    "poi": Kind.BUILDING,
}


def dig(value: Any, *keys: str) -> Any:
    for key in keys:
        if not isinstance(value, dict):
            return None
        value = value.get(key)
    return value


def objects(value: Any) -> list[Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def valid_unicode(text: str) -> str:
    """Puts U+FFFD for each half of a surrogate pair, as a cut through an emoji leaves. UTF-8 cannot hold those."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def first_string(*candidates: Any) -> str:
    """The first candidate that is a string: a post's text, given its fullest form first."""
    for candidate in candidates:
        if isinstance(candidate, str):
            return candidate
    raise UnreadableRecord(UnreadableReason.NO_TEXT, "the post's text is missing or is not a string")


def post_text(*candidates: Any) -> str:
    """As `first_string`, with the three entities that Twitter escapes decoded."""
    text = first_string(*candidates)
    if "&" in text:
        text = text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    return valid_unicode(text)


def post_id(value: Any) -> str:
    """An id as a string, or "" for none. Raises for one that cannot be kept exactly."""
    if isinstance(value, dict):  # MongoDB's exports
        value = value.get("$numberLong") or value.get("$oid") or value
    if isinstance(value, float) and value.is_integer() and abs(value) < _EXACT_FLOAT:
        value = int(value)
    if value is None:
        return ""
    if isinstance(value, str) and len(value) <= MAX_ID_CHARS:
        return valid_unicode(value)
    if isinstance(value, Integral) and not isinstance(value, bool) and int(value).bit_length() <= MAX_ID_CHARS:
        return str(value)
    raise UnreadableRecord(
        UnreadableReason.BAD_ID, f"an id must be a whole number or a string of at most {MAX_ID_CHARS} characters"
    )


def required_id(value: Any) -> str:
    if found := post_id(value):
        return found
    raise UnreadableRecord(UnreadableReason.BAD_ID, "the record does not say which post it is about")


def label(value: Any) -> str | None:
    return valid_unicode(value[:_MAX_LABEL_CHARS]).strip() or None if isinstance(value, str) else None


def language(value: Any) -> str | None:
    found = _LANGUAGE.fullmatch(value.strip().lower()) if isinstance(value, str) else None
    if found is None or found[1] in _NO_LANGUAGE:
        return None
    return _RETIRED_LANGUAGE_CODES.get(found[1], found[1])


def gps(lat: Any, lon: Any) -> Point | None:
    """None also for 0, 0, which is what a device without a fix reports."""
    lat, lon = degrees(lat, 90), degrees(lon, 180)
    return None if lat is None or lon is None or lat == lon == 0 else Point(lat, lon)


def gps_lon_lat(pair: Any) -> Point | None:
    return gps(pair[1], pair[0]) if isinstance(pair, list | tuple) and len(pair) >= 2 else None


def gps_lat_lon(pair: Any) -> Point | None:
    return gps(pair[0], pair[1]) if isinstance(pair, list | tuple) and len(pair) >= 2 else None


def place_tag(name: Any, country: Any, place_type: Any, extent: Any) -> PlaceTag | None:
    """`extent` is a GeoJSON bounding box, or the coordinates of a GeoJSON point or polygon."""
    name, box = label(name), _box(extent)
    if name is None and box is None:
        return None
    is_code = isinstance(country, str) and len(country) == 2 and country.isascii() and country.isalpha()
    kind = _PLACE_KINDS.get(place_type, Kind.OTHER) if isinstance(place_type, str) else Kind.OTHER
    return PlaceTag(name, country.upper() if is_code else None, kind, box)


def _box(extent: Any) -> tuple[float, float, float, float] | None:
    if not isinstance(extent, list) or not extent:
        return None
    is_polygon = isinstance(extent[0], list)
    pairs = extent[0] if is_polygon else [extent[:2], extent[2:4] or extent[:2]]
    corners = [corner for corner in map(gps_lon_lat, pairs) if corner]
    if not corners or len(corners) < len(pairs):
        return None
    lats, lons = [corner.lat for corner in corners], [corner.lon for corner in corners]
    # A bounding box that crosses the antimeridian has west > east, so its order is kept.
    west, east = (min(lons), max(lons)) if is_polygon else lons
    return west, min(lats), east, max(lats)


def degrees(value: Any, limit: int) -> float | None:
    if isinstance(value, str | Decimal):
        # No thousands fit in 180 degrees, so a comma is a decimal mark.
        try:
            value = float(str(value).replace(",", ".").replace("−", "-"))
        except ValueError:
            return None
    is_number = isinstance(value, int | float) and not isinstance(value, bool)
    return float(value) if is_number and -limit <= value <= limit else None
