"""From the classifier's candidates to the names worth asking the models about.

The authors' program leans on a trained entity tagger to cut, veto and add candidates. Here spelling, word frequencies
and the gazetteer do that, so that no labelled place is needed.
"""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from placestream.gazetteer.entry import Form, NameHit
from placestream.gazpne.candidates import ClassifiedPost
from placestream.gazpne.masked_lm.spelling import PROPER_NOUN, WORDS, Span, Spelling
from placestream.gazpne.masked_lm.word_types import WordTypes
from placestream.places import Kind
from placestream.text.tokens import JOINER

_WELL_KNOWN = 5.0  # the prominence of a place of 100,000 people
_KNOWN_IN_LOWER_CASE = 5.5  # lesser names turn up by chance in slang, hashtags and other languages
# A place's name has a Zipf frequency about 2 below its prominence. A word much commoner mostly means something else.
_LEAST_RARITY = 1.6
_LONGEST_ABBREVIATION = 3
_MOST_UNKNOWN_WORDS = 3


class Standing(Enum):
    """What speaks for a name before any model is asked."""

    FAMOUS = auto()  # the gazetteer has it, and it seldom means anything else
    SHAPED = auto()  # it says what it is: "Kuykendahl Rd", "I 290"
    LOOSELY_SHAPED = auto()  # the same without capitals, as "long road" is too
    LISTED = auto()  # the gazetteer has it
    UNKNOWN = auto()


class Name(NamedTuple):
    first: int
    stop: int
    kind: Kind
    standing: Standing
    numbered_or_abbreviated: bool


class NameFinder:
    def __init__(self, post: ClassifiedPost, word_types: WordTypes) -> None:
        self._post, self._spelling = post, Spelling(post, word_types)
        self._words, self._keys = post.tokens.words, post.tokens.keys
        self._hits = {(hit.first, hit.stop): hit for hit in post.hits}

    def names(self) -> list[Name]:
        """In order and without overlaps, the longer of two rivals winning."""
        spans = {span for candidate in self._post.candidates for span in self._cut(candidate.first, candidate.stop)}
        spans.update(self._missed(), self._spelling.shaped_spans())
        names = [name for span in spans if self._may_be_name(name := self._name(*span))]
        taken: set[int] = set()
        kept = []
        for name in sorted(names, key=lambda n: (n.standing is Standing.UNKNOWN, n.first - n.stop, n.first)):
            if taken.isdisjoint(span := range(name.first, name.stop)):
                taken.update(span)
                kept.append(name)
        return sorted(kept, key=lambda name: name.first)

    def _cut(self, first: int, stop: int) -> list[Span]:
        """The classifier takes "Port Arthur TX" and "Texas homes" for names: keep the names within them too."""
        inside = [(a, b) for a in range(first, stop) for b in range(a + 1, stop + 1) if (a, b) in self._hits]
        if not self._spelling.kind_by_shape(first, stop):
            return [(first, stop), *inside]
        # Where there are capitals they show the name's extent better. In lower case only the classifier can.
        in_lower_case = not any(map(self._spelling.is_capitalised, range(first, stop)))
        return [(first, stop), *inside] if in_lower_case and not self._spelling.is_everyday(first) else inside

    def _missed(self) -> Iterator[Span]:
        """Gazetteer names that were tagged wrongly, and proper nouns after a word such as "in"."""
        for (first, stop), hit in self._hits.items():
            if hit.prominence >= _WELL_KNOWN or stop - first > 1 or self._follows_locative(first):
                yield first, stop
        for first in filter(self._follows_locative, range(len(self._keys))):
            stop = first
            while stop < min(len(self._keys), first + _MOST_UNKNOWN_WORDS) and self._is_proper(stop):
                stop += 1
            if stop > first:
                yield first, stop

    def _follows_locative(self, i: int) -> bool:
        return i > 0 and self._keys[i - 1] in WORDS["locative"]

    def _is_proper(self, i: int) -> bool:
        return self._spelling.is_capitalised(i) and self._post.tags[i] == PROPER_NOUN

    def _name(self, first: int, stop: int) -> Name:
        hit, shape = self._hits.get((first, stop)), self._spelling.kind_by_shape(first, stop)
        short = stop - first == 1 and len(self._keys[first]) <= _LONGEST_ABBREVIATION and self._words[first].isupper()
        abbreviated = hit is not None and (short or hit.form is Form.ABBREVIATION)
        if hit is not None and self._is_famous(hit):
            standing = Standing.FAMOUS
        elif shape:
            standing = Standing.SHAPED if self._is_firmly_shaped(first, stop, shape) else Standing.LOOSELY_SHAPED
        else:
            standing = Standing.LISTED if hit else Standing.UNKNOWN
        kind = hit.kind if hit else shape or Kind.OTHER
        return Name(first, stop, kind, standing, abbreviated or any(map(str.isdigit, self._keys[first:stop])))

    def _is_firmly_shaped(self, first: int, stop: int, kind: Kind) -> bool:
        spelling, last = self._spelling, stop - 1
        if self._keys[last].isdigit():
            on_road = spelling.is_capitalised(first) and self._follows_locative(first)
            return on_road or self._keys[first] not in WORDS["numbered_or_plain"] or self._words[first + 1] == "-"
        if self._keys[last] in WORDS["loose"]:
            return False
        if spelling.is_capitalised(first) and spelling.is_capitalised(last):
            return True
        return kind is not Kind.BUILDING and not spelling.is_ordinary(first)

    def _is_famous(self, hit: NameHit) -> bool:
        first, spelling = hit.first, self._spelling
        if hit.prominence < _WELL_KNOWN or self._keys[first] == "the":
            return False
        if hit.stop - first > 1:
            return hit.form is Form.PRIMARY or not all(map(spelling.is_ordinary, range(first, hit.stop)))
        if self._keys[first] in WORDS["famous"]:
            return self._words[first].isupper() or self._keys[first] not in WORDS["numbered_or_plain"]
        if hit.form is Form.ABBREVIATION or not (
            spelling.is_capitalised(first) or hit.prominence >= _KNOWN_IN_LOWER_CASE
        ):
            return False
        if spelling.is_ordinary(first) and not (hit.kind is Kind.COUNTRY and spelling.is_capitalised(first)):
            return False
        is_rare = hit.prominence - spelling.zipf(first) >= _LEAST_RARITY
        return is_rare and (hit.form is Form.PRIMARY or hit.kind is Kind.COUNTRY)

    def _may_be_name(self, name: Name) -> bool:
        first, spelling = name.first, self._spelling
        words = [i for i in range(first, name.stop) if self._keys[i] != JOINER]
        if self._keys[first] == "the" or (spelling.is_glued(first) and not self._post.tokens.in_hashtag[first]):
            return False
        if name.standing is Standing.FAMOUS:
            return True
        if name.numbered_or_abbreviated and name.standing is Standing.LISTED and len(words) == 1:
            is_plain_word = spelling.is_everyday(first) or spelling.is_generic(first)
            return self._keys[first] not in WORDS["compass"] and (self._words[first].isupper() or not is_plain_word)
        if all(map(spelling.is_generic, words)) and (len(words) == 1 or (first, name.stop) not in self._hits):
            return False
        if name.standing in (Standing.SHAPED, Standing.LOOSELY_SHAPED):
            return name.numbered_or_abbreviated or spelling.is_capitalised(first) or not spelling.is_everyday(first)
        ordinary = all(map(spelling.is_ordinary, words))
        if name.standing is Standing.UNKNOWN:
            return not ordinary and all(map(self._is_proper, words))
        return spelling.is_capitalised(first) or not ordinary
