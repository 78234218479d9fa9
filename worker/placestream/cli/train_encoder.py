"""`placestream train encoder`."""

from pathlib import Path

import click

from placestream.cli.train import data_option, gazetteer_option, out_option
from placestream.extras import require_torch


@click.command("encoder")
@data_option
@out_option
@gazetteer_option
@click.option("--posts", type=click.IntRange(1), default=900_000, show_default=True, help="How many to train on.")
@click.option("--heads", type=click.IntRange(1), default=6, show_default=True, help="Each adds 32 to the width.")
@click.option("--layers", type=click.IntRange(1), default=3, show_default=True)
def command(data: Path, out: Path, gazetteer: Path | None, posts: int, heads: int, layers: int) -> None:
    """Distil the English encoder from the labels that `train teacher` left in --out."""
    require_torch("Training")
    from placestream.gazetteer.index import open_gazetteer
    from placestream.training.english.distillation import Distiller, Recipe
    from placestream.training.english.teaching import LABELS_FOLDER, read_labels

    labelled = read_labels(out / LABELS_FOLDER)
    Distiller(labelled, open_gazetteer(gazetteer), data, out, Recipe(posts, heads, layers)).distil()
