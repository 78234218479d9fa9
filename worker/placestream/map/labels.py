"""Names for the offline map, from the gazetteer."""

import heapq
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

import numpy as np

from placestream.gazetteer.entry import Entry
from placestream.map.query import Box
from placestream.places import Kind

# For each kind, the zoom levels at which it is named and the most names offered for one view. The page drops those
# that would overlap, in this order.
NAMED = {
    Kind.COUNTRY: (0, 5, 70),
    Kind.STATE: (5, 7, 25),
    Kind.CITY: (4, 22, 150),
    Kind.NEIGHBOURHOOD: (11, 22, 100),
}
# Holds the default gazetteer whole, and keeps the memory of a far larger one bounded.
MOST_NAMES = 300_000


class Labels:
    def __init__(self, entries: Iterable[Entry]) -> None:
        named = heapq.nlargest(MOST_NAMES, (e for e in entries if e.kind in NAMED), key=attrgetter("prominence"))
        self._names = np.array([entry.name for entry in named], dtype=np.dtypes.StringDType())
        self._lats = np.array([entry.lat for entry in named])
        self._lons = np.array([entry.lon for entry in named])
        self._is_kind = {kind: np.array([entry.kind is kind for entry in named], dtype=bool) for kind in NAMED}

    def within(self, box: Box, zoom: float) -> list[dict[str, Any]]:
        """The most prominent names of each kind."""
        inside = box.holds(self._lats, self._lons)
        return [
            {"name": self._names[i], "kind": kind.value, "lat": self._lats[i], "lon": box.unwrap(self._lons[i])}
            for kind, (first_zoom, last_zoom, most) in NAMED.items()
            if first_zoom <= zoom <= last_zoom
            for i in np.flatnonzero(inside & self._is_kind[kind])[:most]
        ]
