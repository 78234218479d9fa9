"""What hints at where a post is about, though it is no mention: "bushfire", "#alwx", "@abc13houston"."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.usage import Usage, usages
from placestream.resolve import words
from placestream.resolve.ballot import Ballot
from placestream.resolve.ballots import Spans
from placestream.resolve.languages import word_language
from placestream.resolve.surroundings import Hint
from placestream.text.tokens import HANDLE, HASH, Tokens, tokenise
from placestream.text.word_lists import read_sections

_LEAST_PROMINENCE = 5.0  # a smaller place's name in a handle or hashtag is mostly chance
_LONGEST_HANDLE = 30
_CACHED_HANDLES = 1024
_MOST_HINTS = 12  # each is weighed against every entry, so this keeps a long post's cost linear

_HINTS = {
    phrase: Hint(source, countries=frozenset(codes.split()))
    for section, phrases in read_sections(Path(__file__).with_name("clues.txt")).items()
    for source, codes in [section.split(" in ")]
    for phrase in phrases
}
_OPENINGS = frozenset(phrase.split()[0] for phrase in _HINTS)
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in _HINTS)


class Clues:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._in_handle = lru_cache(_CACHED_HANDLES)(self._read_handle)

    def hints(self, text: str, lang: str | None, ballots: Sequence[Ballot]) -> list[Hint]:
        """A word inside a mention is none: "Hurricane Ridge"."""
        tokens, hints = tokenise(text, word_language(lang)), list[Hint]()
        mentions = Spans([ballot for ballot in ballots if not ballot.hidden])
        for at, key in enumerate(tokens.keys):
            if key == HANDLE:
                hints += self._in_handle(tokens.words[at][1:_LONGEST_HANDLE], word_language(lang))
            elif (key in _OPENINGS or tokens.in_hashtag[at]) and not mentions.first_over(
                tokens.starts[at], tokens.ends[at]
            ):
                hints += self._at(tokens, at)
        return list(dict.fromkeys(hints))[:_MOST_HINTS]

    def _at(self, tokens: Tokens, at: int) -> Iterator[Hint]:
        keys = tokens.keys
        phrases = (" ".join(keys[at : at + length]) for length in range(1, _LONGEST_PHRASE + 1))
        yield from filter(None, map(_HINTS.get, phrases))
        if _is_tagged_code(tokens, at):
            coded = (entry for entry in self._large(keys[at]) if entry.form is Form.ABBREVIATION)
            yield from (Hint("hashtag", place=entry) for entry in coded)

    def _read_handle(self, handle: str, lang: str) -> list[Hint]:
        keys = tokenise(HASH + handle, lang).keys
        used_as = usages(keys)
        names = [
            " ".join(keys[first:stop])
            for first, stop, *_ in self._gazetteer.scan(keys)
            if stop - first > 1 or used_as[first] == Usage.PLACE
        ]
        return [Hint("handle", place=entry) for name in names for entry in self._large(name)]

    def _large(self, key: str) -> list[Entry]:
        return [entry for entry in self._gazetteer.lookup(key) if entry.prominence >= _LEAST_PROMINENCE]


def _is_tagged_code(tokens: Tokens, at: int) -> bool:
    """As in "#alwx", "#ALflood" and "#eqnz", but not "#onfire"."""
    before, after = tokens.keys[at - 1], tokens.keys[at + 1 : at + 2]
    if before == HASH and after and tokens.in_hashtag[at + 1] and after[0] in words.TOPICS:
        return after[0] == "wx" or tokens.words[at].isupper() or tokens.keys[at] not in words.CODES_OR_WORDS
    return before == "eq"
