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

from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.backend import open_network
from placestream.gazpne.classifier import NameClassifier
from placestream.gazpne.evidence import encoder_input
from placestream.gazpne.extractor import CLASSIFIER, ENCODER
from placestream.gazpne.networks import Encoder
from placestream.training.english.augment import Augmenter
from placestream.training.english.examples import NO_KIND, Example
from placestream.training.english.export import export
from placestream.training.english.loop import like_lengths, optimise, padded, tagging_loss, training_device
from placestream.training.english.name_pool import NamePool
from placestream.training.english.piece_vectors import PieceVectors
from placestream.training.english.teacher import HINT_WIDTH

_BATCH, _LEARNING_RATE, _WEIGHT_DECAY = 96, 2e-3, 0.05
_HEAD_WIDTH = 32
_HINT_WEIGHT = 0.4
_PREPARED_AT_ONCE = 32 * _BATCH
_CALIBRATION_BATCHES = 12


@dataclass(frozen=True, slots=True)
class Recipe:
    posts: int  # seen in all, counting repeats
    heads: int
    layers: int
    templates: float = 0.07  # share of the posts that are filled-in templates
    swapped: float = 0.35  # share of the posts with a place that get other names
    recased: float = 0.15


class _Row(NamedTuple):
    inputs: NDArray[np.int32]
    tags: NDArray[np.float32]
    kinds: NDArray[np.int64]
    hints: NDArray[np.float16]  # zeros where the teacher did not read these very words


def distil(labelled: Sequence[Example], gazetteer: Gazetteer, data: Path, out: Path, recipe: Recipe) -> None:
    """Reads the classifier in `out` if there is one, or else the shipped one."""
    torch.manual_seed(0)
    rng, device = random.Random(0), training_device()
    classifier = NameClassifier(gazetteer, open_network(CLASSIFIER, out, "cpu"), out)
    examples = _augmented(labelled, Augmenter(NamePool(gazetteer, data, rng), rng), recipe, rng)
    batches = _batches(examples, classifier, rng)
    width = _HEAD_WIDTH * recipe.heads
    encoder = Encoder(width, recipe.layers, recipe.heads, inner=2 * width)
    encoder.pieces = PieceVectors(width)
    hint_head = torch.nn.Linear(width, HINT_WIDTH)
    trained = torch.nn.ModuleList([encoder, hint_head]).to(device)

    def loss_of(batch: list[_Row]) -> Tensor:
        inputs, tags, kinds, hints = zip(*batch, strict=True)
        states, wanted = encoder.states(padded(inputs).to(device)), padded(hints).to(device, torch.float32)
        hint_loss = ((hint_head(states) - wanted).square().mean(-1) * (wanted[..., 0] != 0)).sum() / len(batch)
        loss: Tensor = _HINT_WEIGHT * hint_loss
        return loss + tagging_loss(encoder.head(states), padded(tags), padded(kinds, NO_KIND))

    matrices = [p for name, p in trained.named_parameters() if p.ndim > 1 and "bias" not in name]
    others = [p for name, p in trained.named_parameters() if p.ndim == 1 or "bias" in name]
    groups = [{"params": matrices, "weight_decay": _WEIGHT_DECAY}, {"params": others, "weight_decay": 0.0}]
    optimiser = torch.optim.AdamW(groups, _LEARNING_RATE, betas=(0.9, 0.98), fused=True)
    optimise(trained, optimiser, batches, max(1, recipe.posts // _BATCH), loss_of, out / "encoder.checkpoint")
    samples = [padded([row.inputs for row in batch]) for batch in itertools.islice(batches, _CALIBRATION_BATCHES)]
    export(encoder, [{"rows": sample.numpy()} for sample in samples], out / ENCODER)


def _augmented(
    labelled: Sequence[Example], augmenter: Augmenter, recipe: Recipe, rng: random.Random
) -> Iterator[Example]:
    while True:
        for example in rng.sample(labelled, len(labelled)):
            if rng.random() < recipe.templates:
                yield augmenter.recased(augmenter.from_template(), 2 * recipe.recased)
            if any(mark.kind for mark in example.marks) and rng.random() < recipe.swapped:
                example = augmenter.with_other_names(example)
            yield augmenter.recased(example, recipe.recased)


def _batches(examples: Iterator[Example], classifier: NameClassifier, rng: random.Random) -> Iterator[list[_Row]]:
    while True:
        chunk = list(itertools.islice(examples, _PREPARED_AT_ONCE))
        classified = classifier.classify([example.text for example in chunk])
        inputs = np.split(encoder_input(classified), classified.table.bounds[1:-1])
        rows = []
        for example, post, own in zip(chunk, classified.posts, inputs, strict=True):
            hints = example.hints
            if hints is None or len(hints) != len(own):
                hints = np.zeros((len(own), HINT_WIDTH), np.float16)
            if len(own):
                rows.append(_Row(own, *example.targets(post.tokens), hints))
        yield from like_lengths(rows, lambda row: len(row.inputs), _BATCH, rng)
