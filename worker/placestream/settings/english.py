"""Settings of the English path, and of the models in general."""

from typing import Literal

from pydantic import DirectoryPath

from placestream.settings.base import Settings


class EnglishSettings(Settings):
    disambiguator: Literal["distilled", "masked-lm"] = "distilled"
    """How English candidates are settled: one pass of a small encoder, or the paper's masked language models."""

    device: Literal["auto", "cpu", "cuda"] = "auto"
    """Where the networks run. auto takes a CUDA GPU if there is one and the torch extra is installed."""

    models: DirectoryPath | None = None
    """A folder written by `placestream train`. Its files replace the shipped ones of the same name."""
