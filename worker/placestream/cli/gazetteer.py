"""`placestream gazetteer`: building a gazetteer and looking names up in one."""

from pathlib import Path

import click

from placestream.cli.options import with_settings
from placestream.errors import PlacestreamError
from placestream.settings.resolution import GazetteerSettings


@click.group()
def command() -> None:
    """Build a gazetteer, or look a name up in one."""


@command.command()
@click.argument("files", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--out",
    "-o",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder to make, for --gazetteer. A gazetteer already there is replaced once the new one is whole.",
)
def build(files: tuple[Path, ...], out: Path | None) -> None:
    """Add FILES to the default gazetteer.

    FILES are any mix of GeoNames dumps and alternate names, OSMNames files and OpenStreetMap .pbf extracts, as
    downloaded. A bad row is named and left out, and the exit status is then 1.

    With neither FILES nor --out, builds the default gazetteer afresh in the cache.
    """
    from placestream.gazetteer.cache import default_path
    from placestream.gazetteer.default.assemble import build_default
    from placestream.gazetteer.importers.extend import extend
    from placestream.gazetteer.progress import Steps

    default = default_path()
    if out is None or out.resolve() == default.resolve():
        if files:
            raise click.UsageError("Name a folder of your own for the new gazetteer with --out.")
        build_default(default, afresh=True)
        click.echo(default)
        return
    outcome = extend(files, out.resolve(), Steps())
    click.echo(f"Added {outcome.added:,} places ({outcome.repeated:,} more were known). Use it with --gazetteer {out}")
    if outcome.bad_rows:
        raise PlacestreamError(f"{outcome.bad_rows:,} bad row(s) were left out")


@command.command()
@click.argument("name", nargs=-1, required=True)
@click.option("--limit", type=click.IntRange(min=1), default=10, show_default=True, help="Entries to show at most.")
@click.option("--json", "as_json", is_flag=True, help="One JSON object a line.")
@with_settings(GazetteerSettings)
def search(name: tuple[str, ...], limit: int, as_json: bool, settings: GazetteerSettings) -> None:
    """List the places called NAME, likeliest first. The exit status is 1 if there are none."""
    import ujson

    from placestream.gazetteer.index import open_gazetteer
    from placestream.text.tokens import name_key

    gazetteer, wanted = open_gazetteer(settings.gazetteer), " ".join(name)
    key = name_key(wanted)
    entries = gazetteer.lookup(key)[:limit]
    if not entries:
        close = [correction.key for correction in gazetteer.speller.correct(key)[:3]]
        raise PlacestreamError(
            f"no place is called {wanted!r}" + (f". Close names: {', '.join(close)}" if close else "")
        )
    records = [entry._asdict() | {"form": entry.form.name.lower()} for entry in entries]
    if as_json:
        click.echo("\n".join(ujson.dumps(record, ensure_ascii=False) for record in records))
        return
    columns = ("name", "kind", "admin1", "country", "lat", "lon", "radius_km", "prominence", "form", "geonames_id")
    table = [columns, *(["" if record[key] is None else str(record[key]) for key in columns] for record in records)]
    widths = [max(map(len, cells)) for cells in zip(*table, strict=True)]
    for cells in table:
        click.echo("  ".join(map(str.ljust, cells, widths, strict=True)).rstrip())
    if more := gazetteer.count(key) - len(entries):
        click.echo(f"and {more:,} more")
