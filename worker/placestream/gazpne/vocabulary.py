"""Each word as the row of small integers that both networks read."""

import re
import struct
from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from tokenizers.models import WordPiece

from placestream.models import SHIPPED
from placestream.text.frequency import zipf_table
from placestream.text.pos import shape
from placestream.text.tokens import HANDLE, LINK

# Columns of a row. A word is one position however many word pieces it has: its first two and its last, 0 for none.
PIECES, FREQUENCY, SHAPE, ROLE = slice(0, 3), 3, 4, 5
ROW_WIDTH = 6
PIECE_COUNT, FREQUENCY_COUNT, SHAPE_COUNT = 30_522, 17, 25

# What a token can be to a name.
BREAK, WORD, OF, SHORTENED, ARTICLE, DASH, FULL_STOP, POSSESSIVE = range(8)
_ROLES = {
    "of": OF,
    "'s": POSSESSIVE,
    "’s": POSSESSIVE,
    "-": DASH,
    ".": FULL_STOP,
    **dict.fromkeys(("a", "an", "my", "our"), ARTICLE),
    **dict.fromkeys(("st", "ste", "mt", "ft", "pt", "co", "n", "s", "e", "w", "ne", "nw", "se", "sw"), SHORTENED),
}
_SHAPES = ("mark", "digits", "lower", "title", "upper", "mixed")
_STAND_INS = {LINK: "[unused1]", HANDLE: "[unused2]"}
_DIGIT = re.compile(r"\d")
_ROW = struct.Struct(f"{ROW_WIDTH}i")
_CACHED_WORDS = 12_000


class Vocabulary:
    def __init__(self) -> None:
        self._pieces = WordPiece.from_file(str(SHIPPED / "english-pieces.txt"), max_input_chars_per_word=40)
        self._row = lru_cache(maxsize=_CACHED_WORDS)(self._make_row)

    def rows(self, words: Iterable[str], keys: Iterable[str]) -> NDArray[np.int32]:
        return np.frombuffer(b"".join(map(self._row, words, keys, strict=True)), np.int32).reshape(-1, ROW_WIDTH)

    def _make_row(self, word: str, key: str) -> bytes:
        spelling = _STAND_INS.get(key) or _DIGIT.sub("0", key or word).replace("’", "'")
        ids = [piece.id for piece in self._pieces.tokenize(spelling)]
        pieces = [*ids[:2], ids[-1]] if len(ids) > 2 else [*ids, 0, 0, 0][:3]
        case = 0 if key in _STAND_INS else _SHAPES.index(shape(word))
        shape_and_length = case and 4 * case + min(len(word), 4) - 1
        role = _ROLES.get(word.lower(), WORD if key[:1].isalnum() else BREAK)
        frequency = round(2 * zipf_table("en").get(key, 0))
        return _ROW.pack(*pieces, frequency, shape_and_length, role)
