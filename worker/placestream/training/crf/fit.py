"""Fitting the CRF to labelled examples."""

from collections.abc import Iterable
from pathlib import Path

import pycrfsuite

from placestream.crf.evidence import Evidence, Examiner
from placestream.crf.features import GAP
from placestream.crf.tagger import LABELS, OUTSIDE
from placestream.places import Kind
from placestream.text.tokens import HASH
from placestream.training.english.examples import Example, Mark

# Chosen by cross-validation. The L1 term drops most features, which keeps the model small and tagging quick.
_SETTINGS = {"c1": 0.1, "c2": 2.0, "max_iterations": 80, "feature.possible_transitions": True, "feature.minfreq": 2}


def fit(examples: Iterable[Example], examiner: Examiner, path: Path) -> None:
    trainer = pycrfsuite.Trainer("lbfgs", _SETTINGS, verbose=False)
    for example in examples:
        evidence = examiner.examine(example.text)
        labels = _labels(evidence, example.marks)
        # CRFsuite has no partial labels, so tokens in doubt are left out. They remain in their neighbours' features.
        kept = [
            (features, label)
            for position, features in zip(*evidence.items, strict=True)
            if (label := OUTSIDE if position == GAP else labels.get(position, OUTSIDE))
        ]
        if kept:
            trainer.append(*zip(*kept, strict=True))
    unfinished = path.with_suffix(".part")  # so that a worker starting meanwhile does not read half a model
    trainer.train(str(unfinished))
    unfinished.replace(path)


def _labels(evidence: Evidence, marks: Iterable[Mark]) -> dict[int, str | None]:
    """For the tokens in marks. None where the mark is in doubt, or is one that the tagger could not give."""
    tokens, taggable = evidence.post.tokens, set(evidence.items.positions)
    labels: dict[int, str | None] = {}
    for mark in marks:
        if mark.place == 0:
            continue
        inside = [at for at, start in enumerate(tokens.starts) if start < mark.end and tokens.ends[at] > mark.start]
        inside = [at for at in inside if tokens.keys[at] != HASH]
        while inside and tokens.words[inside[-1]] == ".":
            inside.pop()
        aligned = inside and tokens.starts[inside[0]] == mark.start and tokens.ends[inside[-1]] <= mark.end
        if mark.place is None or not aligned or not taggable.issuperset(inside):
            labels |= dict.fromkeys(inside)
        else:
            first, rest = LABELS.get(mark.kind or _kind(evidence, inside), LABELS[Kind.OTHER])
            labels |= dict.fromkeys(inside, rest) | {inside[0]: first}
    return labels


def _kind(evidence: Evidence, inside: list[int]) -> Kind:
    """For a corpus that does not type its places, the kind that a rule gives the same span."""
    extent = inside[0], inside[-1] + 1
    return next((span.kind for span in reversed(evidence.spans) if (span.first, span.stop) == extent), Kind.OTHER)
