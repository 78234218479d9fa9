"""CSV and TSV as people save them: any separator, a title above the header, empty rows, headings in any spelling."""

import csv
import io
import itertools
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from placestream.errors import PlacestreamError
from placestream.tables.header import Columns, Header, find_header, missing_header
from placestream.tables.row import Row
from placestream.user_files import read_user_file

# Where a row that runs over several lines is taken for one whose quote is never closed: ten times the longest text.
_MAX_ROW_CHARS = 1_000_000


class Table:
    """The rows under the header, read lazily.

    `columns` gives each field the headings that it may go by, best first. Case, accents, spaces, punctuation and a
    unit in brackets do not count. Raises PlacestreamError, which starts with `name`, if no header has the `required`.
    """

    def __init__(self, lines: Iterable[str], name: str, columns: Columns, required: Sequence[str]) -> None:
        searched, self._lines = itertools.tee(lines)
        header = find_header(searched, columns, required)
        if header is None:
            raise PlacestreamError(f"{name}: {missing_header(self._lines, columns, required)}")
        if header.repeated:
            raise PlacestreamError(f"{name}, line {header.line}: two columns are headed {header.repeated}; rename one")
        self.header: Header = header
        self._least_cells = max((header.positions[field] + 1 for field in required), default=0)
        self._unread: deque[str] = deque()

    def __iter__(self) -> Iterator[Row]:
        header = self.header
        deque(itertools.islice(self._lines, header.line), maxlen=0)
        line = header.line + 1
        while found := self._next_cells():
            cells, line_count = found
            # Exports that were joined end to end repeat the header.
            if any(cell.strip() for cell in cells) and cells != header.headings:
                yield self._row(line, cells)
            line += line_count

    def _next_cells(self) -> tuple[list[str], int] | None:
        """The next row and how many lines it took."""
        header, taken = self.header, list[str]()

        def feed() -> Iterator[str]:
            room = _MAX_ROW_CHARS
            while room > 0 and (line := self._unread.popleft() if self._unread else next(self._lines, "")):
                line = line.removeprefix("\ufeff")  # of a file that was joined on
                taken.append(line)
                # Of the lines that a stray quote swallowed only the last can open a longer row, so none is read thrice.
                room = 0 if self._unread else room - len(line)
                yield line

        reader = csv.reader(feed(), delimiter=header.separator, skipinitialspace=header.padded, strict=True)
        try:
            cells = next(reader, None)
        except csv.Error:
            pass
        else:
            if cells is None:
                return None
            if len(taken) == 1 or not all(map(self._is_whole_tsv_row, taken)):
                return cells, len(taken)
        # The quotation marks are part of the text, as in files written without quoting. They must not swallow rows.
        self._unread.extendleft(reversed(taken[1:]))
        return taken[0].rstrip("\r\n").split(header.separator), 1

    def _is_whole_tsv_row(self, line: str) -> bool:
        return self.header.separator == "\t" and line.count("\t") == len(self.header.headings) - 1

    def _row(self, line: int, cells: list[str]) -> Row:
        header, problem = self.header, None
        width = len(header.headings)
        if width == 1:
            cells = [header.separator.join(cells)]
        elif any(cell.strip() for cell in cells[width:]):
            problem = f"{len(cells)} cells under {width} headings: a cell that holds {header.separator!r} needs quotes"
        elif len(cells) < self._least_cells:
            problem = f"the row ends after {len(cells)} of its {width} cells"
        cells = cells + [""] * (width - len(cells))
        wanted = {field: cells[position] for field, position in header.positions.items()}
        return Row(line, wanted, cells, header, problem)


def read_table(path: Path, columns: Columns, required: Sequence[str]) -> list[Row]:
    """All the rows of a UTF-8 file. Raises PlacestreamError if it, or any row of it, cannot be read."""
    rows = list(Table(io.StringIO(read_user_file(path)), str(path), columns, required))
    for row in rows:
        if row.problem:
            raise PlacestreamError(f"{path}, line {row.line}: {row.problem}")
    return rows
