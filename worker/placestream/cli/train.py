"""`placestream train`: makes the files in models/."""

import importlib

import click

# Each is the `command` of the module `train_<name>`.
_MODELS = ("classifier", "teacher", "encoder", "tagger", "word-types", "crf", "router", "resolver")


@click.group("train")
def command() -> None:
    """Train the models from labelled posts and gazetteer names."""
