"""The geometry of streets and waterways. Over a town the Earth is flat enough to work in metres on a plane."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from placestream.gazetteer.sphere import KM_PER_DEGREE
from placestream.places import Point

# Streets that end this close to each other meet, as they do at a roundabout or a square.
_MEET_KM = 0.06
# One that never leaves another by more than this is a stretch of it, as North Charles Street is of Charles Street.
_SAME_COURSE_KM = 0.005


class Plane:
    """Kilometres east and north, true to scale at one latitude."""

    def __init__(self, lat: float) -> None:
        self._scale = np.array([max(math.cos(math.radians(lat)), 0.01), 1.0]) * KM_PER_DEGREE

    def project(self, shapes: BaseGeometry) -> BaseGeometry:
        return shapely.transform(shapes, lambda degrees: degrees * self._scale)

    def point(self, projected: BaseGeometry) -> Point:
        lon, lat = (shapely.get_coordinates(projected)[0] / self._scale).tolist()
        return Point(round(lat, 5), round(lon, 5))


def meeting_point(one: bytes, other: bytes, lat: float) -> Point | None:
    """Where two shapes, as WKB, cross or all but touch. Of several crossings, as of dual carriageways, the middle."""
    plane = Plane(lat)
    first, second = (plane.project(shapely.from_wkb(shape)) for shape in (one, other))
    shorter, longer = sorted((first, second), key=lambda shape: shape.length)
    if longer.distance(shorter) > _MEET_KM:
        return None
    if shapely.dwithin(longer, shapely.points(shapely.get_coordinates(shorter)), _SAME_COURSE_KM).all():
        return None
    shared = first.intersection(second)
    if not shared.is_empty:
        return plane.point(shapely.shortest_line(shared, shared.centroid))
    return plane.point(shapely.shortest_line(first, second).centroid)
