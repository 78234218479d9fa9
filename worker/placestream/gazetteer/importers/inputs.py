"""Telling what each of the user's files is, from its contents."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from placestream.errors import PlacestreamError
from placestream.gazetteer.importers import geonames, osmnames
from placestream.gazetteer.importers.tables import Table, reading, tables_in
from placestream.gazetteer.progress import Steps

_ROWS_LOOKED_AT = 20  # one bad row or a title at the top does not hide what a file is
_PBF_MARK, _PBF_MARK_WITHIN = b"OSMHeader", 32  # the type of a file's first block, and the bytes that hold it
# GeoNames' lists of codes, which users download beside the dumps. They hold no points.
_CODE_LISTS = ("admin1codes", "admin2codes", "admincode5", "countryinfo", "featurecodes", "timezones", "readme")


@dataclass(slots=True)
class Inputs:
    dumps: list[Table] = field(default_factory=list)
    alternates: list[Table] = field(default_factory=list)
    osmnames: list[tuple[Table, int, list[str]]] = field(default_factory=list)  # rows down to the header, its columns
    extracts: list[Path] = field(default_factory=list)


def sort_inputs(paths: Sequence[Path], steps: Steps) -> Inputs:
    """Raises at once for a file that is none of the kinds, before any time is spent on the others."""
    inputs = Inputs()
    for path in dict.fromkeys(paths):
        with reading(path), path.open("rb") as file:
            is_extract = _PBF_MARK in file.read(_PBF_MARK_WITHIN)
        if is_extract:
            inputs.extracts.append(path)
        elif path.name.lower().startswith(_CODE_LISTS):
            steps.say(f"{path} holds no places, and is not needed")
        else:
            for table in tables_in(path) or [Table(path)]:
                _sort_table(table, inputs)
    return inputs


def _sort_table(table: Table, inputs: Inputs) -> None:
    head = table.head(_ROWS_LOOKED_AT)
    for rows, cells in enumerate(head, 1):
        if set(columns := osmnames.columns_of(cells)) >= osmnames.NEEDED_COLUMNS:
            inputs.osmnames.append((table, rows, columns))
        elif len(cells) == geonames.DUMP_COLUMNS and cells[0].isdigit():
            inputs.dumps.append(table)
        elif len(cells) in geonames.ALTERNATE_COLUMNS and cells[0].isdigit() and cells[1].isdigit():
            inputs.alternates.append(table)
        else:
            continue
        return
    found = f"its first row has {len(head[0])} tab-separated column(s)" if head else "it is empty"
    raise PlacestreamError(
        f"{table} is not a GeoNames dump (19 columns), GeoNames alternate names (8 or 10), an OSMNames file (a header "
        f"with name, class, type, lon and lat) or an .osm.pbf extract: {found}. Tables are tab-separated UTF-8, as "
        "downloaded. For a list of your own places, use --places"
    )
