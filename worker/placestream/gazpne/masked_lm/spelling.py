"""What the spelling of a post's words says about where names start and end."""

from collections.abc import Iterator
from pathlib import Path

from placestream.gazpne.candidates import ClassifiedPost
from placestream.gazpne.masked_lm.word_types import WordTypes
from placestream.places import Kind
from placestream.text.frequency import zipf_table
from placestream.text.tokens import JOINER
from placestream.text.word_lists import read_sections

WORDS = {name: frozenset(words) for name, words in read_sections(Path(__file__).parent / "words.txt").items()}
PROPER_NOUN = "^"

_KIND_BY_WORD = {word: kind for kind in Kind for word in WORDS.get(kind, ())}
_EVERYDAY_ZIPF = 4.0  # once in 100,000 words
_FUNCTION_WORD_ZIPF = 5.7  # about the commonest 200 words
_ROAD_NUMBER_DIGITS = 4
_MOST_WORDS = 5  # of a street or building

Span = tuple[int, int]


class Spelling:
    def __init__(self, post: ClassifiedPost, word_types: WordTypes) -> None:
        self._tokens, self._tags, self._word_types = post.tokens, post.tags, word_types
        self.words, self.keys = post.tokens.words, post.tokens.keys
        self._zipf = zipf_table("en")

    def zipf(self, i: int) -> float:
        return float(self._zipf.get(self.keys[i], 0))

    def is_ordinary(self, i: int) -> bool:
        """Whether cased models have met the word in lower case often enough to have a piece for it."""
        return self._word_types.prior(self.keys[i]) is not None

    def is_everyday(self, i: int) -> bool:
        return self.is_ordinary(i) and self.zipf(i) >= _EVERYDAY_ZIPF

    def is_capitalised(self, i: int) -> bool:
        return self.words[i][0].isupper()

    def is_generic(self, i: int) -> bool:
        key = self.keys[i]
        return key in _KIND_BY_WORD or key in WORDS["compass"] or key in WORDS["inner"] or len(key) < 2

    def is_glued(self, i: int) -> bool:
        """Whether the token is a later part of one word, as "rd" is of "3rd"."""
        return i > 0 and self._tokens.starts[i] == self._tokens.ends[i - 1] and self.keys[i - 1].isalnum()

    def kind_by_shape(self, first: int, stop: int) -> Kind | None:
        """The kind of a name that says what it is: "Kuykendahl Rd", "Lake Travis", "I 290"."""
        keys = [key for key in self.keys[first:stop] if key != JOINER]
        if len(keys) < 2:
            return None
        if keys[-1].isdigit():
            is_road_number = len(keys) == 2 and len(keys[1]) <= _ROAD_NUMBER_DIGITS and keys[1][0] != "0"
            return Kind.STREET if is_road_number and keys[0] in WORDS["numbered"] else None
        is_opened = keys[0] in WORDS["opening"] and (len(keys) == 2 or keys[1] == "of")
        return _KIND_BY_WORD.get(keys[-1], _KIND_BY_WORD.get(keys[0], Kind.OTHER) if is_opened else None)

    def shaped_spans(self) -> Iterator[Span]:
        """Road numbers, and runs of a name's words that a word such as "Creek" closes or "Lake" opens."""
        for i, key in enumerate(self.keys):
            following = i + 1 + (self.keys[i + 1 : i + 2] == (JOINER,) and self._joins(i + 1))
            following += key in WORDS["opening"] and self.keys[following : following + 1] == ("of",)
            if following < len(self.keys):
                numbered = key in WORDS["numbered"] and self.keys[following].isdigit()
                opened = key in WORDS["opening"] and self.is_capitalised(i) and self._may_be_in_name(following)
                if opened or (
                    numbered and (self.is_capitalised(i) or key not in WORDS["numbered_or_plain"] or key == "i")
                ):
                    yield i, following + 1
            if key in _KIND_BY_WORD and (first := self._start_of_name(i)) < i:
                yield first, i + 1

    def _start_of_name(self, last: int) -> int:
        first = at = last
        # In lower case, most kinds of place are being described and not named: "a Marysville school".
        if not self.is_capitalised(last) and _KIND_BY_WORD[self.keys[last]] in (Kind.BUILDING, Kind.CITY):
            return first
        while at > 0 and last - at < _MOST_WORDS:
            at -= 1
            if self._tokens.in_hashtag[at] != self._tokens.in_hashtag[last]:
                break
            if self._joins(at):
                continue
            closes_another = at < last - 1 and self.keys[at] in WORDS["street_ending"]
            if closes_another or not self._may_be_in_name(at):
                break
            if not self.is_capitalised(last) and self.is_everyday(at) and first < last:
                break
            if self.is_capitalised(first) and first < last and not self.is_capitalised(at):
                break
            first = at - 1 if self.keys[at] in WORDS["ordinal"] and self.is_glued(at) else at
        return first

    def _joins(self, i: int) -> bool:
        """Whether the token is the possessive of "St. Luke's" or the mark in "St. Luke" or "Bush-Holley"."""
        if i == 0 or self.words[i] not in ("'s", "’s", ".", "-"):
            return False
        if self.words[i] == ".":
            return self.keys[i - 1] in WORDS["shortened"] or len(self.keys[i - 1]) == 1
        if self.words[i] == "-":
            return self.is_glued(i) and self._tokens.starts[i + 1 : i + 2] == (self._tokens.ends[i],)
        owner = self._word_types.prior(self.words[i - 1])
        return owner is None or not owner.location_leads  # "Houston's Memorial Park" is two

    def _may_be_in_name(self, i: int) -> bool:
        key = self.keys[i]
        if key in WORDS["ordinal"] and self.is_glued(i):
            return True
        if not key.isalpha() or key in WORDS["outside"]:
            return False
        if not self.is_ordinary(i):
            return self.is_capitalised(i) or self._tags[i] == PROPER_NOUN
        if self.is_capitalised(i) and (key in WORDS["compass"] or key in WORDS["shortened"] or key in _KIND_BY_WORD):
            return True
        return self.is_capitalised(i) and self._tags[i] in "^NA" and self.zipf(i) < _FUNCTION_WORD_ZIPF
