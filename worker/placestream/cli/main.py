"""The `placestream` command: finds the subcommand and turns the user's errors into one line."""

import importlib
from typing import Any

import click

from placestream.errors import PlacestreamError

# Each is the `command` of the module of its name, imported only when asked for so that start-up stays short.
COMMANDS = ("demo", "run", "locate", "map", "gazetteer", "evaluate", "replay", "train")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"placestream.cli.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except PlacestreamError as error:
            raise click.ClickException(str(error)) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120})
@click.version_option(package_name="placestream", prog_name="placestream")
def main() -> None:
    """Find the places that posts name and put them on the map."""
