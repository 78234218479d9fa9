"""Located records for the map's tests, made by the geoparser's own encoder."""

import time
from datetime import UTC, datetime
from typing import NamedTuple

from placestream.places import Kind, Location, Match, Place, Point, Source
from placestream.posts.located import Extractor, LocatedPost, encode
from placestream.posts.post import Post


class Known(NamedTuple):
    name: str
    kind: Kind
    lat: float
    lon: float
    radius_km: float
    admin1: str | None = None
    country: str | None = None
    geonames_id: int | None = None


HOUSTON = Known("Houston", Kind.CITY, 29.76328, -95.36327, 20, "Texas", "US", 4699066)
KATY = Known("Katy", Kind.CITY, 29.78579, -95.8244, 4, "Texas", "US", 4702732)
TEXAS = Known("Texas", Kind.STATE, 31.03, -98.76, 470, "Texas", "US", 4736286)
CONCEPCION = Known("Concepción", Kind.CITY, -36.82699, -73.04977, 7, "Biobío", "CL", 3893894)
SUVA = Known("Suva", Kind.CITY, -18.13683, 178.42531, 5, "Central", "FJ", 2198148)
APIA = Known("Apia", Kind.CITY, -13.83333, -171.76666, 4, "Tuamasaga", "WS", 4035413)


def record(post_id, at=HOUSTON, text="Flooding in {}", *, age_s=0, repost_of=None, lang="en", confidence=0.9):
    """`{}` in the text becomes the place's name. With `at=None` it is a street that could not be placed."""
    name = at.name if at else "Elm St"
    start = text.index("{}")
    match = at and Match(at.name, at.admin1, at.country, at.geonames_id, at.lat, at.lon, at.radius_km, confidence)
    place = Place(name, start, start + len(name), at.kind if at else Kind.STREET, confidence, match)
    location = at and Location(at.name, at.kind, Point(at.lat, at.lon), at.radius_km, confidence, Source.TEXT)
    created_at = None if age_s is None else datetime.fromtimestamp(time.time() - age_s, UTC)
    post = Post(str(post_id), text.replace("{}", name, 1), created_at, repost_of and str(repost_of))
    return encode(LocatedPost(post, lang, Extractor.GAZPNE2, "distilled", (place,), location))
