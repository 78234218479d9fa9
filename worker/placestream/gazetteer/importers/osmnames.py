"""OSMNames files. Their columns have changed over the years, so each is read by its header."""

import math

from placestream.gazetteer.alternates import useful_alternates
from placestream.gazetteer.importers.sorts import Sort, osm_sort
from placestream.gazetteer.importers.tables import number
from placestream.gazetteer.row import Row
from placestream.gazetteer.sphere import KM_PER_DEGREE
from placestream.places import Kind

NEEDED_COLUMNS = frozenset({"name", "class", "type", "lon", "lat"})

# A boundary's place_rank is twice its admin_level. Each sort goes up to the rank beside it. Countries are left out.
_BOUNDARIES = (
    (5, None),
    (9, Sort(Kind.STATE, 80, 3.5)),
    (13, Sort(Kind.COUNTY, 25, 3)),
    (17, Sort(Kind.CITY, 3, 2.4)),
    (math.inf, Sort(Kind.NEIGHBOURHOOD, 1, 2)),
)
_TOWN_RANK = "16"
_PLAIN_STREET = Sort(Kind.STREET, 0.3, 1.4)
_UNKNOWN = Sort(Kind.OTHER, 0.5, 1)
_ALL_IN_DEFAULT = ("continent", "country", "state")
_STREET_CLASSES = ("street", "track", "path", "service", "motorway", "main", "minor")  # "highway" in later files
_RANK_COLUMNS = 2  # place_rank and importance
_BOX = ("west", "south", "east", "north")


def columns_of(header: list[str]) -> list[str]:
    return ["_".join(cell.strip('"').lower().split()) for cell in header]


def parse_place(columns: list[str], cells: list[str]) -> Row | None:
    fields = {column: cell.strip('" ') for column, cell in zip(columns, cells, strict=False)}
    if not fields.get("name"):  # the files list nameless boundaries too
        return None
    if len(cells) != len(columns):
        # Old files leave out a rank that is empty, which shifts the rest. What comes before it is still sound.
        leading = columns[: len(NEEDED_COLUMNS)]
        if set(leading) != NEEDED_COLUMNS or not len(columns) - _RANK_COLUMNS <= len(cells) < len(columns):
            raise ValueError(f"{len(cells)} columns, where the header has {len(columns)}")
        fields = {column: fields.get(column, "") for column in leading}
    lat, lon = number(fields["lat"], "latitude", -90, 90), number(fields["lon"], "longitude", -180, 180)
    sort = _sort(fields)
    if sort is None:
        return None
    name, *others = fields["name"].split(" / ")
    return Row(
        name,
        sort.kind,
        lat,
        lon,
        _radius_km(fields, lat) or sort.radius_km,
        sort.prominence,
        fields.get("country_code", "").upper() or None,
        primaries=others,
        alternates=useful_alternates(name, fields.get("alternative_names", "").split(",")),
    )


def _sort(fields: dict[str, str]) -> Sort | None:
    group, first_type = fields["class"].lower(), fields["type"].lower().split(",")[0]
    if group == "boundary":
        rank = number(fields.get("place_rank") or _TOWN_RANK, "place_rank", 0, 100)
        return next(sort for last, sort in _BOUNDARIES if rank <= last)
    if group in (*_STREET_CLASSES, "highway"):
        return osm_sort("highway", first_type) or _PLAIN_STREET
    if group == "multiple":  # merged from things of several classes
        return osm_sort("place", first_type) or osm_sort("highway", first_type) or _UNKNOWN
    return None if first_type in _ALL_IN_DEFAULT else osm_sort(group, first_type) or _UNKNOWN


def _radius_km(fields: dict[str, str], lat: float) -> float:
    """0 for a point, and for a box that is missing or goes round the world."""
    if not all(fields.get(side) for side in _BOX):
        return 0
    west, south, east, north = (number(fields[side], f"{side} edge", -360, 360) for side in _BOX)
    if abs(east - west) > 180:
        return 0
    return round(math.hypot((east - west) * math.cos(math.radians(lat)), north - south) * KM_PER_DEGREE / 2, 2)
