"""Preparation: a post as tokens, words, pattern symbols and lines, which all four parsers read."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from placestream.crf.hashtags import HashtagSplitter
from placestream.crf.pack import Pack
from placestream.crf.words import Word, Words
from placestream.places import Kind
from placestream.text.tokens import Tokens, line_starts, tokenise

# Above this share of capitalised words a post is in title case or shouting, and its capitals mark no names.
_MOST_CAPITALS = 0.7
_FEWEST_WORDS_TO_JUDGE = 4
_BY_NEIGHBOURS = re.compile("[jz]")  # joiners and numbers, whose symbols depend on what stands beside them
_APART_LETTERS = frozenset("bcfgh")  # small letters that are no word or shorthand, and so belong to a number before
_LONGEST_LETTER_SUFFIX = 2  # "calle 86a", "carrera 7ma"


class Span(NamedTuple):
    """Tokens that a parser takes for a place."""

    first: int
    stop: int
    kind: Kind
    rule: str  # which of the parser's rules found it
    trust: float  # the confidence that this earns it before the tagger is heard


@dataclass(slots=True)
class Reading:
    tokens: Tokens
    words: list[Word]
    case: str  # "mixed", "lower", or "upper" for shouting and title case
    symbols: str  # one a token; packs/README.md has the key
    lines: list[tuple[int, int]]  # first and stop. No place runs over the end of a line.


def read(text: str, pack: Pack, words: Words, hashtags: HashtagSplitter) -> Reading:
    if pack.elision and any(mark in text for mark in "'’´`"):
        text = pack.elision.sub(" ", text)  # a blank for an apostrophe, so offsets stand
    tokens = hashtags.resplit(tokenise(text, pack.lang))
    found = words.of(tokens.words, tokens.keys)
    case = _case(found, tokens)
    symbols = [word.symbol for word in found] if case == "mixed" else [word.caseless_symbol for word in found]
    for symbol in _BY_NEIGHBOURS.finditer("".join(symbols)):
        if symbol[0] == "z":
            _mark_number(tokens, found, symbols, symbol.start())
        elif not _joins(tokens, found, symbol.start()):
            symbols[symbol.start()] = "x"
    return Reading(tokens, found, case, "".join(symbols), list(pairwise([0, *line_starts(text, tokens), len(found)])))


def _case(words: list[Word], tokens: Tokens) -> str:
    shapes = [
        word.shape for word, tagged in zip(words, tokens.in_hashtag, strict=True) if not tagged and word.key != "rt"
    ]
    capitals, small = shapes.count("Xx") + shapes.count("XX"), shapes.count("x")
    if not capitals:
        return "lower"
    total = capitals + small
    return "upper" if not small or (total >= _FEWEST_WORDS_TO_JUDGE and capitals > _MOST_CAPITALS * total) else "mixed"


def _glued(tokens: Tokens, position: int) -> bool:
    """Whether a token touches the one before it."""
    return 0 < position < len(tokens) and tokens.starts[position] == tokens.ends[position - 1]


def _joins(tokens: Tokens, words: list[Word], position: int) -> bool:
    """Whether a dot or dash is inside a name, as in "Av. Suba" and "Bío-Bío", or ends a phrase."""
    if tokens.words[position] == ".":
        before = words[position - 1]
        return position > 0 and ("abbreviation" in before.classes or (len(before.key) == 1 and before.key.isalpha()))
    return _glued(tokens, position) and _glued(tokens, position + 1)


def _mark_number(tokens: Tokens, words: list[Word], symbols: list[str], position: int) -> None:
    """Marks the letters that belong to a number: the "V" of "V-30" and the "B" of "87B"."""
    after = position + 1
    if after < len(words) and words[after].key.isalpha() and len(words[after].key) <= _LONGEST_LETTER_SUFFIX:
        if "unit" in words[after].classes and len(words[after].key) > 1:
            symbols[position] = "x"
        elif _glued(tokens, after) or _is_a_letter_apart(words[after : after + 2]):
            symbols[after] = "i"
    elif after < len(words) and "unit" in words[after].classes:
        symbols[position] = "x"
    before = position - 2 if position > 1 and symbols[position - 1] == "j" else position - 1
    if before >= 0 and "road" in words[before].classes:
        hyphenated = before == position - 2 and tokens.words[before + 1] != "."
        if hyphenated or (words[before].shape != "x" and _glued(tokens, position)):
            symbols[before] = "r"
        elif symbols[before] not in "sS" and words[before].shape != "x":
            symbols[before] = "R"


def _is_a_letter_apart(words: list[Word]) -> bool:
    """Whether the first is the "A" of "calle 19 A", and not that of "RUTA 5 A LA ALTURA" or the word "Y"."""
    letter, *following = words
    is_a_word = letter.key == "y" or (letter.key == "a" and any("article" in word.classes for word in following))
    return letter.key in _APART_LETTERS or (letter.shape == "X" and not is_a_word)
