"""The named entity parser: a linear-chain CRF that types spans as toponym, street or building."""

import threading
from collections.abc import Iterable
from pathlib import Path

import pycrfsuite

from placestream.crf.features import GAP, Items
from placestream.crf.reading import Span
from placestream.errors import PlacestreamError
from placestream.places import Kind

OUTSIDE = "O"
# The labels of a span's first token and of the rest. Telling them apart keeps neighbouring places from fusing.
LABELS = {
    Kind.OTHER: ("B-toponym", "I-toponym"),
    Kind.STREET: ("B-street", "I-street"),
    Kind.BUILDING: ("B-building", "I-building"),
}
_KINDS = {label: kind for kind, labels in LABELS.items() for label in labels}
# Chosen by cross-validation: being on the tagger's best path is worth this much beside the span's probability.
_TRUST = 0.2
_FIRST = frozenset(first for first, _ in LABELS.values())


def model_name(lang: str) -> str:
    """The number is the version of the features, which a model must have been trained with."""
    return f"crf-{lang}.1.crfsuite"


def lexicon_name(lang: str) -> str:
    return f"crf-{lang}.lexicon"


class Tagger:
    """Safe to share between threads."""

    def __init__(self, path: Path) -> None:
        self._crf = pycrfsuite.Tagger()
        try:
            self._crf.open(str(path))
        except OSError, ValueError:
            raise PlacestreamError(f"{path} is missing or damaged: `placestream train crf` writes it") from None
        self._labels = frozenset(self._crf.labels())
        self._inner = [inner for _, inner in LABELS.values() if inner in self._labels]
        self._lock = threading.Lock()

    def tag(self, items: Items, others: Iterable[Span]) -> dict[Span, float]:
        """The tagger's own spans and the other parsers', each with the probability that it gives exactly that span."""
        if not items.positions:
            return {}
        item_of = {position: item for item, position in enumerate(items.positions)}
        with self._lock:
            spans = [*_spans(self._crf.tag(items.features), items.positions), *others]
            known: dict[tuple[int, int], float] = {}
            for first, stop, *_ in spans:
                if (first, stop) not in known:
                    known[first, stop] = self._probability(item_of[first], item_of[stop - 1] + 1)
        return {span: known[span.first, span.stop] for span in spans}

    def _probability(self, first: int, stop: int) -> float:
        """The weakest of the span's steps: it opens, it goes on, it ends. CRFsuite gives only marginals of items."""
        marginal = self._crf.marginal
        going_on = [sum([marginal(label, item) for label in self._inner]) for item in range(first, stop + 1)]
        opens = 1 - marginal(OUTSIDE, first) - going_on[0]
        return float(max(0.0, min(opens, *going_on[1:-1], 1 - going_on[-1])))


def _spans(labels: list[str], positions: list[int]) -> list[Span]:
    spans: list[Span] = []
    inside = False
    for label, position in zip(labels, positions, strict=True):
        going_on, inside = inside, label != OUTSIDE and position != GAP
        if not inside:
            continue
        if going_on and label not in _FIRST:
            spans[-1] = spans[-1]._replace(stop=position + 1)
        else:
            spans.append(Span(position, position + 1, _KINDS[label], "crf", _TRUST))
    return spans
