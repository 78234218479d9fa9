"""`placestream locate`: the geoparser on files, with no Kafka."""

import gzip
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, cast

import click

from placestream.cli.options import with_settings
from placestream.errors import PlacestreamError
from placestream.files.source import STANDARD_INPUT
from placestream.settings.locate import LocateSettings

_FORMAT_OF_SUFFIX = {".geojson": "geojson", ".csv": "csv"}


@click.command("locate")
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--text", help="Show this one post with its places highlighted, instead of reading files.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, allow_dash=True, path_type=Path),
    default="-",
    help="The file to write, instead of standard output.",
)
@with_settings(LocateSettings)
def command(files: tuple[Path, ...], text: str | None, output: Path, settings: LocateSettings) -> None:
    """Locate the posts in FILES and print a record for each.

    A file is JSON Lines, a JSON array, CSV, TSV or one post's text a line, gzipped or not; - is standard input.
    A line that cannot be read is named on standard error, the rest go through, and the exit status is 1.
    """
    if text is not None and files:
        raise click.UsageError("give either FILES or --text, not both")
    if text is None and not files and sys.stdin.isatty():
        raise click.UsageError('give a file of posts, - for standard input, or --text "..."')
    inputs = () if text is not None else files or (STANDARD_INPUT,)
    if output != STANDARD_INPUT and any(_is_same_file(file, output) for file in (*inputs, *_own_files(settings))):
        raise click.UsageError(f"--output {output} is also an input, and writing it would destroy it")
    try:
        if text is not None:
            _locate_text(text, output, settings)
        elif not _locate_files(inputs, output, settings):
            sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _own_files(settings: LocateSettings) -> list[Path]:
    config = click.get_current_context().params["config"]
    return [Path(file) for file in (config, settings.places, settings.block_list, settings.area) if file]


def _is_same_file(file: Path, output: Path) -> bool:
    try:
        read = os.fstat(sys.stdin.fileno()) if file == STANDARD_INPUT else file.stat()
        return os.path.samestat(read, output.stat())
    except OSError:  # as when the output is new
        return False


def _locate_files(files: tuple[Path, ...], output: Path, settings: LocateSettings) -> bool:
    """Whether nothing was lost."""
    from placestream.files.locate import locate_files
    from placestream.geoparser import Geoparser

    geoparser = Geoparser(settings)
    with _opened(output, settings) as (stream, format_name):
        return not locate_files(files, geoparser, settings, format_name, stream)["lost"]


def _locate_text(text: str, output: Path, settings: LocateSettings) -> None:
    from placestream.files.show import show_post
    from placestream.geoparser import Geoparser
    from placestream.posts.export import export

    geoparser = Geoparser(settings)
    [located] = geoparser.locate([text])
    if settings.format == "auto" and output == STANDARD_INPUT:
        show_post(located)
    else:
        records = [located.to_record()] if geoparser.resolver.admits(located.location) else []
        with _opened(output, settings) as (stream, format_name):
            stream.writelines(export(records, format_name))


@contextmanager
def _opened(output: Path, settings: LocateSettings) -> Iterator[tuple[BinaryIO, str]]:
    """The stream to write and the format to write in."""
    from placestream.posts.export import FORMATS

    zipped = output.suffix.lower() == ".gz"
    by_suffix = _FORMAT_OF_SUFFIX.get(Path(output.stem if zipped else output).suffix.lower(), "jsonl")
    format_name = by_suffix if settings.format == "auto" else settings.format
    try:
        if output == STANDARD_INPUT:
            yield sys.stdout.buffer, format_name
            return
        with cast(BinaryIO, gzip.open(output, "wb")) if zipped else output.open("wb") as stream:
            stream.write(FORMATS[format_name].mark)
            yield stream, format_name
    except BrokenPipeError:
        raise  # the reader has seen enough, and click ends quietly
    except OSError as error:
        raise PlacestreamError(f"stopped before the output was complete: {error}") from None
