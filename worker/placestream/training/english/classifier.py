"""Training the C-LSTM name classifier. It needs names alone, and no labelled post."""

import itertools
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.backend import OnnxNetwork
from placestream.gazpne.classifier import ACCEPTED_SCORE, STATE_WIDTH
from placestream.gazpne.extractor import CLASSIFIER
from placestream.gazpne.networks import CLstm
from placestream.gazpne.vocabulary import Vocabulary
from placestream.training.english.export import Inputs, export
from placestream.training.english.loop import optimise, training_device
from placestream.training.english.name_examples import NameExamples, Words
from placestream.training.english.piece_vectors import PretrainedPieces

_BATCH, _LEARNING_RATE = 2000, 6e-3
_POSITIVE_WEIGHT = 1.5  # a name missed here is lost to the masked-LM disambiguator; a false one can still be refused

Group = tuple[NDArray[np.int32], NDArray[np.bool_]]  # phrases of one length as vocabulary rows, and which are names


@dataclass(frozen=True, slots=True)
class UnseenScore:
    names: int
    precision: float
    recall: float


def train_classifier(gazetteer: Gazetteer, data: Path | None, out: Path, examples: int) -> UnseenScore:
    torch.manual_seed(0)
    source, vocabulary, device = NameExamples(gazetteer, data, random.Random(0)), Vocabulary(), training_device()
    stream = source.stream()
    batches = (_by_length(itertools.islice(stream, _BATCH), vocabulary) for _ in itertools.count())
    network = CLstm()
    network.pieces = PretrainedPieces(network.sizes["width"])
    network.to(device)

    def loss_of(groups: list[Group]) -> Tensor:
        words = torch.from_numpy(np.concatenate([rows.reshape(-1, rows.shape[-1]) for rows, _ in groups])).to(device)
        logits = []
        for (rows, _), filtered in zip(
            groups, network.filtered(words).split([r[..., 0].size for r, _ in groups]), strict=True
        ):
            state = torch.zeros(len(rows), STATE_WIDTH, device=device)
            for word in filtered.view(*rows.shape[:2], -1).unbind(1):
                state, logit = network.step(word, state)
            logits.append(logit.float())
        labels = torch.from_numpy(np.concatenate([labels for _, labels in groups])).to(device, torch.float32)
        weight = torch.tensor(_POSITIVE_WEIGHT, device=device)
        return torch.nn.functional.binary_cross_entropy_with_logits(torch.cat(logits), labels, pos_weight=weight)

    optimiser = torch.optim.AdamW(network.parameters(), _LEARNING_RATE, fused=True)
    optimise(network, optimiser, batches, max(1, examples // _BATCH), loss_of, out / "classifier.checkpoint")
    export(network, list(_step_inputs(network, next(batches))), out / CLASSIFIER)
    unseen = itertools.chain.from_iterable(source.around(key.split()) for key in source.unseen)
    return _score(OnnxNetwork(out / f"{CLASSIFIER}.onnx"), _by_length(unseen, vocabulary))


def _by_length(examples: Iterable[tuple[Words, bool]], vocabulary: Vocabulary) -> list[Group]:
    groups = []
    for length, group in itertools.groupby(sorted(examples, key=lambda e: len(e[0])), lambda e: len(e[0])):
        phrases, labels = zip(*group, strict=True)
        words = list(itertools.chain.from_iterable(phrases))
        groups.append((vocabulary.rows(words, words).reshape(len(phrases), length, -1), np.array(labels)))
    return groups


@torch.no_grad()
def _step_inputs(network: CLstm, groups: list[Group]) -> Iterator[Inputs]:
    network.cpu()
    for rows, _ in groups:
        state = torch.zeros(len(rows), STATE_WIDTH)
        for words in rows.swapaxes(0, 1):
            yield {"words": words.copy(), "state": state.numpy()}
            state = network(torch.tensor(words), state)[0]


def _score(network: OnnxNetwork, groups: list[Group]) -> UnseenScore:
    right = accepted = names = 0
    for rows, labels in groups:
        state = np.zeros((len(rows), STATE_WIDTH), np.float32)
        for words in rows.swapaxes(0, 1):
            state, scores = network(words.copy(), state)
        found = scores >= ACCEPTED_SCORE
        right += int((found & labels).sum())
        accepted += int(found.sum())
        names += int(labels.sum())
    return UnseenScore(names, right / max(accepted, 1), right / max(names, 1))
