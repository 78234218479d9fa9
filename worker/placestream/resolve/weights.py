"""The scale on which evidence is summed: natural logarithms of odds."""

import math
from collections.abc import Mapping
from pathlib import Path

import ujson

from placestream.errors import PlacestreamError
from placestream.models import SHIPPED, model_file

WEIGHTS_FILE = "resolver.json"
_FORMAT = 1

# The name of each piece of evidence, and how much of it there is. Most pieces are there or not: 1.0.
Evidence = Mapping[str, float]


class Weights(dict[str, float]):
    """What one unit of each piece of evidence is worth. A piece that the file does not know is worth nothing."""

    def __missing__(self, name: str) -> float:
        return 0.0

    def total(self, evidence: Evidence) -> float:
        total = 0.0
        for name, amount in evidence.items():
            total += self[name] * amount
        return total

    def save(self, path: Path) -> None:
        rounded = {name: round(weight, 3) for name, weight in self.items()}
        path.write_text(ujson.dumps({"format": _FORMAT, "weights": rounded}, indent=1) + "\n", encoding="utf-8")

    @classmethod
    def load(cls, path: Path) -> Weights:
        try:
            stored = ujson.loads(path.read_bytes())
            if stored["format"] != _FORMAT:
                raise ValueError(f"it has format {stored['format']} and this release reads format {_FORMAT}")
            return cls({name: float(weight) for name, weight in stored["weights"].items()})
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise PlacestreamError(
                f"cannot read the resolver's weights in {path} ({error}): `placestream train resolver` makes them"
            ) from None


def weights_in(own_models: Path | None) -> Weights:
    """The user's weights, if any. Evidence that is newer than their file keeps its shipped weight."""
    return Weights(Weights.load(SHIPPED / WEIGHTS_FILE) | Weights.load(model_file(WEIGHTS_FILE, own_models)))


def log_shares(scores: list[float]) -> list[float]:
    """The logarithm of each option's probability."""
    top = max(scores)
    whole = top + math.log(sum([math.exp(score - top) for score in scores]))
    return [score - whole for score in scores]
