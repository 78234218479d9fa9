"""The word-entity-type dictionary, and equation 1 of the paper."""

import gzip
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from placestream.errors import PlacestreamError

MODEL_FILE = "word-types.tsv.gz"
_HEADER = "word-types 1\tlocation\tperson\torganisation"


class TypeMix(NamedTuple):
    """The probability of each entity type. What is missing from 1 belongs to words of no type."""

    location: float = 0.0
    person: float = 0.0
    organisation: float = 0.0

    @property
    def location_leads(self) -> bool:
        return self.location > max(self.person, self.organisation)

    def times(self, weight: float) -> TypeMix:
        return TypeMix(*(weight * share for share in self))

    def plus(self, other: TypeMix) -> TypeMix:
        return TypeMix(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))


class Alternative(NamedTuple):
    """A word that a model would put in a mask's place."""

    word: str
    score: float


class WordTypes:
    def __init__(self, priors: Mapping[str, TypeMix]) -> None:
        self._priors = priors
        self._likeliest = {word: mix.index(max(mix)) for word, mix in priors.items() if max(mix) > 1 - sum(mix)}

    def prior(self, word: str) -> TypeMix | None:
        return self._priors.get(word)

    def estimate(self, alternatives: Iterable[Alternative]) -> TypeMix:
        """Equation 1: each type's share of the alternatives' scores, a word counting for its likeliest type."""
        sums, total = [0.0] * len(TypeMix._fields), 0.0
        for word, score in alternatives:
            total += score
            if (likeliest := self._likeliest.get(word)) is not None:
                sums[likeliest] += score
        return TypeMix(*(part / total for part in sums)) if total else TypeMix()

    def save(self, path: Path) -> None:
        """A line a word, with whole percentages."""
        rows = ("\t".join([word, *(f"{100 * p:.0f}" for p in mix)]) for word, mix in sorted(self._priors.items()))
        path.write_bytes(gzip.compress("\n".join([_HEADER, *rows]).encode(), mtime=0))

    @classmethod
    def load(cls, path: Path) -> Self:
        header, *lines = gzip.decompress(path.read_bytes()).decode().split("\n")
        if header != _HEADER:
            raise PlacestreamError(f"{path} is of another release: make it again with `placestream train word-types`")
        rows = (line.split("\t") for line in lines)
        return cls({word: TypeMix(*(int(percent) / 100 for percent in mix)) for word, *mix in rows})
