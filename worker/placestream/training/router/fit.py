"""Fits the detector's network."""

from collections.abc import Sequence

import numpy as np
import torch

from placestream.language.detector import DetectorModel
from placestream.language.evidence import EvidenceReader
from placestream.language.words import LANGUAGES, REST
from placestream.training.router.examples import Example
from placestream.training.router.word_table import build_word_table

# Most languages without a path share their biases, so that the mix of the training data favours none of them.
_GROUPS = [min(column, LANGUAGES.index("fr")) for column in range(REST)] + [LANGUAGES.index("fr") + 1]
_FOLDS = 3
_UNITS, _STEPS, _BATCH, _LEARNING_RATE = 16, 6000, 256, 0.02
_WRONG_LABELS = 0.002  # keeps a few mislabelled posts from flattening the weights


def fit_detector(examples: Sequence[Example]) -> DetectorModel:
    features, right = _cross_features(examples)
    torch.manual_seed(0)
    hidden = torch.nn.Linear(features.shape[-1], _UNITS, bias=False)
    output = torch.nn.Linear(_UNITS, 1, bias=False)
    biases = torch.zeros(max(_GROUPS) + 1, _UNITS, requires_grad=True)
    optimiser = torch.optim.AdamW([hidden.weight, output.weight, biases], _LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, total_steps=_STEPS)
    for batch in torch.randint(len(features), (_STEPS, _BATCH)):
        probabilities = output((hidden(features[batch]) + biases[_GROUPS]).relu()).squeeze(-1).softmax(dim=1)
        loss = -((probabilities * right[batch]).sum(dim=1) + _WRONG_LABELS).log().mean()
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
    weights = (part.detach().double().numpy() for part in (hidden.weight, biases[_GROUPS], output.weight[0]))
    return DetectorModel(build_word_table(examples), *weights)


def _cross_features(examples: Sequence[Example]) -> tuple[torch.Tensor, torch.Tensor]:
    """Each post's features by a table that has not seen it, as new posts will be, and its right columns."""
    features, right = [], []
    for fold in range(_FOLDS):
        inside = [example for example in examples if example.source % _FOLDS == fold]
        reader = EvidenceReader(build_word_table(example for example in examples if example.source % _FOLDS != fold))
        texts = [example.text for example in inside]
        features.append(reader.features(texts, reader.read_words(texts))[0])
        right += [[column in example.columns for column in range(REST + 1)] for example in inside]
    return torch.tensor(np.concatenate(features)).float(), torch.tensor(right)
