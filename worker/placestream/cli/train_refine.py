"""`placestream train refine`."""

from pathlib import Path

import click

from placestream.cli.train import data_option, gazetteer_option, out_option
from placestream.extras import require_torch


@click.command("refine")
@data_option
@out_option
@gazetteer_option
@click.option("--posts", type=click.IntRange(1), default=350_000, show_default=True, help="How many to train on.")
def command(data: Path, out: Path, gazetteer: Path | None, posts: int) -> None:
    """Train the English encoder in --out, or else the shipped one, further on streets and buildings."""
    require_torch("Training")
    from placestream.gazetteer.index import open_gazetteer
    from placestream.training.english.refining import refine

    refine(open_gazetteer(gazetteer), data, out, posts)
