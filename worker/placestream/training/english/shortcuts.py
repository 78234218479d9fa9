"""The encoder as it is exported for the CPU, which spends no more on what is plainly no place.

After each layer but the last, a linear probe tells which tokens may yet turn out to be in a name. A post with no such
token leaves there. The last layer listens to every token of the other posts, and updates only those tokens.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from placestream.gazpne.labels import KINDS, OUTSIDE, TAGS
from placestream.gazpne.networks import Encoder, Layer

# A probe keeps all but this share of the posts that name a place, and the last one of the tokens that may be in one.
_LOST = 0.001
_NAMES_A_PLACE, _MAY_BE_IN_A_NAME = 0.5, 0.2  # chances, by the whole encoder
_PLACE_WEIGHT = 5.0  # in fitting: to miss a place costs more than to work on a plain word
_FITTING_STEPS, _DECAY = 100, 1e-5
_SURELY_OUTSIDE = 30.0  # a logit


class ShortcutEncoder(nn.Module):
    """Takes posts of one length, with no padding. A token's result depends on its own post alone."""

    def __init__(self, encoder: Encoder, samples: Sequence[Tensor]) -> None:
        """Fits the probes to what the whole encoder says of some typical batches."""
        super().__init__()
        self.encoder = encoder
        *states, chances = map(torch.cat, zip(*map(self._read, samples), strict=True))
        lengths = torch.tensor([len(post) for rows in samples for post in rows])
        self.probes = nn.ModuleList(_probe(x, chances, None if x is states[-1] else lengths) for x in states)

    def forward(self, rows: Tensor) -> Tensor:
        posts, length, _ = rows.shape
        x, offsets = self.encoder.embedded(rows)
        # For each token that is still at work, its row in the result and by how much it has passed the probes.
        where, margins = torch.arange(posts * length).reshape(-1, length), torch.ones(posts, length)
        *earlier, last = self._layers()
        for layer, probe in zip(earlier, self.probes, strict=True):
            x = layer(x, offsets, None)
            margins = torch.minimum(probe(x).reshape(-1, length), margins.amax(1, keepdim=True))
            kept = _passing(margins.amax(1))
            where, margins = where.index_select(0, kept), margins.index_select(0, kept)
            x = x.reshape(-1, length, x.shape[1]).index_select(0, kept).flatten(0, 1)
        heard, kept = last.heard(x, offsets, None), _passing(margins.flatten())
        x = last.updated(x.index_select(0, kept), heard.index_select(0, kept))
        outside = _SURELY_OUTSIDE * (torch.arange(len(TAGS) + len(KINDS)) == OUTSIDE)
        passed = margins.reshape(-1, 1).index_select(0, kept) >= 0
        logits = torch.where(passed, self.encoder.head(self.encoder.norm(x)), outside)
        whole = outside.repeat(posts * length, 1).index_copy(0, where.flatten().index_select(0, kept), logits)
        return whole.reshape(posts, length, -1)

    def _layers(self) -> list[Layer]:
        return [layer for layer in self.encoder.layers if isinstance(layer, Layer)]

    @torch.no_grad()
    def _read(self, rows: Tensor) -> list[Tensor]:
        """The tokens' states after each layer but the last, and then their chances of being in a name."""
        x, offsets = self.encoder.embedded(rows)
        states = [x := layer(x, offsets, None) for layer in self._layers()]
        tags = self.encoder.head(self.encoder.norm(states.pop()))[:, : len(TAGS)]
        return [*states, 1 - tags.softmax(1)[:, OUTSIDE]]


def _passing(margins: Tensor) -> Tensor:
    """The indices of those from zero up. If there are none the best stands in, as onnxruntime takes no empty batch."""
    kept = (margins >= margins.max().clamp(max=0)).nonzero().squeeze(1)
    torch._check(kept.shape[0] > 0)
    return kept


def _probe(states: Tensor, chances: Tensor, lengths: Tensor | None) -> nn.Linear:
    """Gives zero or more for what is to be kept: tokens, or with their `lengths` a token of each post."""
    probe = nn.Linear(states.shape[1], 1)
    optimiser = torch.optim.LBFGS(probe.parameters(), max_iter=_FITTING_STEPS, line_search_fn="strong_wolfe")

    def loss() -> Tensor:
        optimiser.zero_grad()
        error = binary_cross_entropy_with_logits(probe(states)[:, 0], chances, pos_weight=torch.tensor(_PLACE_WEIGHT))
        (total := error + _DECAY * probe.weight.square().sum()).backward()
        return total

    optimiser.step(loss)
    probe.requires_grad_(False)
    scores = probe(states)[:, 0]
    if lengths is None:
        wanted = scores[chances >= _MAY_BE_IN_A_NAME]
    else:
        best, surest = (torch.segment_reduce(values, "max", lengths=lengths) for values in (scores, chances))
        wanted = best[surest >= _NAMES_A_PLACE]
    probe.bias.sub_(wanted.quantile(_LOST) if len(wanted) else scores.min())
    return probe
