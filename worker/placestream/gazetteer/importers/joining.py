"""Joining the pieces of one name that lie together: OpenStreetMap cuts a street at every junction and bridge."""

import itertools
import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import shapely

from placestream.gazetteer.importers.sorts import Sort
from placestream.gazetteer.loose import loose_words, without_direction
from placestream.gazetteer.row import Row
from placestream.gazetteer.shapes import Plane
from placestream.places import Kind
from placestream.text.tokens import name_key

# The widest gap within one feature. A street goes on across a park and a stream through a culvert, while two
# branches of a shop may be a block apart.
_GAP_KM = {Kind.STREET: 1.2, Kind.NATURAL: 1.0, Kind.CITY: 3.0, Kind.NEIGHBOURHOOD: 1.0}
_OTHER_GAP_KM = 0.15
_SIMPLIFY_DEGREES = 0.00002  # two metres
_LEAST_RADIUS_KM = 0.05


class Piece(NamedTuple):
    name: str
    sort: Sort
    primaries: list[str]
    alternates: list[str]
    shape: bytes  # WKB in degrees
    is_course: bool  # a stretch of street or waterway, whose shape the gazetteer keeps


def store_pieces(pieces: Iterable[Piece], scratch: sqlite3.Connection) -> None:
    scratch.execute("CREATE TABLE pieces (family TEXT, facts TEXT, shape BLOB, is_course INTEGER)")
    stored = ((_family(piece), json.dumps(piece[:4]), piece.shape, piece.is_course) for piece in pieces)
    scratch.executemany("INSERT INTO pieces VALUES (?, ?, ?, ?)", stored)


def joined_rows(scratch: sqlite3.Connection) -> Iterator[Row]:
    """The stored pieces are sorted by name on disk, so only those of one name are ever in memory."""
    ordered = scratch.execute("SELECT DISTINCT * FROM pieces ORDER BY family")  # extracts may overlap
    for _, family in itertools.groupby(ordered, key=lambda columns: columns[0]):
        for together in _clusters([_restored(*columns[1:]) for columns in family]):
            yield from _rows(together)


def _words(piece: Piece) -> list[str]:
    return loose_words(name_key(piece.name))


def _family(piece: Piece) -> str:
    words = _words(piece)
    return " ".join([piece.sort.kind, *(without_direction(words) if piece.sort.kind is Kind.STREET else words)])


def _restored(facts: str, shape: bytes, is_course: int) -> Piece:
    name, (kind, radius_km, prominence), primaries, alternates = json.loads(facts)
    return Piece(name, Sort(Kind(kind), radius_km, prominence), primaries, alternates, shape, bool(is_course))


def _clusters(pieces: list[Piece]) -> Iterable[list[Piece]]:
    if len(pieces) == 1:
        return [pieces]
    shapes = shapely.from_wkb([piece.shape for piece in pieces])
    shapes = Plane(float(np.median(shapely.bounds(shapes)[:, 1]))).project(shapes)
    gap_km = _GAP_KM.get(pieces[0].sort.kind, _OTHER_GAP_KM)
    leaders = list(range(len(pieces)))

    def leader(at: int) -> int:
        while leaders[at] != at:
            leaders[at] = leaders[leaders[at]]
            at = leaders[at]
        return at

    tree = shapely.STRtree(shapes)
    for at, shape in enumerate(shapes):
        for other in tree.query(shape, "dwithin", gap_km).tolist():
            leaders[leader(other)] = leader(at)
    clusters = defaultdict(list)
    for at, piece in enumerate(pieces):
        clusters[leader(at)].append(piece)
    return clusters.values()


def _rows(pieces: list[Piece]) -> Iterator[Row]:
    """North and South Charles Street are a row each, and Charles Street is a third that takes in both."""
    parts = defaultdict(list)
    for piece in pieces:
        parts[tuple(_words(piece))].append(piece)
    if len(parts) == 1:
        yield _row(pieces)
        return
    whole = _row(pieces)
    plain = tuple(without_direction(_words(pieces[0])))
    whole.primaries = whole.alternates = ()
    if plain in parts:
        own = _row(parts.pop(plain))
        whole.name, whole.primaries, whole.alternates = own.name, own.primaries, own.alternates
    else:
        first, *rest = whole.name.split()
        whole.name = " ".join(rest if tuple(loose_words(name_key(" ".join(rest)))) == plain else [first, *rest[:-1]])
    yield whole
    yield from map(_row, parts.values())


def _row(pieces: list[Piece]) -> Row:
    name = Counter(piece.name for piece in pieces).most_common(1)[0][0]
    sort = max((piece.sort for piece in pieces), key=lambda sort: sort.prominence)
    shape = shapely.geometrycollections(shapely.from_wkb([piece.shape for piece in pieces]))
    plane = Plane(shape.bounds[1])
    flat = plane.project(shape)
    is_course = any(piece.is_course for piece in pieces)
    centre = shapely.minimum_bounding_circle(flat).centroid if flat.length else flat.centroid
    if is_course:  # the centre of a bent street is not on it
        centre = shapely.get_point(shapely.shortest_line(flat, centre), 0)
    reach_km = float(np.hypot(*(shapely.get_coordinates(flat) - shapely.get_coordinates(centre)).T).max())
    point = plane.point(centre)
    return Row(
        name,
        sort.kind,
        point.lat,
        point.lon,
        max(reach_km, _LEAST_RADIUS_KM if flat.length else sort.radius_km),
        sort.prominence,
        primaries=sorted({other for piece in pieces for other in (piece.name, *piece.primaries)} - {name}),
        alternates=sorted({other for piece in pieces for other in piece.alternates}),
        shape=_course(pieces) if is_course else b"",
    )


def _course(pieces: list[Piece]) -> bytes:
    shapes = shapely.from_wkb([piece.shape for piece in pieces if piece.is_course])
    lines = shapely.multilinestrings(shapes[shapely.length(shapes) > 0])
    course = shapely.simplify(shapely.line_merge(lines), _SIMPLIFY_DEGREES)
    return b"" if course.is_empty else bytes(shapely.to_wkb(course))
