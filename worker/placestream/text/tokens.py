"""Tweet tokens with exact offsets."""

import itertools
import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from placestream.text.fold import fold
from placestream.text.hashtags import split_hashtag

# Keys that are not words. No name holds one, so each ends any gazetteer match.
LINK, HANDLE, HASH = "<link>", "<handle>", "#"
# The key of marks that may stand inside a name without being part of it: "St. Louis", "Port-au-Prince".
JOINER = ""
_TYPICAL = {LINK: "http", HANDLE: "@user"}

# Bluesky writes links without a scheme, and handles as domains. Only common endings count, for "st.louis/chicago".
_TOP_DOMAINS = "com|org|net|gov|gob|edu|info|social|news|app|io|ly|tv|es|cat|cl|mx|co|pe|ar|uk|au"
_DOMAIN_END = rf"(?:\.[a-z0-9-]+){{0,4}}\.(?:{_TOP_DOMAINS})"
LINK_START = rf"(?:(?i:https?://|www\.|pic\.twitter\.com/)|(?<![\w.-])[a-z0-9-]+{_DOMAIN_END}/)"
_LETTERS = r"[^\W\d_]+(?:[\u0300-\u036f\xad]+[^\W\d_]*)*"  # with accents set apart, and soft hyphens
_TOKEN = re.compile(
    rf"""
    (?P<link>{LINK_START}\S*)
  | (?P<handle>@\w+(?:@\w[\w.-]*\w|(?:-\w+)*{_DOMAIN_END}\b)?)
  | (?P<hashtag>[#＃]\ ?\w[\w\u0300-\u036f]*)
  | [^\W\d_](?:\.[^\W\d_]){{1,4}}(?![^\W\d_])          # U.S, D.C
  | (?i:ee\.\ ?uu)\b
  | {_LETTERS}(?:['’´`·](?![sS]\b){_LETTERS})*         # O'Higgins and don't are one word each
  | ['’´`][sS]\b
  | \d+(?:[.,:]\d+)*
  | (?P<mark>\S)(?P=mark)*\ufe0f?
    """,
    re.VERBOSE,
)
_HASHTAG_PART = re.compile(rf"{_LETTERS}|\d+")
_JOINERS = frozenset("-‐‑–.'’‘`´")
# Text is tokenised a blank-separated chunk at a time, as chunks repeat. Long ones, links and handles seldom do.
# A sign set apart from its word, as exports of tokenised text have it, is still a hashtag: "# HoustonFlood".
_BLANK = re.compile(r"\s(?<!(?i:ee\. (?=uu)))(?<!(?<!\S)# (?=[^\W\d_]))")
_ONE_TOKEN = re.compile(r"https?://[\w./]*|@\w+")
_GLUED_LINK = re.compile(r"(?<=\w)(?=https?://|pic\.twitter\.com/)")
_LINE_BREAK = re.compile(r"[\n\r\t\u2028]\s*")
_LONGEST_CACHED_CHUNK = 40
_CACHED_CHUNKS = 12_000


@dataclass(frozen=True, slots=True)
class Tokens:
    """A text's tokens as parallel sequences. `text[starts[i]:ends[i]] == words[i]`.

    A hashtag is its sign followed by its words. Letters and digits are apart: "I45" is two tokens.
    """

    words: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()  # the folded word, or LINK, HANDLE, HASH, JOINER or the mark itself
    starts: tuple[int, ...] = ()
    ends: tuple[int, ...] = ()
    in_hashtag: tuple[bool, ...] = ()

    def __len__(self) -> int:
        return len(self.words)

    def typical_words(self) -> Iterator[str]:
        """The words, with all links alike and all handles alike, for whatever works something out once a word."""
        return map(_TYPICAL.get, self.keys, self.words, strict=True)


_Token = tuple[str, str, int, int, bool]


def tokenise(text: str, lang: str) -> Tokens:
    """`lang` is the language whose word frequencies split hashtags."""
    rows, at = [], 0
    for chunk in _BLANK.split(text):
        length = len(chunk)
        one_off = length > _LONGEST_CACHED_CHUNK or chunk.startswith(("http", "@"))
        if one_off and _ONE_TOKEN.fullmatch(chunk):
            rows.append((chunk, HANDLE if chunk[0] == "@" else LINK, at, at + length, False))
        else:
            for word, key, start, end, in_hashtag in (_scan if one_off else _scan_cached)(chunk, lang):
                rows.append((word, key, at + start, at + end, in_hashtag))
        at += length + 1
    return Tokens(*zip(*rows, strict=True))


def line_starts(text: str, tokens: Tokens) -> list[int]:
    """The tokens that follow a line break or a tab. No name runs over one."""
    starts = (bisect(tokens.starts, found.start()) for found in _LINE_BREAK.finditer(text))
    return [at for at in starts if at < len(tokens)]


def name_key(name: str) -> str:
    """The form under which a name is indexed and looked up: the keys of its tokens, joined by blanks."""
    if name.isascii() and name.replace(" ", "").isalpha():
        return " ".join(name.lower().split())
    return " ".join(filter(None, (_key(found.group()) for found in _TOKEN.finditer(name.replace("#", " ")))))


def compact_key(name: str) -> str:
    """The key without blanks, as a hashtag spells it."""
    return name_key(name).replace(" ", "")


def _key(word: str) -> str:
    if word in _JOINERS:
        return JOINER
    if word[0].isdigit():
        return word
    if word[0].isalpha() or word[-1].isalpha():
        return fold(word).replace(" ", "")
    return "…" if word[0] in _JOINERS else word[0]  # a run of marks counts as one


def _scan(chunk: str, lang: str) -> tuple[_Token, ...]:
    if chunk.isascii() and chunk.isalpha():
        return ((chunk, fold(chunk), 0, len(chunk), False),)
    tokens: list[_Token] = []
    glued_link = _GLUED_LINK.search(chunk)
    cut = glued_link.start() if glued_link else len(chunk)
    for found in itertools.chain(_TOKEN.finditer(chunk, 0, cut), _TOKEN.finditer(chunk, cut)):
        word, (start, end) = found.group(), found.span()
        if found.lastgroup == "hashtag":
            tokens.append((word[0], HASH, start, start + 1, True))
            tokens.extend(_hashtag_words(chunk, start + 1, end, lang))
        else:
            key = LINK if found.lastgroup == "link" else HANDLE if found.lastgroup == "handle" else _key(word)
            tokens.append((word, key, start, end, False))
    return tuple(tokens)


_scan_cached = lru_cache(maxsize=_CACHED_CHUNKS)(_scan)


def _hashtag_words(chunk: str, start: int, end: int, lang: str) -> list[_Token]:
    tokens = []
    for part in _HASHTAG_PART.finditer(chunk, start, end):
        run, first = part.group(), part.start()
        for stop in [len(run)] if run.isdigit() else split_hashtag(run, lang):
            last = part.start() + stop
            tokens.append((chunk[first:last], _key(chunk[first:last]), first, last, True))
            first = last
    return tokens
