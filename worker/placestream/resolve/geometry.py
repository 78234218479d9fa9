"""Distances and directions on the globe."""

from math import asin, atan2, cos, degrees, radians, sin, sqrt
from typing import Protocol

from placestream.gazetteer.sphere import EARTH_RADIUS_KM
from placestream.places import Point

Box = tuple[float, float, float, float]  # west, south, east, north; west > east crosses the 180th meridian


class Positioned(Protocol):
    @property
    def lat(self) -> float: ...
    @property
    def lon(self) -> float: ...


def on_the_globe(lat: float, lon: float) -> bool:
    return -90 <= lat <= 90 and -180 <= lon <= 180


def distance_km(a: Positioned, b: Positioned) -> float:
    p, q = radians(a.lat), radians(b.lat)
    haversine = sin((p - q) / 2) ** 2 + cos(p) * cos(q) * sin(radians(a.lon - b.lon) / 2) ** 2
    return 2 * EARTH_RADIUS_KM * asin(min(1.0, sqrt(haversine)))


def travel(start: Positioned, km: float, bearing_degrees: float) -> Point:
    """Where a great circle leads, setting out at a bearing clockwise from north."""
    lat, arc, bearing = radians(start.lat), km / EARTH_RADIUS_KM, radians(bearing_degrees)
    sin_end = max(-1.0, min(1.0, sin(lat) * cos(arc) + cos(lat) * sin(arc) * cos(bearing)))
    turn = atan2(sin(bearing) * sin(arc) * cos(lat), cos(arc) - sin(lat) * sin_end)
    return Point(round(degrees(asin(sin_end)), 5), round(_wrapped(start.lon + degrees(turn)), 5))


def box_width(box: Box) -> float:
    """In degrees of longitude."""
    west, _, east, _ = box
    return east - west if west <= east else east - west + 360


def box_circle(box: Box) -> tuple[Point, float]:
    """The middle of a box, and the distance in km from there to its furthest corner."""
    west, south, _, north = box
    centre = Point(round((south + north) / 2, 6), round(_wrapped(west + box_width(box) / 2), 6))
    return centre, max(distance_km(centre, Point(lat, west)) for lat in (south, north))


def _wrapped(lon: float) -> float:
    return (lon + 180) % 360 - 180
