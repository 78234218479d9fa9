"""Training the encoder on the teacher's soft labels, with names swapped and letter case changed."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor

from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.backend import open_network
from placestream.gazpne.classifier import NameClassifier
from placestream.gazpne.extractor import CLASSIFIER, ENCODER
from placestream.gazpne.networks import Encoder
from placestream.training.english.augment import Augmenter
from placestream.training.english.batches import Row, batches, calibration_samples, partly_hidden, stacked
from placestream.training.english.examples import Example
from placestream.training.english.export import export
from placestream.training.english.loop import optimise, tagging_loss, training_device
from placestream.training.english.name_pool import NamePool
from placestream.training.english.piece_vectors import PretrainedPieces
from placestream.training.english.teacher import HINT_WIDTH

_BATCH, _LEARNING_RATE, _WEIGHT_DECAY = 96, 2e-3, 0.05
_HEAD_WIDTH = 32
_HINT_WEIGHT = 0.4
_TEMPLATES = 0.55  # filled-in templates for each real post


@dataclass(frozen=True, slots=True)
class Recipe:
    posts: int  # seen in training, counting repeats
    heads: int
    layers: int


class Distiller:
    """Reads the classifier in `out` if there is one, or else the shipped one."""

    def __init__(
        self, labelled: Sequence[Example], gazetteer: Gazetteer, data: Path, out: Path, recipe: Recipe
    ) -> None:
        torch.manual_seed(0)
        self._labelled, self._out, self._recipe, self._rng = labelled, out, recipe, random.Random(0)
        classifier = NameClassifier(gazetteer, open_network(CLASSIFIER, out, "cpu"), out)
        self._augmenter = Augmenter(NamePool(gazetteer, data, self._rng), self._rng)
        self._batches = batches(self._examples(), classifier, _BATCH, self._rng)

    def distil(self) -> None:
        width = _HEAD_WIDTH * self._recipe.heads
        encoder = Encoder(width, self._recipe.layers, self._recipe.heads, inner=2 * width)
        encoder.pieces = PretrainedPieces(width)
        self._train(encoder, torch.nn.Linear(width, HINT_WIDTH))
        export(encoder, calibration_samples(self._batches, self._recipe.posts), self._out / ENCODER)

    def _train(self, encoder: Encoder, hint_head: torch.nn.Linear) -> None:
        device = training_device()
        trained = torch.nn.ModuleList([encoder, hint_head]).to(device)

        def loss_of(batch: list[Row]) -> Tensor:
            inputs, tags, kinds, hints = stacked(batch, device)
            states = encoder.states(partly_hidden(inputs))
            errors: Tensor = (hint_head(states) - hints.float()).square().mean(-1) * (hints[..., 0] != 0)
            return tagging_loss(encoder.head(states), tags, kinds) + _HINT_WEIGHT * errors.sum() / len(batch)

        matrices = [p for name, p in trained.named_parameters() if p.ndim > 1 and "bias" not in name]
        others = [p for name, p in trained.named_parameters() if p.ndim == 1 or "bias" in name]
        groups = [{"params": matrices, "weight_decay": _WEIGHT_DECAY}, {"params": others, "weight_decay": 0.0}]
        optimiser = torch.optim.AdamW(groups, _LEARNING_RATE, betas=(0.9, 0.98), fused=True)
        steps = max(1, round(self._recipe.posts / _BATCH))
        optimise(trained, optimiser, self._batches, steps, loss_of, self._out / "encoder.checkpoint")

    def _examples(self) -> Iterator[Example]:
        while True:
            for example in self._rng.sample(self._labelled, len(self._labelled)):
                if self._rng.random() < _TEMPLATES:
                    yield self._augmenter.varied_template()
                yield self._augmenter.varied(example)
