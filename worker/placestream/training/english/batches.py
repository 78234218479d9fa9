"""From training posts to the batches that the encoder is trained and calibrated on."""

import itertools
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from placestream.gazpne.classifier import NameClassifier
from placestream.gazpne.evidence import encoder_input
from placestream.gazpne.vocabulary import PIECES
from placestream.text.tokens import Tokens
from placestream.training.english.examples import NO_KIND, Example
from placestream.training.english.export import Inputs
from placestream.training.english.loop import like_lengths, padded
from placestream.training.english.teacher import HINT_WIDTH

_PREPARED_AT_ONCE = 3072
_FEWEST_SAMPLES, _MOST_SAMPLES = 1200, 12_000  # posts; the shortcuts are set by one post in a thousand
# This share of the words is hidden, so that no label rests on a single word.
_HIDDEN, _HIDDEN_PIECES = 0.05, (103, 0, 0)  # BERT's [MASK]


class Row(NamedTuple):
    inputs: NDArray[np.int32]
    tags: NDArray[np.float32]
    kinds: NDArray[np.int64]
    hints: NDArray[np.float16]  # zeros where the teacher did not read these very words


def batches(
    examples: Iterable[Example], classifier: NameClassifier, size: int, rng: random.Random
) -> Iterator[list[Row]]:
    for chunk in itertools.batched(examples, _PREPARED_AT_ONCE, strict=False):
        classified = classifier.classify([example.text for example in chunk])
        inputs = np.split(encoder_input(classified), classified.table.bounds[1:-1])
        tokens = (post.tokens for post in classified.posts)
        rows = [_row(*parts) for parts in zip(chunk, tokens, inputs, strict=True) if len(parts[2])]
        yield from like_lengths(rows, lambda row: len(row.inputs), size, rng)


def _row(example: Example, tokens: Tokens, inputs: NDArray[np.int32]) -> Row:
    tags, kinds = example.targets(tokens)
    hints = example.hints
    if hints is None or len(hints) != len(inputs):
        hints = np.zeros((len(inputs), HINT_WIDTH), np.float16)
    return Row(inputs, tags, kinds, hints)


def stacked(batch: list[Row], device: torch.device) -> list[Tensor]:
    """Each field of the rows, padded."""
    fields = zip(*batch, strict=True)
    return [padded(field, fill).to(device) for field, fill in zip(fields, (0, 0, NO_KIND, 0), strict=True)]


def partly_hidden(inputs: Tensor) -> Tensor:
    hidden = (torch.rand_like(inputs[..., 0].float()) < _HIDDEN) & (inputs[..., 0] != 0)
    inputs = inputs.clone()
    inputs[..., PIECES][hidden] = inputs.new_tensor(_HIDDEN_PIECES)
    return inputs


def calibration_samples(typical: Iterable[list[Row]], trained_posts: int) -> list[Inputs]:
    """Batches as onnxruntime gets them, without padding. A short training gets a short calibration."""
    by_length, count = defaultdict(list), min(max(trained_posts, _FEWEST_SAMPLES), _MOST_SAMPLES)
    for row in itertools.islice(itertools.chain.from_iterable(typical), count):
        by_length[len(row.inputs)].append(row.inputs)
    return [{"rows": np.stack(rows)} for rows in by_length.values()]
