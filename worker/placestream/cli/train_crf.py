"""`placestream train crf`: the lexicon and tagger of each word pack."""

import random
from pathlib import Path

import click

from placestream.cli.train import data_option, gazetteer_option, out_option
from placestream.extras import require_torch


@click.command("crf")
@data_option
@out_option
@gazetteer_option
@click.option(
    "--pack", "packs", type=click.Choice(["es", "en"]), multiple=True, help="Train this pack only. Without it, both."
)
def command(data: Path, out: Path, gazetteer: Path | None, packs: tuple[str, ...]) -> None:
    """Train the CRF path's lexicons and taggers."""
    require_torch("Training")
    from placestream.crf.evidence import Examiner
    from placestream.crf.lexicon import Lexicon
    from placestream.crf.pack import load_pack
    from placestream.crf.tagger import lexicon_name, model_name
    from placestream.gazetteer.index import open_gazetteer
    from placestream.training.crf import english, spanish
    from placestream.training.crf.fit import fit
    from placestream.training.crf.spanish_names import SpanishNames

    places = open_gazetteer(gazetteer)
    for lang in packs or ("es", "en"):
        lexicon, model, rng = out / lexicon_name(lang), out / model_name(lang), random.Random(0)
        if lang == "es":
            posts = spanish.disaster_posts(data) + spanish.hard_posts(data)
            spanish.make_spanish_lexicon(data, lexicon)
            examples = spanish.spanish_examples(posts, SpanishNames(places, data), data, rng)
        else:
            english.make_english_lexicon(data, lexicon)
            examples = english.english_examples(places, data, rng)
        fit(examples, Examiner(places, load_pack(lang), Lexicon(lexicon)), model)
        click.echo(f"Wrote {lexicon} and {model}, from {len(examples):,} examples")
