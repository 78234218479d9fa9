"""Reading the user's own places from a spreadsheet's CSV or from GeoJSON."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from placestream.errors import PlacestreamError
from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.gazetteer.sphere import KM_PER_MILE, distances_km
from placestream.places import Kind, Point
from placestream.resolve.coordinates import read_angle
from placestream.resolve.own_places import OwnPlaces
from placestream.resolve.words import OWN_COLUMNS, OWN_KINDS
from placestream.tables.row import filled
from placestream.tables.table import read_table
from placestream.text.tokens import name_key

_DEFAULT_RADIUS_KM = 0.1  # a building and its grounds
_KM_PER_UNIT = {"km": 1.0, "m": 0.001, "mi": KM_PER_MILE, "miles": KM_PER_MILE}
_DISTANCE = re.compile(r"(?P<number>\d{0,7}[.,]?\d{1,9}(?:e[-+]0?\d)?) ?(?P<unit>k?m|mi|miles)?")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_NUMBERED_ALIAS = re.compile(r"(?:alias|apodo)[ _]?\d+", re.IGNORECASE)
_ALIAS_SEPARATORS = re.compile(r"[|;\n]")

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
            radius_km=radius_km,
            prominence=0.0,
            country=town and town.country,
            admin1_code=town and town.admin1_code,
            admin1=town and town.admin1,
            admin2_code=town and town.admin2_code,
            geonames_id=None,
            form=Form.PRIMARY,
        )
        named += [(alias, entry) for alias in (name, *_aliases(cells.get("aliases", "")))]
    return OwnPlaces(named)


def _aliases(cell: str) -> list[str]:
    """Commas part them only where nothing else does: "Brown Center, Houston|GRB" is no claim to "Houston"."""
    parts = _ALIAS_SEPARATORS.split(cell) if _ALIAS_SEPARATORS.search(cell) else cell.split(",")
    return [alias for alias in parts if any(map(str.isalnum, filled(alias)))]


def _table_rows(path: Path) -> Iterator[tuple[str, _Cells, Point, float]]:
    for row in read_table(path, OWN_COLUMNS, required=("name", "lat", "lon")):
        where = f"{path}, line {row.line}"
        lat, lon = read_angle(row.angle("lat"), "NS"), read_angle(row.angle("lon"), "EWO")
        if lat is None or lon is None:
            axis, cell = ("latitude", row.get("lat")) if lat is None else ("longitude", row.get("lon"))
            raise PlacestreamError(f"{where}: the {axis} {f'{cell!r} is not in degrees' if cell else 'is missing'}")
        if abs(lat) > 90 or abs(lon) > 180:
            swapped = "; are the columns swapped?" if abs(lon) <= 90 and abs(lat) <= 180 else ""
            raise PlacestreamError(f"{where}: latitude {lat:g}, longitude {lon:g} is off the globe{swapped}")
        if not lat and not lon:
            raise PlacestreamError(f"{where}: latitude 0, longitude 0 is open sea; fill in the place's coordinates")
        radius_km = _radius_km(row.value("radius"), row.heading("radius"), where) or _DEFAULT_RADIUS_KM
        headed = zip(row.header.headings, row.all_cells, strict=False)
        numbered = [cell for heading, cell in headed if _NUMBERED_ALIAS.fullmatch(heading.strip())]
        aliases = [alias for cell in (row.get("aliases"), *numbered) for alias in _aliases(cell)]
        yield where, row.cells | {"aliases": _as_cell(aliases)}, Point(lat, lon), radius_km


def _geojson_rows(path: Path) -> Iterator[tuple[str, _Cells, Point, float]]:
    import shapely

    from placestream.resolve.geojson import read_features

    for where, geometry, properties in read_features(path):
        values = {name_key(key.replace("_", " ")): value for key, value in properties.items() if value is not None}
        used = {field: next(filter(values.__contains__, names), "") for field, names in OWN_COLUMNS.items()}
        cells = {field: _as_cell(values[heading]) for field, heading in used.items() if heading}
        inside = geometry.representative_point()
        radius_km = _radius_km(cells.get("radius", ""), used["radius"], where)
        lons, lats = shapely.get_coordinates(geometry).T
        extent_km = max(_DEFAULT_RADIUS_KM, round(float(distances_km(inside.y, inside.x, lats, lons).max()), 2))
        yield where, cells, Point(inside.y, inside.x), radius_km or extent_km


def _as_cell(value: object) -> str:
    return "".join(f"{item}\n" for item in value) if isinstance(value, list) else str(value)


def _radius_km(cell: str, heading: str, where: str) -> float | None:
    """The unit is the cell's own, or else the heading's."""
    if not cell.strip():
        return None
    found = _DISTANCE.fullmatch(cell.strip().lower())
    if not found:
        raise PlacestreamError(f"{where}: the radius {cell!r} is not a distance such as 0.5 km or 500 m")
    unit = found["unit"] or next((word for word in re.findall("[a-z]+", heading.lower()) if word in _KM_PER_UNIT), None)
    if not unit:
        raise PlacestreamError(f"{where}: is the radius {cell} in km or m? Head the column radius_km or radius_m")
    if unit == "m" and _THOUSANDS.fullmatch(found["number"]):
        raise PlacestreamError(
            f"{where}: the radius {cell} may have decimals or thousands; write it without a separator"
        )
    return round(float(found["number"].replace(",", ".")) * _KM_PER_UNIT[unit], 6)
