"""Training an encoder further on the model-labelled posts and the templates themselves, with no teacher.

The teacher saw few streets and buildings, and its labels blur them. What a label leaves open is filled in by the
encoder as it was at the start, so that it keeps what the teacher taught it.
"""

import copy
import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor

from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.backend import open_network
from placestream.gazpne.classifier import NameClassifier
from placestream.gazpne.extractor import CLASSIFIER, ENCODER
from placestream.gazpne.labels import OUTSIDE, TAGS
from placestream.gazpne.networks import Encoder, PieceTable
from placestream.gazpne.torch_backend import load_weights
from placestream.models import model_file
from placestream.training.english.augment import Augmenter
from placestream.training.english.batches import Row, batches, calibration_samples, partly_hidden, stacked
from placestream.training.english.examples import NO_KIND, Example
from placestream.training.english.export import export
from placestream.training.english.loop import optimise, tagging_loss, training_device
from placestream.training.english.model_labels import relabelled_examples, unlabelled_examples
from placestream.training.english.name_pool import NamePool
from placestream.training.english.piece_vectors import UnroundedPieces

_BATCH, _LEARNING_RATE = 48, 6e-4
# The weights end this far back towards where they started, or everyday posts lose some of what streets gain.
_STEP_BACK = 0.4
_TEMPLATES = 0.3  # of the posts
# The share of the real posts, and how far their labels are trusted: those with a street or building, other
# model-labelled ones, and unlabelled ones.
_SHARES, _TRUSTS = (0.3, 0.4, 0.3), (0.7, 0.25, 0.0)


def refine(gazetteer: Gazetteer, data: Path, out: Path, posts: int) -> None:
    """Starts from the encoder in `out` if there is one, or else the shipped one."""
    torch.manual_seed(0)
    rng, device = random.Random(0), training_device()
    start = load_weights(model_file(f"{ENCODER}.npz", out)).to(device)
    assert isinstance(start, Encoder) and isinstance(start.pieces, PieceTable)
    start.pieces = UnroundedPieces(start.pieces)
    encoder = copy.deepcopy(start)
    start.requires_grad_(False)

    def loss_of(batch: list[Row]) -> Tensor:
        inputs, tags, kinds, _ = stacked(batch, device)
        logits = start(inputs).float()
        believed = logits[..., : len(TAGS)].softmax(-1) * (inputs[..., :1] != 0)
        tags = tags + (1 - tags.sum(-1, keepdim=True)) * believed
        unsaid = (kinds == NO_KIND) & (tags.sum(-1) > 2 * tags[..., OUTSIDE])
        kinds = torch.where(unsaid, logits[..., len(TAGS) :].argmax(-1), kinds)
        return tagging_loss(encoder(partly_hidden(inputs)), tags, kinds)

    classifier = NameClassifier(gazetteer, open_network(CLASSIFIER, out, "cpu"), out)
    stream = batches(_examples(gazetteer, data, rng), classifier, _BATCH, rng)
    optimiser = torch.optim.AdamW(encoder.parameters(), _LEARNING_RATE, betas=(0.9, 0.98), weight_decay=0, fused=True)
    optimise(encoder, optimiser, stream, max(1, posts // _BATCH), loss_of, out / "refine.checkpoint")
    for trained, first in zip(encoder.parameters(), start.parameters(), strict=True):
        trained.data.lerp_(first, _STEP_BACK)
    export(encoder, calibration_samples(stream, posts), out / ENCODER)


def _examples(gazetteer: Gazetteer, data: Path, rng: random.Random) -> Iterator[Example]:
    augmenter = Augmenter(NamePool(gazetteer, data, rng), rng)
    labelled = relabelled_examples(data)
    pools = (
        [example for example in labelled if any(mark.kind for mark in example.marks)],
        [example for example in labelled if not any(mark.kind for mark in example.marks)],
        unlabelled_examples(data, labelled),
    )
    while True:
        [(pool, trust)] = rng.choices(list(zip(pools, _TRUSTS, strict=True)), _SHARES)
        if rng.random() < _TEMPLATES or not pool:
            yield augmenter.varied_template()
        else:
            yield replace(augmenter.varied(rng.choice(pool)), trust=trust)
