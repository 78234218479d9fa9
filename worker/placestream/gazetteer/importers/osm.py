"""The named things in an OpenStreetMap extract, each way or outline as one piece."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import osmium
import shapely

from placestream.errors import PlacestreamError
from placestream.gazetteer.importers.joining import Piece
from placestream.gazetteer.importers.sorts import OSM_SORTS, Sort, osm_sort
from placestream.gazetteer.scale import prominence_of, town_radius_km
from placestream.places import Kind

_KEYS = tuple(dict.fromkeys(code.partition("=")[0] for code in OSM_SORTS))
_USUAL_NAMES = ("name:en", "name:es")
_OTHER_NAMES = ("alt_name", "short_name", "official_name", "loc_name", "old_name")
_BRIDGE = Sort(Kind.BUILDING, 0.1, 1.8)
# "I 95", "GC-1", "Loop 610", "EX-A1", "N-VI". A bare number names nothing.
_ROAD_NUMBER = re.compile(r"[A-Za-z]{1,4}[ -]?[A-Z]?\d{1,4}[A-Za-z]?|N-[IV]{1,3}")


def read_pieces(path: Path, scratch: Path) -> Iterator[Piece]:
    """The places of the extract's nodes wait in a file under `scratch`, as a country has hundreds of millions."""
    nodes = scratch / "nodes"
    nodes.unlink(missing_ok=True)
    objects = (
        osmium.FileProcessor(osmium.io.File(str(path), "pbf"))
        .with_locations(f"sparse_file_array,{nodes}" if "," not in str(nodes) else "flex_mem")
        .with_areas(
            osmium.filter.KeyFilter("name"), osmium.filter.TagFilter(("type", "multipolygon"), ("type", "boundary"))
        )
        .with_filter(osmium.filter.KeyFilter("name", "ref", "bridge:name", "tunnel:name"))
        .with_filter(osmium.filter.KeyFilter(*_KEYS))
    )
    try:
        for thing in objects:
            yield from _pieces(thing)
    except RuntimeError as error:
        raise PlacestreamError(f"cannot read {path}: {error}") from error


def _pieces(thing: Any) -> Iterator[Piece]:
    if thing.is_relation() or (thing.is_area() and thing.from_way()):  # each also comes as an area or a way
        return
    tags = dict(thing.tags)
    shape = _shape(thing)
    if shape is None:
        return
    for key in ("bridge:name", "tunnel:name"):
        if key in tags:
            yield Piece(tags[key], _BRIDGE, [], [], shape, is_course=False)
    sort = next(filter(None, (osm_sort(key, tags[key]) for key in _KEYS if key in tags)), None)
    if sort is None:
        return
    is_course = thing.is_way() and (sort.kind is Kind.STREET or "waterway" in tags)
    if names := _listed(tags, "name"):
        usual, others = _listed(tags, *_USUAL_NAMES), _listed(tags, *_OTHER_NAMES)
        yield Piece(names[0], _peopled(sort, tags), names[1:] + usual, others, shape, is_course)
    if is_course and sort.kind is Kind.STREET:  # a numbered road runs through many names, and is a street of its own
        for road_number in filter(_ROAD_NUMBER.fullmatch, _listed(tags, "ref")):
            yield Piece(road_number, sort, [], [], shape, is_course)


def _listed(tags: Mapping[str, str], *keys: str) -> list[str]:
    return [name.strip() for key in keys if key in tags for name in re.split(";| / ", tags[key]) if name.strip()]


def _peopled(sort: Sort, tags: Mapping[str, str]) -> Sort:
    if sort.kind is Kind.CITY and re.fullmatch(r"[0-9]{1,9}", population := tags.get("population", "")):
        return Sort(sort.kind, town_radius_km(int(population)), prominence_of(int(population), 1))
    return sort


def _shape(thing: Any) -> bytes | None:
    """Nodes that lie outside the extract are left out."""
    lines = [[thing]] if thing.is_node() else [thing.nodes] if thing.is_way() else list(thing.outer_rings())
    parts = [[(node.lon, node.lat) for node in line if node.location.valid()] for line in lines]
    shapes = [shapely.linestrings(part) if len(part) > 1 else shapely.points(part[0]) for part in parts if part]
    if not shapes:
        return None
    wkb: bytes = shapely.to_wkb(shapes[0] if len(shapes) == 1 else shapely.geometrycollections(shapes))
    return wkb
