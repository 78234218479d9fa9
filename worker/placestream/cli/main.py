"""The `placestream` command: finds the subcommand and turns the user's errors into one line."""

from typing import Any

import click

from placestream.cli.lazy_group import LazyGroup
from placestream.errors import PlacestreamError


class _Commands(LazyGroup):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PlacestreamError as error:
            raise click.ClickException(str(error)) from None


@click.group(
    cls=_Commands,
    names=("demo", "run", "locate", "map", "gazetteer", "evaluate", "replay", "train"),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
@click.version_option(package_name="placestream", prog_name="placestream")
def main() -> None:
    """Find the places that posts name and put them on the map."""
