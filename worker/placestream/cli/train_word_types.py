"""`placestream train word-types`."""

from pathlib import Path

import click

from placestream.cli.train import out_option
from placestream.extras import require_torch
from placestream.settings.masked_lm import MaskedLmSettings

_DEFAULT_MODELS = [MaskedLmSettings.model_fields[name].default for name in ("intrinsic_model", "extrinsic_model")]


@click.command("word-types")
@out_option
@click.option(
    "--model",
    "models",
    multiple=True,
    default=_DEFAULT_MODELS,
    show_default=True,
    help="A masked language model whose vocabulary is to be typed. May be repeated.",
)
def command(out: Path, models: tuple[str, ...]) -> None:
    """Make the word-entity-type dictionary of `--disambiguator masked-lm`."""
    require_torch("Training")
    from placestream.gazpne.masked_lm.word_types import MODEL_FILE
    from placestream.training.word_types.neighbourhoods import build_word_types, read_seeds

    build_word_types(models, read_seeds()).save(out / MODEL_FILE)
    click.echo(f"Wrote {out / MODEL_FILE}")
