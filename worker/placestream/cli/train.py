"""`placestream train`: makes the files in models/. Also the options that its commands share."""

import logging
from pathlib import Path

import click

from placestream.cli.lazy_group import LazyGroup

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


def _made(ctx: click.Context, parameter: click.Parameter, folder: Path) -> Path:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise click.BadParameter(f"{folder} cannot be made: {error.strerror}") from None
    return folder


data_option = click.option(
    "--data", type=FOLDER, required=True, help="The data folder that docs/training.md describes."
)
out_option = click.option(
    "--out",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    required=True,
    callback=_made,
    help="The folder to write to. Pass it as --models to use the result.",
)
gazetteer_option = click.option("--gazetteer", type=FOLDER, help="A built gazetteer to use instead of the default.")


@click.group(
    "train",
    cls=LazyGroup,
    names=(
        "frequencies",
        "tagger",
        "classifier",
        "teacher",
        "encoder",
        "refine",
        "word-types",
        "crf",
        "router",
        "resolver",
    ),
    prefix="train_",
)
def command() -> None:
    """Train the models from labelled posts and gazetteer names."""
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    logging.getLogger("placestream").setLevel(logging.INFO)
