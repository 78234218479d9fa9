"""Cutting a JSON array, or indented documents one after another, into records, in constant memory.

Only brackets and strings are followed here. The reader parses each record, so a bad one costs no others.
"""

import re
from collections.abc import Iterator
from typing import TextIO

_READ_CHARS = 64 * 1024
# A string ends with its line, as JSON demands, so that one unpaired quotation mark does not upset the rest.
_STRING = r'"(?:[^"\\\n]++|\\.)*+(?:"|\\?(?=\n))'
_UP_TO_BRACKET = re.compile(rf'(?:[^"\[\]{{}}]++|{_STRING})*+([\[\]{{}}])')
_SCALAR = re.compile(rf'{_STRING}|[^",\[\]{{\n][^",\[\]{{\n]*+(?=[",\[\]{{\n])')
# An X archive's tweets.js is an array with this before it.
ARCHIVE_START = r"window\.YTD\.[\w.]+ ="
# The commas and brackets of the arrays around the records.
_BETWEEN_RECORDS = re.compile(rf"(?:[\s,\[\]\ufeff]++|{ARCHIVE_START})*+")


class BrokenDocument(Exception):
    """The end of a record, or of the array, cannot be found, so nothing after it can be read."""

    def __init__(self, line: int, cause: str) -> None:
        super().__init__(cause)
        self.line = line


def split_documents(text: TextIO, limit: int) -> Iterator[tuple[int, str]]:
    """Each record's first line number and JSON. `limit` is the most characters that one may have."""
    buffer, start, line, open_arrays, ended = "", 0, 1, 0, False
    while True:
        gap = _BETWEEN_RECORDS.match(buffer, start)
        assert gap is not None
        line += gap[0].count("\n")
        open_arrays += gap[0].count("[") - gap[0].count("]")
        start = gap.end()
        if (end := _record_end(buffer, start)) is not None:
            yield line, buffer[start:end]
            line += buffer.count("\n", start, end)
            start = end
        elif ended:
            break
        elif len(buffer) - start > limit:
            raise BrokenDocument(line, f"the record is over {limit:,} bytes (--max-record-bytes) or is never closed")
        else:
            # Doubling keeps the rescans of a long record linear in all.
            more = text.read(max(_READ_CHARS, len(buffer) - start))
            buffer, start, ended = buffer[start:] + (more or "\n"), 0, not more
    if start < len(buffer):
        raise BrokenDocument(line, "the record is never closed")
    if open_arrays > 0:
        raise BrokenDocument(line - 1, "the file ends before the array is closed")


def _record_end(buffer: str, start: int) -> int | None:
    if not buffer.startswith("{", start):
        scalar = _SCALAR.match(buffer, start)
        return scalar.end() if scalar else None
    depth = 0
    while found := _UP_TO_BRACKET.match(buffer, start):
        depth += 1 if found[1] in "[{" else -1
        start = found.end()
        if depth == 0:
            return start
    return None
