"""Training the encoder on the teacher's soft labels, with names swapped and letter case changed."""

import itertools
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.backend import open_network
from placestream.gazpne.classifier import NameClassifier
from placestream.gazpne.evidence import encoder_input
from placestream.gazpne.extractor import CLASSIFIER, ENCODER
from placestream.gazpne.networks import Encoder
from placestream.gazpne.vocabulary import PIECES
from placestream.text.tokens import Tokens
from placestream.training.english.augment import Augmenter
from placestream.training.english.examples import NO_KIND, Example
from placestream.training.english.export import Inputs, export
from placestream.training.english.loop import like_lengths, optimise, padded, tagging_loss, training_device
from placestream.training.english.name_pool import NamePool
from placestream.training.english.piece_vectors import PieceVectors
from placestream.training.english.teacher import HINT_WIDTH

_BATCH, _LEARNING_RATE, _WEIGHT_DECAY = 96, 2e-3, 0.05
_HEAD_WIDTH = 32
_HINT_WEIGHT = 0.4
_PREPARED_AT_ONCE = 32 * _BATCH
_CALIBRATION_BATCHES = 12
# Shares of the posts: with other places, with other people and bodies, in another letter case.
_SWAPPED, _PEOPLE_SWAPPED, _RECASED = 0.35, 0.3, 0.15
_TEMPLATES = 0.55  # filled-in templates for each real post
# This share of the words is hidden, so that no label rests on a single word.
_HIDDEN, _HIDDEN_PIECES = 0.05, (103, 0, 0)  # BERT's [MASK]


@dataclass(frozen=True, slots=True)
class Recipe:
    posts: int  # seen in training, counting repeats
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
        encoder.pieces = PieceVectors(width)
        self._train(encoder, torch.nn.Linear(width, HINT_WIDTH))
        export(encoder, self._samples(), self._out / ENCODER)

    def _samples(self) -> list[Inputs]:
        """Typical batches as onnxruntime gets them, without padding."""
        by_length = defaultdict(list)
        for batch in itertools.islice(self._batches(), _CALIBRATION_BATCHES):
            for row in batch:
                by_length[len(row.inputs)].append(row.inputs)
        return [{"rows": np.stack(rows)} for rows in by_length.values()]

    def _train(self, encoder: Encoder, hint_head: torch.nn.Linear) -> None:
        device = training_device()
        trained = torch.nn.ModuleList([encoder, hint_head]).to(device)

        def loss_of(batch: list[_Row]) -> Tensor:
            inputs, tags, kinds, hints = zip(*batch, strict=True)
            states = encoder.states(_partly_hidden(padded(inputs)).to(device))
            wanted = padded(hints).to(device, torch.float32)
            errors: Tensor = (hint_head(states) - wanted).square().mean(-1) * (wanted[..., 0] != 0)
            loss = tagging_loss(encoder.head(states), padded(tags), padded(kinds, NO_KIND))
            return loss + _HINT_WEIGHT * errors.sum() / len(batch)

        matrices = [p for name, p in trained.named_parameters() if p.ndim > 1 and "bias" not in name]
        others = [p for name, p in trained.named_parameters() if p.ndim == 1 or "bias" in name]
        groups = [{"params": matrices, "weight_decay": _WEIGHT_DECAY}, {"params": others, "weight_decay": 0.0}]
        optimiser = torch.optim.AdamW(groups, _LEARNING_RATE, betas=(0.9, 0.98), fused=True)
        steps = max(1, round(self._recipe.posts / _BATCH))
        optimise(trained, optimiser, self._batches(), steps, loss_of, self._out / "encoder.checkpoint")

    def _examples(self) -> Iterator[Example]:
        rng, augmenter = self._rng, self._augmenter
        while True:
            for example in rng.sample(self._labelled, len(self._labelled)):
                if rng.random() < _TEMPLATES:
                    yield augmenter.recased(augmenter.from_template(), 2 * _RECASED)
                if any(mark.kind for mark in example.marks) and rng.random() < _SWAPPED:
                    example = augmenter.with_other_names(example)
                if rng.random() < _PEOPLE_SWAPPED:
                    example = augmenter.with_other_people(example)
                yield augmenter.recased(example, _RECASED)

    def _batches(self) -> Iterator[list[_Row]]:
        for chunk in itertools.batched(self._examples(), _PREPARED_AT_ONCE, strict=True):
            classified = self._classifier.classify([example.text for example in chunk])
            inputs = np.split(encoder_input(classified), classified.table.bounds[1:-1])
            tokens = (post.tokens for post in classified.posts)
            rows = [_row(*parts) for parts in zip(chunk, tokens, inputs, strict=True) if len(parts[2])]
            yield from like_lengths(rows, lambda row: len(row.inputs), _BATCH, self._rng)


def _row(example: Example, tokens: Tokens, inputs: NDArray[np.int32]) -> _Row:
    tags, kinds = example.targets(tokens)
    hints = example.hints
    if hints is None or len(hints) != len(inputs):
        hints = np.zeros((len(inputs), HINT_WIDTH), np.float16)
    return _Row(inputs, tags, kinds, hints)


def _partly_hidden(rows: Tensor) -> Tensor:
    hidden = (torch.rand(rows.shape[:2]) < _HIDDEN) & (rows[..., 0] != 0)
    rows[..., PIECES][hidden] = torch.tensor(_HIDDEN_PIECES, dtype=rows.dtype)
    return rows
