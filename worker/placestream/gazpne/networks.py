"""The two networks, defined once. Training exports them to ONNX; with a GPU they run as they are."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, scaled_dot_product_attention

from placestream.gazpne.classifier import STATE_WIDTH
from placestream.gazpne.evidence import EVIDENCE_COUNT
from placestream.gazpne.labels import KINDS, TAGS
from placestream.gazpne.vocabulary import FREQUENCY, FREQUENCY_COUNT, PIECE_COUNT, PIECES

_FARTHEST = 12  # tokens further apart than this are all just "far" to the attention
_MASKED = -1e4  # the lowest power of ten that half precision holds


class PieceTable(nn.Module):
    """A word's vector: the sum of its pieces' rows, which are kept in int8 with a scale a row."""

    levels: Tensor
    scales: Tensor

    def __init__(self, width: int) -> None:
        super().__init__()
        self.register_buffer("levels", torch.zeros(PIECE_COUNT, width, dtype=torch.int8))
        self.register_buffer("scales", torch.zeros(PIECE_COUNT))

    def forward(self, pieces: Tensor) -> Tensor:
        scales = embedding(pieces, self.scales.unsqueeze(1)).transpose(-1, -2)
        return (scales @ embedding(pieces, self.levels).to(scales.dtype)).squeeze(-2)


class CLstm(nn.Module):
    """The name classifier, a word at a time. As in GazPNE, its convolution is one word wide."""

    def __init__(self, width: int = 48) -> None:
        super().__init__()
        self.sizes = {"width": width}
        hidden = STATE_WIDTH // 2
        self.pieces: nn.Module = PieceTable(width)
        self.frequency = nn.Embedding(FREQUENCY_COUNT, width)
        self.convolution = nn.Linear(width, hidden)
        self.gates = nn.Linear(2 * hidden, 4 * hidden)
        self.head = nn.Linear(hidden, 1)

    def forward(self, words: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        """The state after one more word, and the chance that the words so far are a name."""
        state, logit = self.step(self.filtered(words), state)
        return state, logit.sigmoid()

    def filtered(self, words: Tensor) -> Tensor:
        filtered: Tensor = self.convolution(self.pieces(words[..., PIECES]) + self.frequency(words[..., FREQUENCY]))
        return filtered.relu()

    def step(self, filtered: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        hidden = STATE_WIDTH // 2
        output, cell = state.split([hidden, hidden], -1)
        admit, keep, show, new = self.gates(torch.cat([filtered, output], -1)).split([hidden] * 4, -1)
        cell = keep.sigmoid() * cell + admit.sigmoid() * new.tanh()
        output = show.sigmoid() * cell.tanh()
        return torch.cat([output, cell], -1), self.head(output).squeeze(-1)


class Layer(nn.Module):
    def __init__(self, width: int, heads: int, inner: int) -> None:
        super().__init__()
        self.heads = heads
        self.attention_norm, self.inner_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.project = nn.Linear(width, 3 * width)
        self.attention_out = nn.Linear(width, width)
        self.expand, self.contract = nn.Linear(width, inner), nn.Linear(inner, width)
        # Each head starts out looking at a spot near its token, the later heads ever more loosely.
        offsets = torch.arange(-_FARTHEST, _FARTHEST + 1.0)
        spots = [(offsets - (-1) ** head * (1 + head // 2)).abs() * -3 / 5 ** (head // 2) for head in range(heads)]
        self.position_bias = nn.Parameter(torch.stack(spots))

    def forward(self, x: Tensor, offsets: Tensor, mask: Tensor | None) -> Tensor:
        """`x` has a row a token, post after post: onnxruntime folds biases only into products of plain matrices."""
        return self.updated(x, self.heard(x, offsets, mask))

    def heard(self, x: Tensor, offsets: Tensor, mask: Tensor | None) -> Tensor:
        """What each token takes from the others of its post."""
        width = x.shape[1]
        projected = self.project(self.attention_norm(x)).reshape(-1, offsets.shape[0], 3 * width)
        q, k, v = projected.split(width, -1)
        bias = embedding(offsets, self.position_bias.T).permute(2, 0, 1).contiguous().unsqueeze(0)
        if torch.onnx.is_in_onnx_export():  # ONNX's own operator needs no transposes, and is never given padding
            heard = torch.onnx.ops.attention(q, k, v, bias, q_num_heads=self.heads, kv_num_heads=self.heads)[0]
        else:
            q, k, v = (part.unflatten(-1, (self.heads, -1)).transpose(1, 2) for part in (q, k, v))
            heard = scaled_dot_product_attention(q, k, v, bias if mask is None else bias + mask).transpose(1, 2)
        return heard.reshape(-1, width)

    def updated(self, x: Tensor, heard: Tensor) -> Tensor:
        """Works on each token alone."""
        x = x + self.attention_out(heard)
        out: Tensor = x + self.contract(self.expand(self.inner_norm(x)).relu())
        return out


class Encoder(nn.Module):
    """The distilled disambiguator: a transformer over words, with attention biased by their distance."""

    def __init__(self, width: int, layers: int, heads: int, inner: int) -> None:
        super().__init__()
        self.sizes = {"width": width, "layers": layers, "heads": heads, "inner": inner}
        self.pieces: nn.Module = PieceTable(width)
        self.evidence = nn.Embedding(EVIDENCE_COUNT, width)
        nn.init.normal_(self.evidence.weight, std=0.15)
        self.layers = nn.ModuleList(Layer(width, heads, inner) for _ in range(layers))
        self.norm = nn.LayerNorm(width)
        self.head = nn.Linear(width, len(TAGS) + len(KINDS))

    def forward(self, rows: Tensor) -> Tensor:
        """Logits of the tags and then the kinds, for rows of `encoder_input`. A row of zeros is padding."""
        logits: Tensor = self.head(self.states(rows))
        return logits

    def states(self, rows: Tensor) -> Tensor:
        x, offsets = self.embedded(rows)
        mask = ((rows[..., 0] == 0).to(x.dtype) * _MASKED)[:, None, None, :]
        for layer in self.layers:
            x = layer(x, offsets, mask)
        states: Tensor = self.norm(x).reshape(rows.shape[0], rows.shape[1], -1)
        return states

    def embedded(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """What the first layer takes: a row a token, and the index of each distance between two tokens of a post."""
        x = self.pieces(rows[..., PIECES]) + self._evidence(rows[..., PIECES.stop :])
        positions = torch.arange(rows.shape[1], device=rows.device)
        return x.flatten(0, 1), (positions - positions.unsqueeze(1)).clamp(-_FARTHEST, _FARTHEST) + _FARTHEST

    def _evidence(self, values: Tensor) -> Tensor:
        if not self.training:
            return embedding(values, self.evidence.weight).sum(-2)
        # The same sum as a product, whose gradient is several times cheaper.
        present = torch.zeros(*values.shape[:2], EVIDENCE_COUNT, device=values.device).scatter_(2, values.long(), 1)
        return present @ self.evidence.weight


NETWORKS = {"CLstm": CLstm, "Encoder": Encoder}
