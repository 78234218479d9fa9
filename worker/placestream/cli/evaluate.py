"""`placestream evaluate`: scores the geoparser on labelled posts."""

from pathlib import Path

import click
import ujson

from placestream.cli.options import with_settings
from placestream.settings.geoparser import GeoparserSettings


@click.command("evaluate")
@click.argument(
    "files", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)
)
@click.option("--errors", is_flag=True, help="List each post with an error, and what went wrong.")
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON. Errors then go to standard error.")
@with_settings(GeoparserSettings)
def command(files: tuple[Path, ...], errors: bool, as_json: bool, settings: GeoparserSettings) -> None:
    """Score extraction and resolution on the labelled posts in FILES: a row for each file, and their mean.

    A line of a file is {"text": ..., "places": [{"start": ..., "end": ..., "lat": ..., "lon": ...}]}. Offsets are
    code points, end exclusive; coordinates are optional.
    """
    from placestream.evaluation.report import as_text, evaluate, read_sets
    from placestream.geoparser import Geoparser

    posts_with_errors = 0

    def on_errors(paragraph: str) -> None:
        nonlocal posts_with_errors
        posts_with_errors += 1
        if errors:
            click.echo(paragraph + "\n", err=as_json)

    sets = read_sets(files, settings)
    rows = evaluate(sets, Geoparser(settings), on_errors)
    click.echo(ujson.dumps(rows, escape_forward_slashes=False) if as_json else as_text(rows))
    if posts_with_errors and not errors and not as_json:
        click.echo(f"\nPosts with errors: {posts_with_errors:,}. --errors lists them.", err=True)
