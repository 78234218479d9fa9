"""Reading the user's own places from a spreadsheet's CSV or from GeoJSON."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from placestream.errors import PlacestreamError
from placestream.files.table import read_table
from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind, Point
from placestream.resolve.coordinates import read_angle
from placestream.resolve.geometry import box_circle
from placestream.resolve.own_places import OwnPlaces
from placestream.resolve.words import OWN_COLUMNS, OWN_KINDS
from placestream.text.tokens import name_key

_DEFAULT_RADIUS_KM = 0.1  # a building and its grounds
_LARGEST_RADIUS_KM = 5000.0
_ALIAS_SEPARATORS = re.compile(r"[|;,\n]")

_Cells = Mapping[str, str]


def read_own_places(path: Path, gazetteer: Gazetteer) -> OwnPlaces:
    rows = _geojson_rows(path) if path.suffix.lower() in (".json", ".geojson") else _table_rows(path)
    named = []
    for number, (where, cells, point, radius_km) in enumerate(rows, 1):
        name = " ".join(cells.get("name", "").split())
        if not any(map(str.isalnum, name)):
            raise PlacestreamError(f"{where}: the place has no name")
        town = gazetteer.nearest_town(point)
        entry = Entry(
            id=-number,  # apart from the gazetteer's
            name=name,
            kind=OWN_KINDS.get(name_key(cells.get("kind", "")), Kind.OTHER),
            lat=point.lat,
            lon=point.lon,
            radius_km=_radius_km(cells.get("radius_km", ""), where) or radius_km,
            prominence=0.0,
            country=town and town.country,
            admin1_code=town and town.admin1_code,
            admin1=town and town.admin1,
            admin2_code=town and town.admin2_code,
            geonames_id=None,
            form=Form.PRIMARY,
        )
        aliases = [alias for alias in _ALIAS_SEPARATORS.split(cells.get("aliases", "")) if any(map(str.isalnum, alias))]
        named += [(alias, entry) for alias in (name, *aliases)]
    return OwnPlaces(named)


def _table_rows(path: Path) -> Iterator[tuple[str, _Cells, Point, float]]:
    for row in read_table(path, OWN_COLUMNS, required=("name", "lat", "lon")):
        where = f"{path}, line {row.line}"
        lat, lon = read_angle(row.get("lat"), "NS"), read_angle(row.get("lon"), "EWO")
        if lat is None or lon is None:
            axis, cell = ("latitude", row.get("lat")) if lat is None else ("longitude", row.get("lon"))
            raise PlacestreamError(f"{where}: the {axis} {f'{cell!r} is not in degrees' if cell else 'is missing'}")
        if abs(lat) > 90 or abs(lon) > 180:
            swapped = "; are the columns swapped?" if abs(lon) <= 90 and abs(lat) <= 180 else ""
            raise PlacestreamError(f"{where}: latitude {lat:g}, longitude {lon:g} is off the globe{swapped}")
        if not lat and not lon:
            raise PlacestreamError(f"{where}: latitude 0, longitude 0 is open sea; fill in the place's coordinates")
        yield where, row.cells, Point(lat, lon), _DEFAULT_RADIUS_KM


def _geojson_rows(path: Path) -> Iterator[tuple[str, _Cells, Point, float]]:
    from placestream.resolve.geojson import read_features

    for where, geometry, properties in read_features(path):
        values = {name_key(key.replace("_", " ")): value for key, value in properties.items() if value is not None}
        cells = {}
        for field, headings in OWN_COLUMNS.items():
            value = next((values[heading] for heading in headings if heading in values), "")
            cells[field] = "|".join(map(str, value)) if isinstance(value, list) else str(value)
        inside = geometry.representative_point()
        radius_km = max(_DEFAULT_RADIUS_KM, round(box_circle(geometry.bounds)[1], 2))
        yield where, cells, Point(inside.y, inside.x), radius_km


def _radius_km(cell: str, where: str) -> float | None:
    if not (number := cell.strip().lower().removesuffix("km").replace(",", ".")):
        return None
    try:
        if 0 <= (radius_km := float(number)) <= _LARGEST_RADIUS_KM:
            return radius_km
    except ValueError:
        pass
    raise PlacestreamError(f"{where}: the radius {cell!r} is not a distance of 0 to {_LARGEST_RADIUS_KM:g} km")
