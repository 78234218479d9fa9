"""Training the encoder on the teacher's soft labels, with names swapped and letter case changed."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from placestream.gazetteer.entry import Form, NameHit
from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.backend import open_network
from placestream.gazpne.candidates import ClassifiedPost
from placestream.gazpne.classifier import NameClassifier, is_well_known
from placestream.gazpne.evidence import encoder_input
from placestream.gazpne.extractor import CLASSIFIER, ENCODER
from placestream.gazpne.labels import OUTSIDE
from placestream.gazpne.networks import Encoder
from placestream.places import Kind
from placestream.text.tokens import Tokens
from placestream.training.english.augment import Augmenter
from placestream.training.english.examples import NO_KIND, Example
from placestream.training.english.export import export
from placestream.training.english.loop import like_lengths, optimise, padded, tagging_loss, training_device
from placestream.training.english.name_pool import NamePool
from placestream.training.english.piece_vectors import PieceVectors
from placestream.training.english.teacher import HINT_WIDTH

_BATCH, _WEIGHT_DECAY = 96, 0.05
_HEAD_WIDTH = 32
_HINT_WEIGHT = 0.4
_PREPARED_AT_ONCE = 32 * _BATCH
_CALIBRATION_BATCHES = 12
_SWAPPED, _RECASED = 0.35, 0.15  # shares of the posts with a place, and of all posts
_FAMOUS = 5.5  # prominence


class _Phase(NamedTuple):
    posts: float  # as a share of the recipe's
    learning_rate: float
    templates: float  # filled-in templates for each real post
    famous_odds: float  # multiplies the teacher's odds that a famous place's name is a place


_LEARNING = _Phase(1.0, 2e-3, 0.07, 1.0)
# With the word vectors fixed and rounded. The corpora often leave the likes of "Florida couple" unmarked, and the
# teacher has caught their doubt, so it is overruled a little.
_SETTLING = _Phase(0.4, 7e-4, 0.12, 3.0)


@dataclass(frozen=True, slots=True)
class Recipe:
    posts: int  # seen in the first phase, counting repeats
    heads: int
    layers: int


class _Row(NamedTuple):
    inputs: NDArray[np.int32]
    tags: NDArray[np.float32]
    kinds: NDArray[np.int64]
    hints: NDArray[np.float16]  # zeros where the teacher did not read these very words


class Distiller:
    """Reads the classifier in `out` if there is one, or else the shipped one."""

    def __init__(
        self, labelled: Sequence[Example], gazetteer: Gazetteer, data: Path, out: Path, recipe: Recipe
    ) -> None:
        torch.manual_seed(0)
        self._labelled, self._out, self._recipe, self._rng = labelled, out, recipe, random.Random(0)
        self._classifier = NameClassifier(gazetteer, open_network(CLASSIFIER, out, "cpu"), out)
        self._augmenter = Augmenter(NamePool(gazetteer, data, self._rng), self._rng)

    def distil(self) -> None:
        width = _HEAD_WIDTH * self._recipe.heads
        encoder = Encoder(width, self._recipe.layers, self._recipe.heads, inner=2 * width)
        encoder.pieces = vectors = PieceVectors(width)
        self._train(encoder, _LEARNING, torch.nn.Linear(width, HINT_WIDTH))
        encoder.pieces = vectors.table()
        self.settle(encoder)

    def settle(self, encoder: Encoder) -> None:
        self._train(encoder, _SETTLING, None)
        batches = itertools.islice(self._batches(_SETTLING), _CALIBRATION_BATCHES)
        samples = [{"rows": padded([row.inputs for row in batch]).numpy()} for batch in batches]
        export(encoder, samples, self._out / ENCODER)

    def _train(self, encoder: Encoder, phase: _Phase, hint_head: torch.nn.Linear | None) -> None:
        device = training_device()
        trained = torch.nn.ModuleList([encoder, hint_head] if hint_head else [encoder]).to(device)

        def loss_of(batch: list[_Row]) -> Tensor:
            inputs, tags, kinds, hints = zip(*batch, strict=True)
            states = encoder.states(padded(inputs).to(device))
            loss = tagging_loss(encoder.head(states), padded(tags), padded(kinds, NO_KIND))
            if hint_head:
                wanted = padded(hints).to(device, torch.float32)
                errors = (hint_head(states) - wanted).square().mean(-1) * (wanted[..., 0] != 0)
                loss = loss + _HINT_WEIGHT * errors.sum() / len(batch)
            return loss

        matrices = [p for name, p in trained.named_parameters() if p.ndim > 1 and "bias" not in name]
        others = [p for name, p in trained.named_parameters() if p.ndim == 1 or "bias" in name]
        groups = [{"params": matrices, "weight_decay": _WEIGHT_DECAY}, {"params": others, "weight_decay": 0.0}]
        optimiser = torch.optim.AdamW(groups, phase.learning_rate, betas=(0.9, 0.98), fused=True)
        steps = max(1, round(phase.posts * self._recipe.posts / _BATCH))
        checkpoint = self._out / f"encoder-{'learning' if hint_head else 'settling'}.checkpoint"
        optimise(trained, optimiser, self._batches(phase), steps, loss_of, checkpoint)

    def _examples(self, phase: _Phase) -> Iterator[Example]:
        rng, augmenter = self._rng, self._augmenter
        while True:
            for example in rng.sample(self._labelled, len(self._labelled)):
                if rng.random() < phase.templates:
                    yield augmenter.recased(augmenter.from_template(), 2 * _RECASED)
                if any(mark.kind for mark in example.marks) and rng.random() < _SWAPPED:
                    example = augmenter.with_other_names(example)
                yield augmenter.recased(example, _RECASED)

    def _batches(self, phase: _Phase) -> Iterator[list[_Row]]:
        examples = self._examples(phase)
        while True:
            chunk = list(itertools.islice(examples, _PREPARED_AT_ONCE))
            classified = self._classifier.classify([example.text for example in chunk])
            inputs = np.split(encoder_input(classified), classified.table.bounds[1:-1])
            rows = [_row(*parts, phase) for parts in zip(chunk, classified.posts, inputs, strict=True) if len(parts[2])]
            yield from like_lengths(rows, lambda row: len(row.inputs), _BATCH, self._rng)


def _row(example: Example, post: ClassifiedPost, inputs: NDArray[np.int32], phase: _Phase) -> _Row:
    tags, kinds = example.targets(post.tokens)
    famous = {i for hit in post.hits if _is_famous(hit, post.tokens) for i in range(hit.first, hit.stop)}
    for i in famous:
        tags[i, OUTSIDE] /= phase.famous_odds
        tags[i] /= tags[i].sum()
    hints = example.hints
    if hints is None or len(hints) != len(inputs):
        hints = np.zeros((len(inputs), HINT_WIDTH), np.float16)
    return _Row(inputs, tags, kinds, hints)


def _is_famous(hit: NameHit, tokens: Tokens) -> bool:
    if hit.prominence < _FAMOUS:
        return False
    if hit.form == Form.PRIMARY:
        return is_well_known(" ".join(tokens.keys[hit.first : hit.stop]), hit.prominence)
    return hit.kind is Kind.COUNTRY and tokens.words[hit.first].isupper()
