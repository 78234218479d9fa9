"""The features of a user's GeoJSON file."""

from pathlib import Path
from typing import Any, NamedTuple

import shapely
import ujson
from shapely.geometry import shape

from placestream.errors import PlacestreamError
from placestream.resolve.geometry import on_the_globe
from placestream.user_files import read_user_file


class Feature(NamedTuple):
    where: str  # the file and the feature's number, for messages
    geometry: Any  # a valid shapely geometry in degrees
    properties: dict[str, Any]


def read_features(path: Path) -> list[Feature]:
    """Takes a collection, a single feature or a bare geometry."""
    try:
        document = ujson.loads(read_user_file(path))
    except ValueError as error:
        raise PlacestreamError(f"{path} is not GeoJSON: {error}") from None
    features = document.get("features", [document]) if isinstance(document, dict) else None
    if not isinstance(features, list):
        raise PlacestreamError(f"{path} is not GeoJSON: it should hold a FeatureCollection, a Feature or a geometry")
    return [_feature(raw, f"{path}, feature {number}") for number, raw in enumerate(features, 1)]


def _feature(raw: Any, where: str) -> Feature:
    if not isinstance(raw, dict) or not (source := raw.get("geometry") if raw.get("type") == "Feature" else raw):
        raise PlacestreamError(f"{where} has no geometry")
    try:
        geometry = shapely.make_valid(shape(source))
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError, shapely.errors.ShapelyError) as error:
        raise PlacestreamError(f"{where} is not a GeoJSON geometry: {error}") from None
    if geometry.is_empty:
        raise PlacestreamError(f"{where} has no coordinates")
    west, south, east, north = geometry.bounds
    if not (on_the_globe(south, west) and on_the_globe(north, east)):
        raise PlacestreamError(
            f"{where} lies off the globe: coordinates are longitude then latitude, in degrees (export as WGS 84)"
        )
    properties = raw.get("properties")
    return Feature(where, geometry, properties if isinstance(properties, dict) else {})
