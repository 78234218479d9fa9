"""Word-piece vectors while they are being trained."""

from abc import ABC, abstractmethod

import torch
from torch import Tensor, nn
from transformers import AutoModel

from placestream.gazpne.networks import PieceTable
from placestream.gazpne.vocabulary import PIECE_COUNT

PRETRAINED = "google-bert/bert-base-uncased"  # english-pieces.txt is its vocabulary
_ROUNDED_ROWS = 128  # on the CPU, torch compiles a kernel for each new shape of product
_CORRECTION_SCALE = 0.5  # slows the corrections, so that pieces seen in training stay comparable with the rest


class PieceVectors(nn.Module, ABC):
    """Stands in for a `PieceTable`."""

    @abstractmethod
    def _vectors(self, pieces: Tensor) -> Tensor: ...

    def forward(self, pieces: Tensor) -> Tensor:
        distinct, where = pieces.unique(return_inverse=True)
        distinct = nn.functional.pad(distinct, (0, -len(distinct) % _ROUNDED_ROWS))
        bags = where.reshape(-1, pieces.shape[-1])
        summed = nn.functional.embedding_bag(bags, self._vectors(distinct), mode="sum")
        return summed.view(*pieces.shape[:-1], -1)

    @torch.no_grad()
    def table(self) -> PieceTable:
        vectors = self.cpu()._vectors(torch.arange(PIECE_COUNT))
        table = PieceTable(vectors.shape[1])
        table.scales = (vectors.abs().amax(1) / 127).half().float()
        table.levels = (vectors / table.scales.clamp(min=1e-8).unsqueeze(1)).round().clamp(-127, 127).to(torch.int8)
        return table


class PretrainedPieces(PieceVectors):
    """A function of BERT's, plus a correction each. A piece that training never sees lands near those like it."""

    pretrained: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        vectors = AutoModel.from_pretrained(PRETRAINED).get_input_embeddings().weight.detach()
        self.register_buffer(
            "pretrained", nn.functional.layer_norm(vectors - vectors.mean(0), vectors.shape[1:]), False
        )
        self.linear = nn.Linear(vectors.shape[1], width)
        self.bent = nn.Sequential(nn.Linear(vectors.shape[1], 2 * width), nn.GELU(), nn.Linear(2 * width, width))
        self.corrections = nn.Embedding(len(vectors), width)
        nn.init.zeros_(self.corrections.weight)

    def _vectors(self, pieces: Tensor) -> Tensor:
        pretrained = self.pretrained[pieces]
        vectors: Tensor = self.linear(pretrained) + self.bent(pretrained) + _CORRECTION_SCALE * self.corrections(pieces)
        return vectors.float() * (pieces != 0).unsqueeze(-1)


class UnroundedPieces(PieceVectors):
    """A finished table, made trainable again."""

    def __init__(self, table: PieceTable) -> None:
        super().__init__()
        self.vectors = nn.Parameter(table.levels * table.scales.unsqueeze(1))

    def _vectors(self, pieces: Tensor) -> Tensor:
        return nn.functional.embedding(pieces, self.vectors, padding_idx=0)
