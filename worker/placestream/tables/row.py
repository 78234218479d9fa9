"""A row of a table, and what its headings say about its cells."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from placestream.tables.header import Header

# How databases, R and pandas write an empty cell.
_NO_VALUE = frozenset({"", "na", "n/a", "nan", "null", "none", "\\n", "-"})
_SOUTH_OR_WEST = re.compile(r"[(\[]°? ?(?:[swo]|south|sur|west|oeste)[)\]]", re.IGNORECASE)
_UNSIGNED = re.compile(r"\d[^a-z]*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Row:
    line: int  # where it starts in the file, from 1
    cells: dict[str, str]  # by the caller's field name, as written; only the columns that the table has
    all_cells: Sequence[str]
    header: Header
    problem: str | None = None  # why the cells cannot be trusted

    def get(self, field: str) -> str:
        """The cell without padding; "" if the table has no such column."""
        return self.cells.get(field, "").strip()

    def heading(self, field: str) -> str:
        """The column's heading as written, with any unit; "" if the table has no such column."""
        return self.header.headings[self.header.positions[field]] if field in self.cells else ""

    def value(self, field: str) -> str:
        """As `get`, and "" for a word that stands for an empty cell."""
        return filled(self.get(field))

    def angle(self, field: str) -> str:
        """As `value`, with the minus sign that a heading such as "Longitude (W)" stands for."""
        cell = self.value(field)
        return f"-{cell}" if _SOUTH_OR_WEST.search(self.heading(field)) and _UNSIGNED.fullmatch(cell) else cell


def filled(cell: str) -> str:
    return "" if cell.strip().lower() in _NO_VALUE else cell
