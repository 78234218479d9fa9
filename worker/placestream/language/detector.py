"""The fast language detector. Most posts are plain from their words; a small network weighs up the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import marisa_trie
import numpy as np

from placestream.errors import PlacestreamError
from placestream.language.evidence import EvidenceReader, Floats
from placestream.language.words import LANGUAGES, REST, WordTable, has_latin_letters

MODEL_FILE = "language.npz"
_FORMAT = 1


@dataclass(frozen=True, slots=True)
class Guesses:
    probabilities: Floats  # post, column
    rest: list[str | None]  # each post's likeliest language among those without a column
    has_words: list[bool]


@dataclass(frozen=True, slots=True)
class DetectorModel:
    """The word table, and one hidden layer that scores each language from its own features."""

    table: WordTable
    hidden: Floats  # unit, feature
    biases: Floats  # column, unit
    output: Floats  # unit

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path,
            format=_FORMAT,
            languages=LANGUAGES,
            keys=np.frombuffer(self.table.keys.tobytes(), dtype=np.uint8),
            fit=self.table.fit,
            hidden=self.hidden,
            biases=self.biases,
            output=self.output,
        )

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as stored:
            if stored["format"] != _FORMAT or tuple(stored["languages"]) != LANGUAGES:
                raise PlacestreamError(f"{path} is of another release: make it again with `placestream train router`")
            table = WordTable(marisa_trie.Trie().frombytes(stored["keys"].tobytes()), stored["fit"])
            return cls(table, stored["hidden"], stored["biases"], stored["output"])

    def probabilities(self, features: Floats) -> Floats:
        # einsum adds in a fixed order. A matrix product's rounding would vary with the size of the batch.
        units = np.maximum(np.einsum("pcf,uf->pcu", features, self.hidden) + self.biases, 0)
        scores = np.einsum("pcu,u->pc", units, self.output)
        odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds


class FastDetector:
    def __init__(self, model: DetectorModel) -> None:
        self._model = model
        self._reader = EvidenceReader(model.table)

    def guess(self, texts: Sequence[str]) -> Guesses:
        evidence = self._reader.read_words(texts)
        plain = evidence.plain_columns()
        probabilities = (plain[:, None] == np.arange(REST + 1)).astype(float)
        rest: list[str | None] = [None] * len(texts)
        if len(unsure := np.flatnonzero(plain < 0)):
            features, languages = self._reader.features([texts[i] for i in unsure.tolist()], evidence.of(unsure))
            probabilities[unsure] = self._model.probabilities(features)
            for i, lang in zip(unsure.tolist(), languages, strict=True):
                rest[i] = lang
                # The network has met too few posts in other scripts to be trusted with them.
                if lang and not texts[i].isascii() and not has_latin_letters(texts[i]):
                    probabilities[i] = np.arange(REST + 1) == REST
        return Guesses(probabilities, rest, (evidence.counts.sum(axis=(1, 2)) > 0).tolist())
