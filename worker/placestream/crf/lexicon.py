"""What is known of a language's words before any post is read: lemma, part of speech, frequency and use as a name."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

import marisa_trie

from placestream.errors import PlacestreamError

FORMAT = "1"
_FORMAT_KEY = "<format>"
SUFFIX_MARK = "-"  # opens the key of an ending, whose part of speech unlisted words take
SUFFIX_LENGTHS = (4, 3, 2)


class Tag(StrEnum):
    """The parts of speech of the paper's patterns, with proper nouns apart."""

    NOUN = "N"
    PROPER = "P"
    ADJECTIVE = "A"
    VERB = "V"
    ADVERB = "R"
    DETERMINER = "D"
    PREPOSITION = "S"
    FUNCTION = "C"  # conjunctions, pronouns and interjections
    NUMBER = "Z"
    MARK = "F"


class Usage(StrEnum):
    """How a word is written inside the sentences of the training corpora."""

    LOWER = "lower"
    MIXED = "mixed"
    PLACE = "place"  # capitalised, and mostly part of a place's name
    NAME = "name"  # capitalised, and mostly part of something else: a person or an organisation
    UNSEEN = "unseen"


class Lexeme(NamedTuple):
    lemma: str
    tag: Tag  # its commonest
    zipf: float  # 0 if unlisted
    in_dictionary: bool  # as a common word
    usage: Usage


def write_lexicon(lexemes: Iterable[tuple[str, Lexeme]], path: Path) -> None:
    rows = [(_FORMAT_KEY, FORMAT.encode())]
    for key, (lemma, tag, zipf, in_dictionary, usage) in lexemes:
        rows.append((key, f"{'' if lemma == key else lemma} {tag} {zipf:.1f} {in_dictionary:d} {usage}".encode()))
    # A worker may have the old file mapped, and would crash if it were written over.
    unfinished = path.with_suffix(".part")
    marisa_trie.BytesTrie(rows).save(str(unfinished))
    unfinished.replace(path)


class Lexicon:
    """Memory-mapped, so it opens at once and costs next to no memory."""

    def __init__(self, path: Path) -> None:
        self._trie = marisa_trie.BytesTrie()
        try:
            self._trie.mmap(str(path))
        except RuntimeError:
            raise PlacestreamError(f"{path} is missing or damaged: `placestream train crf` writes it") from None
        if self._trie.get(_FORMAT_KEY) != [FORMAT.encode()]:
            raise PlacestreamError(f"{path} is not a lexicon of format {FORMAT}: run `placestream train crf` again")

    def lexeme(self, key: str) -> Lexeme:
        """`key` is a folded word."""
        if listed := self._listed(key):
            return listed
        endings = (self._listed(SUFFIX_MARK + key[-length:]) for length in SUFFIX_LENGTHS)
        tag = next((ending.tag for ending in endings if ending), Tag.NOUN)
        return Lexeme(key, tag, 0.0, False, Usage.UNSEEN)

    def _listed(self, key: str) -> Lexeme | None:
        rows = self._trie.get(key)
        if not rows:
            return None
        lemma, tag, zipf, in_dictionary, usage = rows[0].decode().split(" ")
        return Lexeme(lemma or key, Tag(tag), float(zipf), in_dictionary == "1", Usage(usage))
