"""`placestream train router`."""

from pathlib import Path

import click

from placestream.cli.train import data_option, out_option
from placestream.extras import require_torch


@click.command("router")
@data_option
@out_option
def command(data: Path, out: Path) -> None:
    """Make the language detector's word table and fit its weights, on half of the labelled posts."""
    require_torch("Training")
    from placestream.language.detector import MODEL_FILE
    from placestream.training.router.examples import tuning_examples
    from placestream.training.router.fit import fit_detector

    examples = tuning_examples(data)
    fit_detector(examples).save(out / MODEL_FILE)
    click.echo(f"Fitted on {len(examples):,} posts. Wrote {out / MODEL_FILE}")
