"""A part-of-speech tagger that is linear in the features of a word and its two neighbours.

What a word adds to its own scores and its neighbours' is worked out once and kept, so tagging is three sums.
"""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from placestream.text.frequency import zipf_table
from placestream.text.tokens import Tokens

ROLES = (AS_PREVIOUS, AS_ITSELF, AS_NEXT) = (0, 1, 2)
EDGE = ("", "<edge>")  # the word and key that stand before and after each text
_CACHED_WORDS = 12_000


def shape(word: str) -> str:
    if word[:1].isdigit():
        return "digits"
    if not word[:1].isalpha():
        return "mark"
    return "lower" if word.islower() else "upper" if word.isupper() else "title" if word.istitle() else "mixed"


def word_features(word: str, key: str, lang: str) -> list[str]:
    case, frequency = shape(word), round(zipf_table(lang).get(key, 0))
    features = [f"key={key}", f"shape={case}", f"shape,frequency={case},{frequency}"]
    if key.isalpha():
        lower = word.lower()
        features += [f"end={lower[-n:]}" for n in range(1, 5) if len(lower) > n]
        features += [f"start={key[:3]}", f"shape,key={case},{key}"]
    return features


class PosTagger:
    def __init__(self, path: Path) -> None:
        with np.load(path) as model:
            self.tags: list[str] = model["tags"].tolist()
            self._lang = str(model["lang"])
            self._rows = {feature: row for row, feature in enumerate(model["features"].tolist())}
            self._weights = model["weights"].astype(np.float32)  # feature, role, tag
        self._word_scores = lru_cache(maxsize=_CACHED_WORDS)(self._score_word)

    def tag(self, tokens: Tokens) -> list[str]:
        return [self.tags[best] for best in self.scores([tokens]).argmax(1).tolist()]

    def scores(self, texts: Sequence[Tokens]) -> NDArray[np.float32]:
        """A row of logits over `tags` for each token of the texts, one text after another."""
        edge = self._word_scores(*EDGE)
        rows, edges = [edge], [0]
        for tokens in texts:
            rows += map(self._word_scores, tokens.typical_words(), tokens.keys, strict=True)
            edges.append(len(rows))
            rows.append(edge)
        parts = np.frombuffer(b"".join(rows), np.float32).reshape(len(rows), len(ROLES), len(self.tags))
        summed = parts[:-2, AS_PREVIOUS] + parts[1:-1, AS_ITSELF] + parts[2:, AS_NEXT]
        return np.delete(summed, [at - 1 for at in edges[1:-1]], axis=0) if len(edges) > 2 else summed

    def _score_word(self, word: str, key: str) -> bytes:
        rows = [row for row in map(self._rows.get, word_features(word, key, self._lang)) if row is not None]
        return bytes(np.add.reduce(self._weights.take(rows, 0)).tobytes())
