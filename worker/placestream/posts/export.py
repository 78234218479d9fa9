"""Located records as JSON Lines, GeoJSON or CSV."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from placestream.posts.located import to_json

Record = dict[str, Any]

_POST_COLUMNS = ("id", "created_at", "repost_of", "lang", "text")
_LOCATION_COLUMNS = ("name", "kind", "admin1", "country", "radius_km", "confidence", "source")
CSV_COLUMNS = (*_POST_COLUMNS, "place_names", *_LOCATION_COLUMNS, "lat", "lon")

# Where a spreadsheet could start a formula: at the start of a cell, and, because one set to another separator
# ignores the quotes, after a semicolon, tab or line break. There "@name" and "- item" are left unless they could
# call something.
_FORMULA_START = re.compile(
    r"\A(?=[\t\r\n]|\s*+[-=+@－＝＋＠])|(?<=[;\t\r\n])(?=[ \"]*+(?:=|[-+@][^;\t\r\n(|]*+[(|]))",
)


def to_feature(record: Record) -> Record:
    """A GeoJSON feature at the post's location, with no geometry if it has none."""
    location = record.get("location")
    point = location and {"type": "Point", "coordinates": [location["point"]["lon"], location["point"]["lat"]]}
    rest = {key: value for key, value in record.items() if key != "location"}
    return {"type": "Feature", "geometry": point, "properties": _flat(record) | rest}


def to_csv_row(record: Record, columns: Sequence[str] = CSV_COLUMNS) -> bytes:
    """One row with its line end. An apostrophe keeps text from running as a formula."""
    cells = record | _flat(record) | (record.get("location") or {}).get("point", {})
    return _csv_line(cells.get(column) for column in columns)


def _flat(record: Record) -> Record:
    location = record.get("location") or {}
    return (
        {column: record.get(column) for column in _POST_COLUMNS}
        | {"place_names": " | ".join(place["text"] for place in record["places"])}
        | {column: location.get(column) for column in _LOCATION_COLUMNS}
    )


def _csv_line(cells: Iterable[Any]) -> bytes:
    line = io.StringIO()
    csv.writer(line).writerow(
        _FORMULA_START.sub("'", cell.replace("\0", "\ufffd")) if isinstance(cell, str) else cell for cell in cells
    )
    return line.getvalue().encode()


@dataclass(frozen=True, slots=True)
class Format:
    """A file is `head`, then the encoded records with `between` them, then `tail`."""

    encode: Callable[[Record], bytes]
    head: bytes = b""
    between: bytes = b""
    tail: bytes = b""
    mark: bytes = b""  # before the head in a saved file, but not in a pipe


FORMATS = {
    "jsonl": Format(lambda record: to_json(record) + b"\n"),
    "geojson": Format(
        lambda record: to_json(to_feature(record)), b'{"type":"FeatureCollection","features":[\n', b",\n", b"\n]}\n"
    ),
    "csv": Format(to_csv_row, _csv_line(CSV_COLUMNS), mark=codecs.BOM_UTF8),  # without it Excel garbles accents
}


def export(records: Iterable[Record], format_name: str, extra: Sequence[str] = ()) -> Iterator[bytes]:
    """The pieces of one file in a format of FORMATS. `extra` are keys added to the records, which CSV must be told."""
    chosen = FORMATS[format_name]
    if format_name == "csv":
        columns = (*CSV_COLUMNS, *extra)
        chosen = Format(partial(to_csv_row, columns=columns), _csv_line(columns))
    yield chosen.head
    for number, record in enumerate(records):
        yield (chosen.between if number else b"") + chosen.encode(record)
    yield chosen.tail
