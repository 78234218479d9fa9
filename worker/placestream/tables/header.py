"""Finding a table's header, and with it the separator, by the headings that the caller expects."""

import csv
import functools
import itertools
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

Columns = Mapping[str, Sequence[str]]

_SEPARATORS = ",;\t|"
# Room for a title, notes on the export and empty rows above the header.
_SEARCHED_LINES = 50
# A title may happen to be one of the headings, such as "Posts". Two known headings are a header for certain.
CERTAIN_HEADINGS = 2
# Excel can pad a header out to 16,384 columns.
_MAX_HEADER_CHARS = 65_536
_SHOWN_CHARS = 200
_OF_A_TITLE = re.compile(r"[:\d]")
_UNIT = re.compile(r"\([^()]*\)|\[[^][]*]")


@dataclass(frozen=True, slots=True)
class Header:
    line: int
    separator: str
    padded: bool  # a space follows each separator
    headings: list[str]
    positions: dict[str, int]  # of the fields that were found
    repeated: str | None  # a wanted heading that stands over two columns


def find_header(lines: Iterable[str], columns: Columns, required: Sequence[str]) -> Header | None:
    """Reads no further than it must."""
    best, tables = None, set[tuple[str, int]]()
    named = all(len(columns[field]) == 1 for field in required)  # by a setting
    for number, line in enumerate(itertools.islice(lines, _SEARCHED_LINES), 1):
        for separator, headings in _splits(line):
            positions, repeated = _match(headings, columns)
            shape = separator, len(headings)
            # Under a row that looks like a header, a lone "Text" is a cell, as in a column of types.
            least = max(
                len(best.positions) + 1 if best else 1, CERTAIN_HEADINGS if shape in tables and not named else 1
            )
            if all(field in positions for field in required) and len(positions) >= least:
                padded = f"{separator} " in line
                best = Header(number, separator, padded, headings, positions, repeated)
            if len(headings) > 1 and (positions or (all(headings) and not _OF_A_TITLE.search(line))):
                tables.add(shape)
        if best and len(best.positions) >= CERTAIN_HEADINGS:
            break
    return best


def missing_header(lines: Iterable[str], columns: Columns, required: Sequence[str]) -> str:
    """Says which headings were looked for, and shows the line that comes nearest to having them."""
    rows = [row for line in itertools.islice(lines, _SEARCHED_LINES) if line.strip() for _, row in _splits(line)]
    if not rows:
        return "there is no header row"
    # A line that has them all was taken for a row of cells.
    rows = [row for row in rows if not _match(row, columns)[0].keys() >= set(required)] or rows
    nearest = max(rows, key=lambda row: (len(_match(row, columns)[0]), sum(map(bool, row)) > 1))
    found, _ = _match(nearest, columns)
    wanted = " or for ".join(f"{field} ({', '.join(columns[field])})" for field in required if field not in found)
    return f"no column for {wanted} among the headings {', '.join(nearest)[:_SHOWN_CHARS]!r}"


def _splits(line: str) -> Iterator[tuple[str, list[str]]]:
    if len(line) > _MAX_HEADER_CHARS:
        return
    for separator in [separator for separator in _SEPARATORS if separator in line] or _SEPARATORS[:1]:
        try:
            yield separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
        except csv.Error:
            continue


def _match(headings: Sequence[str], columns: Columns) -> tuple[dict[str, int], str | None]:
    written, keys = [heading.strip() for heading in headings], [_key(heading) for heading in headings]
    positions, repeated = {}, None
    for field, names in columns.items():
        for name in names:
            among, wanted = (written, name) if name in written else (keys, _key(name))
            if wanted and wanted in among:
                positions[field] = among.index(wanted)
                repeated = name if among.count(wanted) > 1 else repeated
                break
    return positions, repeated


@functools.lru_cache(maxsize=512)
def _key(heading: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", _UNIT.sub("", heading)).casefold()))
