"""The window's stories as columns of numbers, so that a view of 50,000 takes milliseconds."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from placestream.map.story import Spot, Story

Column = NDArray[Any]

# Names stand as their hashes. `spot` is 0 for a post with no pin, and `arrival` for a row that is free.
_ROW = np.dtype(
    [(name, np.int64) for name in ("arrival", "reposts", "lang", "spot", "kind", "is_area")]
    + [(name, np.float64) for name in ("time", "confidence", "lat", "lon", "y", "radius_km")]
)


class Table:
    def __init__(self, size: int) -> None:
        self.rows = np.zeros(size, _ROW)
        self.stories = np.empty(size, object)
        self._free = list(reversed(range(size)))

    def put(self, story: Story) -> None:
        """Gives the story a row if it has none, and brings the row up to date."""
        if story.row is None:
            story.row = self._free.pop()
        spot = story.spot
        place = (hash(repr(spot)), hash(spot.kind), spot.is_area) if spot else (0, 0, 0)
        point = (spot.lat, spot.lon, spot.y, spot.radius_km) if spot else (0, 0, 0, 0)
        row = (story.arrival, story.reposts, hash(story.lang), *place, story.time, story.confidence, *point)
        self.rows[story.row], self.stories[story.row] = row, story

    def drop(self, story: Story) -> None:
        assert story.row is not None
        self.rows["arrival"][story.row], self.stories[story.row] = 0, None
        self._free.append(story.row)

    def everything(self) -> Selection:
        return Selection(self, np.flatnonzero(self.rows["arrival"]))


class Selection:
    """Some of the table's rows, good until the table next changes. Indexing it by a column's name gives the values."""

    def __init__(self, table: Table, rows: Column) -> None:
        self._table, self._rows = table, rows

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Story]:
        stories: list[Story] = self._table.stories[self._rows].tolist()
        return iter(stories)

    def __getitem__(self, name: str) -> Column:
        column: Column = self._table.rows[name][self._rows]
        return column

    def where(self, which: Column | slice) -> Selection:
        """`which` is a mask, or positions in the order wanted."""
        return Selection(self._table, self._rows[which])

    def spots(self) -> list[Spot]:
        return [story.spot for story in self if story.spot]

    def distinct(self, name: str) -> tuple[Selection, Column, Column]:
        """One row for each value of a column, how many rows have that value, and for each row which value it has."""
        _, group, counts = np.unique(self[name], return_inverse=True, return_counts=True)
        samples = np.empty(len(counts), np.intp)
        samples[group] = np.arange(len(self))
        return self.where(samples), counts, group
