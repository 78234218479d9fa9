"""The teacher: a large encoder fine-tuned on the labelled posts, which then labels many more."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from placestream.gazpne.labels import BEGIN, KINDS, OUTSIDE, TAGS
from placestream.text.tokens import Tokens, tokenise
from placestream.training.english.examples import NO_KIND, Convention, Example, Mark
from placestream.training.english.loop import like_lengths, mixed_precision, optimise, padded, tagging_loss

_MOST_TOKENS, _MOST_PIECES_A_TOKEN = 90, 5
# To save time, as shares of the layers: the lowest change little, and the highest are fitted to guessing masked words.
_FROZEN, _DROPPED = 1 / 4, 1 / 6
_LEARNING_RATE, _HEAD_LEARNING_RATE, _BATCH = 3e-5, 3e-4, 24
_BLEND = (0.5, 0.5, 0.0)  # each convention's share in the labels
_WORTH_MARKING = 0.01  # below this chance of being a place, a token is plainly outside
# The encoder also learns to predict this layer's states, cut to their main components. They still hold what kind of
# thing each word is, which the last layer has boiled down to place or not.
_HINT_LAYER, HINT_WIDTH = -4, 96


class _Encoded(NamedTuple):
    example: Example
    tokens: Tokens
    pieces: NDArray[np.int64]
    first_pieces: NDArray[np.int64]


class Teacher(nn.Module):
    def __init__(self, base_model: str) -> None:
        super().__init__()
        self._tokeniser = AutoTokenizer.from_pretrained(base_model)
        self._pieces: dict[str, list[int]] = {}
        self.encoder = AutoModel.from_pretrained(base_model, add_pooling_layer=False, attention_probs_dropout_prob=0)
        layers = self.encoder.encoder.layer
        for frozen in (self.encoder.embeddings, *layers[: int(_FROZEN * len(layers))]):
            frozen.requires_grad_(False)
        del layers[len(layers) - int(_DROPPED * len(layers)) :]
        self.head = nn.Linear(self.encoder.config.hidden_size, len(TAGS) + len(KINDS))
        # What each convention adds to the tags' logits, so that corpora which disagree do not blur one another.
        self.leanings = nn.Linear(self.encoder.config.hidden_size, len(Convention) * len(TAGS))
        nn.init.zeros_(self.leanings.weight)
        self.hint = nn.Linear(self.encoder.config.hidden_size, HINT_WIDTH).requires_grad_(False)

    def forward(self, batch: Sequence[_Encoded]) -> tuple[Tensor, Tensor, Tensor]:
        """Each token's logits of the tags under each convention and of the kinds, and its state in the hint layer."""
        device, padding = self.head.weight.device, self._tokeniser.pad_token_id
        pieces = padded([item.pieces for item in batch], padding).to(device)
        layers = self.encoder(pieces, attention_mask=pieces != padding, output_hidden_states=True).hidden_states
        first_pieces = padded([item.first_pieces for item in batch]).to(device)[..., None]
        last, hinting = (layers[i].take_along_dim(first_pieces, 1) for i in (-1, _HINT_LAYER))
        tags, kinds = self.head(last).float().split([len(TAGS), len(KINDS)], -1)
        return tags.unsqueeze(2) + self.leanings(last).unflatten(-1, (-1, len(TAGS))), kinds, hinting

    def fit(self, examples: Sequence[Example], rng: random.Random, checkpoint: Path) -> None:
        groups = [
            {"params": [p for p in self.encoder.parameters() if p.requires_grad], "lr": _LEARNING_RATE},
            {"params": [*self.head.parameters(), *self.leanings.parameters()], "lr": _HEAD_LEARNING_RATE},
        ]
        batches = like_lengths(self._encode(examples), lambda item: len(item.pieces), _BATCH, rng)

        def loss_of(batch: list[_Encoded]) -> Tensor:
            tags, kinds = zip(*(item.example.targets(item.tokens) for item in batch), strict=True)
            by_convention, kind_logits, _ = self(batch)
            own = by_convention[range(len(batch)), :, [int(item.example.convention) for item in batch]]
            return tagging_loss(torch.cat([own, kind_logits], -1), padded(tags), padded(kinds, NO_KIND))

        optimise(self, torch.optim.AdamW(groups, fused=True), batches, len(batches), loss_of, checkpoint)
        self._fit_hint(batches[:40])

    @torch.no_grad()
    def _fit_hint(self, batches: Sequence[list[_Encoded]]) -> None:
        """Sets `hint` to the whitened principal components of the states of words."""
        rows = []
        for batch in batches:
            with mixed_precision(self.head.weight.device):
                states = self(batch)[2]
            for item, own in zip(batch, states, strict=True):
                rows += [own[i] for i, word in enumerate(item.tokens.words) if word.isalpha()]
        sample = torch.stack(rows).float()
        variances, axes = torch.linalg.eigh(sample.T.cov())
        self.hint.weight.copy_((axes / variances.abs().sqrt()).T[-HINT_WIDTH:])
        self.hint.bias.copy_(-self.hint.weight @ sample.mean(0))

    @torch.inference_mode()
    def label(self, examples: Sequence[Example]) -> list[Example]:
        """The posts with soft labels, in no particular order. Empty and very long ones are left out.

        Where a post's own labels are known, they stand in for the teacher's view of its places.
        """
        self.eval()
        labelled = []
        encoded = self._encode(examples)
        with mixed_precision(self.head.weight.device):
            for batch in like_lengths(encoded, lambda item: len(item.pieces), 48, random.Random(0)):
                by_convention, kind_logits, states = self(batch)
                tags = by_convention.softmax(-1).cpu().numpy()
                kinds, hints = kind_logits.argmax(-1).cpu().numpy(), self.hint(states).half().cpu().numpy()
                labelled += [_marked(*row) for row in zip(batch, tags, kinds, hints, strict=True)]
        return labelled

    def _encode(self, examples: Sequence[Example]) -> list[_Encoded]:
        encoded = []
        for example in examples:
            tokens = tokenise(example.text, "en")
            if not 0 < len(tokens) <= _MOST_TOKENS:
                continue
            pieces, first_pieces = [self._tokeniser.cls_token_id], []
            for i, word in enumerate(tokens.typical_words()):
                # A hashtag's words are set apart, as the teacher knows them best that way.
                spaced = i == 0 or tokens.starts[i] > tokens.ends[i - 1] or tokens.in_hashtag[i]
                first_pieces.append(len(pieces))
                pieces += self._pieces_of(" " * spaced + word)
            pieces.append(self._tokeniser.sep_token_id)
            encoded.append(_Encoded(example, tokens, np.array(pieces), np.array(first_pieces)))
        return encoded

    def _pieces_of(self, word: str) -> list[int]:
        if word not in self._pieces:
            pieces = self._tokeniser.encode(word, add_special_tokens=False) or [self._tokeniser.unk_token_id]
            self._pieces[word] = pieces[: _MOST_PIECES_A_TOKEN if word[-1].isalnum() else 1]
        return self._pieces[word]


def _marked(item: _Encoded, tags: NDArray[np.float32], kinds: NDArray[np.int64], hints: NDArray[np.float16]) -> Example:
    tags, own = tags[: len(item.tokens)].copy(), item.example.targets(item.tokens)[0]
    known = own.any(1)
    tags[known, Convention.PLACES] = own[known]
    tags = np.average(tags, 1, _BLEND)
    marks = []
    for i in np.flatnonzero(1 - tags[:, OUTSIDE] > _WORTH_MARKING):
        place = float(1 - tags[i, OUTSIDE])
        kind = KINDS[kinds[i]] if place > 0.5 else None
        marks.append(Mark(item.tokens.starts[i], item.tokens.ends[i], kind, place, float(tags[i, BEGIN]) / place))
    return Example(item.example.text, tuple(marks), hints[: len(item.tokens)])
