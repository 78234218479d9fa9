"""What hints at where a post is about, though it is no mention: "bushfire", "MD-100", "@abc13houston", "KHOU"."""

import re
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.usage import Usage, usages
from placestream.places import Kind
from placestream.resolve import words
from placestream.resolve.ballot import Ballot
from placestream.resolve.ballots import spans_of
from placestream.resolve.relations import contains
from placestream.resolve.spans import Spans
from placestream.resolve.surroundings import Hint
from placestream.text.frequency import word_language
from placestream.text.tokens import HANDLE, HASH, JOINER, Tokens, tokenise
from placestream.text.word_lists import read_sections

_LEAST_PROMINENCE = 5.0  # a smaller place's name in a handle or hashtag is mostly chance
_LONGEST_HANDLE, _LONGEST_CODE = 30, 4
_CACHED_HANDLES = 1024
_MOST_HINTS = 12  # each is weighed against every entry, so this keeps a long post's cost linear


def _hint(section: str) -> Hint:
    source, _, codes = section.partition(" in ")
    places = [code.split(".") for code in codes.split()]
    states = (code for country, *own in places for state in own for code in (country, f"{country}.{state}"))
    return Hint(source, countries=frozenset(country for country, *_ in places), states=frozenset(states))


_HINTS = {
    phrase: hint
    for section, phrases in read_sections(Path(__file__).with_name("clues.txt")).items()
    for hint in [_hint(section)]
    for phrase in phrases
}
_OPENINGS = frozenset(phrase.split()[0] for phrase in _HINTS)
_LONGEST_PHRASE = max(len(phrase.split()) for phrase in _HINTS)
_STATIONS = {
    sign: town for town, signs in read_sections(Path(__file__).with_name("stations.txt")).items() for sign in signs
}
# "KHOU", "@BlakeKHOU11" and "@khounews", but not "@karen".
_CALL_SIGN = re.compile(
    r"[CKWckw](?:(?<![A-Z].)(?<=[A-Z])[A-Z]{2,3}(?![A-Z]{2})|(?<=[@#][a-z])[a-z]{2,3}(?=news|tv|[^a-z]|$))"
)


class Clues:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._in_handle = lru_cache(_CACHED_HANDLES)(self._read_handle)

    def hints(self, text: str, lang: str | None, ballots: Sequence[Ballot]) -> list[Hint]:
        """A word inside a mention is none: "Hurricane Ridge"."""
        tokens, hints = tokenise(text, word_language(lang)), list[Hint]()
        mentions = spans_of(ballots)
        for at, key in enumerate(tokens.keys):
            if key == HANDLE:
                hints += self._in_handle(tokens.words[at][1:_LONGEST_HANDLE], word_language(lang))
            elif key in _OPENINGS and not mentions.first_over(tokens.starts[at], tokens.ends[at]):
                phrases = (" ".join(tokens.keys[at : at + length]) for length in range(1, _LONGEST_PHRASE + 1))
                hints += filter(None, map(_HINTS.get, phrases))
            elif len(key) <= _LONGEST_CODE and _is_code(tokens, at, mentions):
                hints += self._of_code(key)
        for sign in map(str.lower, _CALL_SIGN.findall(text)):
            if town := _STATIONS.get(sign) or _STATIONS.get(sign[:3]):
                hints += self._of_station(town)
        return list(dict.fromkeys(hints))[:_MOST_HINTS]

    def _of_code(self, key: str) -> list[Hint]:
        """Here "NY" is the state and not the city."""
        coded = [entry for entry in self._large(key) if entry.form is Form.ABBREVIATION]
        return [Hint("code", place=entry) for entry in [entry for entry in coded if entry.kind is Kind.STATE] or coded]

    def _of_station(self, town: str) -> list[Hint]:
        name, _, code = town.partition(", ")
        if not (state := self._gazetteer.by_code(code)):
            return []
        towns = (entry for entry in self._gazetteer.lookup(name) if entry.kind is Kind.CITY and contains(state, entry))
        return [Hint("call sign", place=entry) for entry in towns][:1]

    def _read_handle(self, handle: str, lang: str) -> list[Hint]:
        keys = tokenise(HASH + handle, lang).keys
        used_as = usages(keys)
        names = [
            " ".join(keys[first:stop])
            for first, stop, *_ in self._gazetteer.scan(keys)
            if stop - first > 1 or used_as[first] == Usage.PLACE
        ]
        return [
            Hint("handle", countries=(entry.country,)) if entry.kind is Kind.COUNTRY else Hint("handle", place=entry)
            for name in names
            for entry in self._large(name)
        ]

    def _large(self, key: str) -> list[Entry]:
        return [entry for entry in self._gazetteer.lookup(key) if entry.prominence >= _LEAST_PROMINENCE]


def _is_code(tokens: Tokens, at: int, mentions: Spans) -> bool:
    """As in "#derbyny" and the road "MD-100"."""
    key, word, following = tokens.keys[at], tokens.words[at], tokens.keys[at + 1 : at + 3]
    if len(following) == 2 and following[0] == JOINER and following[1].isdigit():
        return word.isupper()
    if not tokens.in_hashtag[at] or key == HASH or mentions.first_over(tokens.starts[at], tokens.ends[at]):
        return False
    ends_the_tag = not following or following[0] == HASH or not tokens.in_hashtag[at + 1]
    unlike_a_word = word.isupper() or key not in words.CODES_OR_WORDS
    return ends_the_tag and unlike_a_word and bool(mentions.first_over(tokens.starts[at - 1], tokens.ends[at - 1]))
