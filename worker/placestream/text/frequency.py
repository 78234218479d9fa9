"""How common a word is in a language."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import marisa_trie
import numpy as np

from placestream.models import SHIPPED

LANGUAGES = ("en", "es")
HUNDREDTHS = 100


class ZipfTable(Mapping[str, float]):
    """Folded word to log10 of its uses per billion words: 7.7 for "the", 1 for the rarest listed.

    It is a trie, which loads at once, is a fraction of a dict's size and stays shared between forked processes.
    """

    def __init__(self, path: Path) -> None:
        with np.load(path) as saved:
            self._words = marisa_trie.Trie().frombytes(saved["words"].tobytes())
            self._zipf = memoryview(saved["zipf"])

    def get(self, word: str, default: Any = None) -> Any:
        index = self._words.get(word) if word.isprintable() else None  # the trie refuses half a surrogate pair
        return default if index is None else self._zipf[index] / HUNDREDTHS

    def starting(self, text: str) -> list[tuple[str, float]]:
        """The listed words that the text starts with."""
        return [(word, self._zipf[index] / HUNDREDTHS) for word, index in self._words.iter_prefixes_with_ids(text)]

    def __getitem__(self, word: str) -> float:
        zipf: float | None = self.get(word)
        if zipf is None:
            raise KeyError(word)
        return zipf

    def __iter__(self) -> Iterator[str]:
        yield from self._words

    def __len__(self) -> int:
        return len(self._words)


def frequencies_file(lang: str) -> str:
    return f"frequencies-{lang}.npz"


@cache
def zipf_table(lang: str) -> ZipfTable:
    return ZipfTable(SHIPPED / frequencies_file(lang))


def word_language(lang: str | None) -> str:
    """Whose word frequencies to use for a post. The languages that are nearer to Spanish go with it."""
    return "es" if lang in ("es", "ca", "gl", "pt") else "en"
