"""Fitting the part-of-speech tagger: multinomial logistic regression."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import torch

from placestream.text.pos import EDGE, ROLES, word_features
from placestream.text.tokens import tokenise

TaggedText = tuple[str, Sequence[tuple[int, int, str]]]  # a text, and the (start, end, tag) of its words

_MOST_FEATURES = 12_000  # the commonest; more add size and no accuracy
_L2_PENALTY, _ITERATIONS = 0.2, 60


def train_pos(sentences: Iterable[TaggedText], lang: str, path: Path) -> None:
    """Writes the .npz file that `PosTagger` reads. A token takes the tag of the word that it starts in."""
    words: dict[tuple[str, str], int] = {EDGE: 0}
    windows, labels = [], []
    for text, tagged in sentences:
        tokens = tokenise(text, lang)
        ids = [0, *(words.setdefault(pair, len(words)) for pair in zip(tokens.words, tokens.keys, strict=True)), 0]
        tag_at = {offset: tag for start, end, tag in tagged for offset in range(start, end)}
        for i, start in enumerate(tokens.starts):
            if start in tag_at:
                windows.append(ids[i : i + len(ROLES)])
                labels.append(tag_at[start])
    uses = Counter(window[1] for window in windows) + Counter({0: len(windows)})
    per_word = [word_features(word, key, lang) for word, key in words]
    counts: Counter[str] = Counter()
    for word, own in enumerate(per_word):
        counts.update(dict.fromkeys(own, uses[word]))
    rows = {feature: row for row, (feature, _) in enumerate(counts.most_common(_MOST_FEATURES))}
    tags = sorted(set(labels))
    bags = [[rows[feature] for feature in own if feature in rows] for own in per_word]
    weights = _fit(bags, torch.tensor(windows), torch.tensor([tags.index(tag) for tag in labels]), len(rows), len(tags))
    # Rounded to sixteenths, the file compresses to a third and tags the same.
    rounded = (weights * 16).round().div(16).numpy().astype(np.float16)
    np.savez_compressed(path, lang=lang, tags=tags, features=list(rows), weights=rounded)


def _fit(bags: list[list[int]], windows: torch.Tensor, labels: torch.Tensor, features: int, tags: int) -> torch.Tensor:
    weights = torch.zeros(features, len(ROLES) * tags, requires_grad=True)
    members = torch.tensor([row for bag in bags for row in bag])
    offsets = torch.tensor([0, *map(len, bags[:-1])]).cumsum(0)
    optimiser = torch.optim.LBFGS([weights], max_iter=_ITERATIONS, history_size=10, line_search_fn="strong_wolfe")

    def loss() -> torch.Tensor:
        optimiser.zero_grad()
        parts = torch.nn.functional.embedding_bag(members, weights, offsets, mode="sum").view(-1, len(ROLES), tags)
        logits = torch.stack([parts[:, role].index_select(0, windows[:, role]) for role in ROLES]).sum(0)
        total = (
            torch.nn.functional.cross_entropy(logits, labels, reduction="sum") + _L2_PENALTY * weights.square().sum()
        )
        total.backward()
        return total

    optimiser.step(loss)
    return weights.detach().view(features, len(ROLES), tags)
