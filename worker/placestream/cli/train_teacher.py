"""`placestream train teacher`."""

from pathlib import Path

import click

from placestream.cli.train import data_option, gazetteer_option, out_option
from placestream.extras import require_torch


@click.command("teacher")
@data_option
@out_option
@gazetteer_option
@click.option("--base-model", default="FacebookAI/roberta-base", show_default=True, help="A BERT or RoBERTa encoder.")
def command(data: Path, out: Path, gazetteer: Path | None, base_model: str) -> None:
    """Fine-tune the English teacher and have it label the posts that `train encoder` learns from."""
    require_torch("Training")
    from placestream.gazetteer.index import open_gazetteer
    from placestream.training.english.teaching import teach

    teach(data, out, open_gazetteer(gazetteer), base_model)
