"""Distances on the globe."""

from math import asin, cos, radians, sin, sqrt
from typing import Protocol

EARTH_RADIUS_KM = 6371.0
KM_PER_DEGREE = radians(EARTH_RADIUS_KM)


class Positioned(Protocol):
    @property
    def lat(self) -> float: ...
    @property
    def lon(self) -> float: ...


def distance_km(a: Positioned, b: Positioned) -> float:
    p, q = radians(a.lat), radians(b.lat)
    haversine = sin((p - q) / 2) ** 2 + cos(p) * cos(q) * sin(radians(a.lon - b.lon) / 2) ** 2
    return 2 * EARTH_RADIUS_KM * asin(min(1.0, sqrt(haversine)))
