"""`placestream train tagger`."""

from pathlib import Path

import click

from placestream.cli.train import data_option, out_option
from placestream.extras import require_torch


@click.command("tagger")
@data_option
@out_option
def command(data: Path, out: Path) -> None:
    """Train the English part-of-speech tagger."""
    require_torch("Training")
    from placestream.gazpne.classifier import TAGGER_FILE
    from placestream.training.english.tagger import train_tagger

    accuracy = train_tagger(data, out / TAGGER_FILE)
    click.echo(f"Wrote {out / TAGGER_FILE}. It tags {accuracy:.1%} of the held-out words right.")
