"""`placestream train classifier`."""

from pathlib import Path

import click

from placestream.cli.train import FOLDER, gazetteer_option, out_option
from placestream.extras import require_torch


@click.command("classifier")
@gazetteer_option
@click.option("--data", type=FOLDER, help="A data folder whose gazetteer/names/ adds to the gazetteer's names.")
@out_option
@click.option("--examples", type=click.IntRange(1), default=8_000_000, show_default=True, help="How many to train on.")
def command(gazetteer: Path | None, data: Path | None, out: Path, examples: int) -> None:
    """Train the English name classifier on a gazetteer's names. It needs no labelled posts."""
    require_torch("Training")
    from placestream.gazetteer.index import open_gazetteer
    from placestream.training.english.classifier import train_classifier

    score = train_classifier(open_gazetteer(gazetteer), data, out, examples)
    click.echo(f"On {score.names:,} unseen names: precision {score.precision:.3f}, recall {score.recall:.3f}")
