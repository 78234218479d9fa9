"""Building a gazetteer of the default one and the user's files."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import partial
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from placestream.errors import PlacestreamError
from placestream.gazetteer.build import building, sole_builder
from placestream.gazetteer.importers import geonames, osm, osmnames
from placestream.gazetteer.importers.inputs import Inputs, sort_inputs
from placestream.gazetteer.importers.joining import joined_rows, store_pieces
from placestream.gazetteer.importers.merging import Merger
from placestream.gazetteer.importers.tables import BadRows
from placestream.gazetteer.index import Gazetteer, open_gazetteer
from placestream.gazetteer.progress import Steps
from placestream.gazetteer.row import Row
from placestream.gazetteer.variants import row_keys


class Outcome(NamedTuple):
    added: int
    repeated: int  # rows for places that were there already
    bad_rows: int


def extend(paths: Sequence[Path], folder: Path, steps: Steps, base: Gazetteer | None = None) -> Outcome:
    """Makes `folder` of `base`, or the default gazetteer, and the files. Bad rows are named and passed over."""
    inputs, bad = sort_inputs(paths, steps), BadRows(steps)
    base = base if base is not None else open_gazetteer()
    arguments = [str(path.resolve()) for path in paths]
    with sole_builder(folder, steps), building(folder, steps, arguments) as writer:
        merger = Merger(base, writer, remember=bool(inputs.extracts or inputs.osmnames))
        with TemporaryDirectory(dir=writer.folder) as scratch:  # on the user's disk, since /tmp may be memory
            try:
                _add_all(inputs, merger, Path(scratch), steps, bad)
            except sqlite3.OperationalError as error:
                raise PlacestreamError(f"cannot build the gazetteer in {folder}: {error}") from error
        outcome = Outcome(writer.entries - len(base), merger.repeated, bad.count)
        del merger  # its memory is better spent on indexing
    return outcome


def _add_all(inputs: Inputs, merger: Merger, scratch: Path, steps: Steps, bad: BadRows) -> None:
    """The richest source goes first, because of two rows for one place the first is kept."""

    def add(label: object, rows: Iterable[Row]) -> None:
        for row in steps.track(str(label), rows):
            merger.add(row)
        merger.end_source()

    with closing(sqlite3.connect(scratch / "scratch.sqlite")) as database:
        database.execute("PRAGMA journal_mode = OFF")
        names = (steps.track(str(table), table.parse(geonames.parse_alternate, bad)) for table in inputs.alternates)
        alternates = geonames.AlternateNames(database, chain.from_iterable(names))
        for entry in filter(None, map(merger.in_base, alternates.places())):
            row = Row(entry.name, entry.kind, entry.lat, entry.lon, geonames_id=entry.geonames_id, name_is_key=False)
            merger.give_names(entry, row_keys(alternates.add_to(row)))
        for table in inputs.dumps:
            add(table, map(alternates.add_to, table.parse(geonames.parse_place, bad)))
        if inputs.extracts:
            pieces = (steps.track(str(path), osm.read_pieces(path, scratch)) for path in inputs.extracts)
            store_pieces(chain.from_iterable(pieces), database)
            add("OpenStreetMap places, joined", joined_rows(database))
    for table, header_rows, columns in inputs.osmnames:
        add(table, table.parse(partial(osmnames.parse_place, columns), bad, header_rows))
