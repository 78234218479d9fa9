"""A post's words, and how well each fits each language."""

import re
import unicodedata
from dataclasses import dataclass

import marisa_trie
import numpy as np
from numpy.typing import NDArray

from placestream.text.tokens import LINK_START

# The languages told apart by their words: those with a path, their neighbours, and the commonest in Latin script.
LANGUAGES = ("en", "es", "ca", "gl", "pt", "eu", "fr", "it", "de", "nl", "id", "tl", "tr", "sv", "pl", "ro")
REST = len(LANGUAGES)  # the column of all other languages together
COLUMNS = {lang: column for column, lang in enumerate(LANGUAGES)}
ENGLISH_PATH = [COLUMNS["en"]]
SPANISH_PATH = [COLUMNS[lang] for lang in ("es", "ca", "gl")]  # Valencian is detected as Catalan

# How a word is written, which says how likely it is to be part of a name. OPENING is a TITLE word that starts the post.
LOWER, TITLE, OPENING, UPPER, IN_HASHTAG, PARTICLE = STYLES = range(6)
NAME_PARTICLES = frozenset({"de", "del", "la", "las", "los", "el", "da", "do", "das", "dos", "di", "du"})

_READ_CHARACTERS = 600  # two full tweets; more only costs time
_ENDING_LETTERS = 3
_SHORTEST_HASHTAG_WORD = 4  # shorter words turn up by chance inside any name

_LINK_OR_HANDLE = re.compile(rf"(?:(?i:https?:)|{LINK_START}).*|@[\w.@-]*|^RT:?$")
# The usual ones are taken out at once, as they seldom repeat and would fill the caches.
_WHOLE_LINK_OR_HANDLE = re.compile(r" (?:https?:\S*|@[\w.@-]*(?!\S))")
_DECORATIVE = re.compile("[\U0001d400-\U0001d7ff\uff21-\uff5a]")  # the letters that posts use for bold or wide text
_LATIN = re.compile("[a-zA-Z]")
_WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)?")
_WORDY_CHUNK = re.compile(r"(?<!\S)(?!@|https?:|www\.|RT\b)\S*?[^\W\d_]")
_HASHTAG_BREAK = re.compile(r"(?<=[a-zà-ÿ])(?=[A-ZÀ-Þ])")
_UNREADABLE = re.compile(r"[#＃\x00\ud800-\udfff]")
_REPEATED_LETTER = re.compile(r"(.)\1+")


def chunks(text: str) -> list[str]:
    """The start of a post, split at blanks. A long one may open with many handles or numbers, which are passed over."""
    if len(text) > _READ_CHARACTERS and (wordy := _WORDY_CHUNK.search(text)):
        text = text[wordy.start() : wordy.start() + _READ_CHARACTERS]
    text = text[:_READ_CHARACTERS]
    if not text.isascii() and _DECORATIVE.search(text):
        text = unicodedata.normalize("NFKC", text)
    return _WHOLE_LINK_OR_HANDLE.sub("", text).split()


def plain_chunk(chunk: str) -> str:
    """The chunk without a link or handle, and with a hashtag as words."""
    chunk = _LINK_OR_HANDLE.sub("", chunk).replace("’", "'")
    return _UNREADABLE.sub(" ", _HASHTAG_BREAK.sub(" ", chunk) if "#" in chunk else chunk)


def plain_text(text: str) -> str:
    return " ".join(map(plain_chunk, chunks(text))).lower()


def has_latin_letters(text: str) -> bool:
    """Outside links and handles. Accented letters count."""
    return _LATIN.search(unicodedata.normalize("NFKD", plain_text(text))) is not None


def words_of(plain: str) -> list[str]:
    return _WORD.findall(plain)


def style_of(word: str) -> int:
    if word in NAME_PARTICLES:
        return PARTICLE
    return UPPER if word.isupper() else TITLE if word[0].isupper() else LOWER


def ending(word: str) -> str:
    """The key under which the table lists what words that end like this one have in common."""
    return "-" + word[-_ENDING_LETTERS:]


@dataclass(frozen=True, slots=True)
class WordTable:
    """Row i is the word or ending with id i. The last row, all zeros, is for anything else."""

    keys: marisa_trie.Trie
    fit: NDArray[np.int8]  # tenths of an order of magnitude below the word's best language

    def look_up(self, word: str, in_hashtag: bool) -> tuple[list[int], bool]:
        """The rows that speak for a lower-case word, and whether it is listed."""
        row = self.keys.get(word)
        if row is None:
            row = self.keys.get(_REPEATED_LETTER.sub(r"\1", word))  # "holaaaa"
        if row is not None:
            return [row], True
        if in_hashtag and (rows := self._words_within(word)):
            return rows, True
        return [self.keys.get(ending(word), len(self.keys))], False

    def _words_within(self, letters: str) -> list[int]:
        rows, at = [], 0
        while at < len(letters):
            longest = max(self.keys.prefixes(letters[at:]), key=len, default="")
            if len(longest) < _SHORTEST_HASHTAG_WORD:
                at += 1
            else:
                rows.append(self.keys[longest])
                at += len(longest)
        return rows
