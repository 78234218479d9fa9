"""`placestream train frequencies`."""

from pathlib import Path

import click

from placestream.cli.train import out_option
from placestream.extras import require_torch


@click.command("frequencies")
@out_option
def command(out: Path) -> None:
    """Make the tables of word frequencies. Every other model depends on them, so --models does not replace them."""
    require_torch("Training")
    from placestream.text.frequency import LANGUAGES, frequencies_file
    from placestream.training.frequencies import write_frequencies

    for lang in LANGUAGES:
        write_frequencies(lang, out / frequencies_file(lang))
        click.echo(f"Wrote {out / frequencies_file(lang)}")
