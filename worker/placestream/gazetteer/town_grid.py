"""Finding the town nearest a point. Towns are sorted by the cell of a grid, row by row."""

from pathlib import Path

import numpy as np

from placestream.gazetteer import layout
from placestream.gazetteer.sphere import distances_km
from placestream.gazetteer.store import Store
from placestream.places import Kind, Point

_CELLS_PER_DEGREE = 10
_COLUMNS = 360 * _CELLS_PER_DEGREE
_RINGS = (1, 4, 12)  # cells each way; widened until a town is found


def write_town_grid(folder: Path) -> None:
    records = np.fromfile(folder / layout.RECORDS, layout.RECORD_DTYPE)
    ids = np.flatnonzero(records["kind"] == layout.KINDS.index(Kind.CITY))
    rows = (records["lat"][ids] / layout.PER_DEGREE + 90) * _CELLS_PER_DEGREE
    columns = (records["lon"][ids] / layout.PER_DEGREE + 180) * _CELLS_PER_DEGREE
    cells = rows.astype(np.uint32) * _COLUMNS + columns.astype(np.uint32) % _COLUMNS
    order = np.argsort(cells, kind="stable")
    np.stack([cells[order], ids[order]]).astype(np.uint32).tofile(folder / layout.TOWNS)


def nearest_town_id(store: Store, point: Point) -> int | None:
    cells, ids = store.towns
    row, column = int((point.lat + 90) * _CELLS_PER_DEGREE), int((point.lon + 180) * _CELLS_PER_DEGREE)
    for ring in _RINGS:
        west, east = column - ring, column + ring + 1
        spans = [(max(west + turn, 0), min(east + turn, _COLUMNS)) for turn in (-_COLUMNS, 0, _COLUMNS)]
        bounds = [
            (at * _COLUMNS + first, at * _COLUMNS + stop)
            for at in range(max(row - ring, 0), row + ring + 1)
            for first, stop in spans
            if first < stop
        ]
        found = np.concatenate([ids[first:stop] for first, stop in cells.searchsorted(np.array(bounds, np.uint32))])
        if len(found):
            towns = store.records[found]
            km = distances_km(point.lat, point.lon, towns["lat"] / layout.PER_DEGREE, towns["lon"] / layout.PER_DEGREE)
            return int(found[km.argmin()])
    return None
