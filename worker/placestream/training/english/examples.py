"""A training post with its labels, which may be partial or soft, and the edits that keep them aligned."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from placestream.gazpne.labels import BEGIN, INSIDE, KINDS, OUTSIDE, TAGS
from placestream.places import Kind
from placestream.text.tokens import Tokens
from placestream.training.corpus import LabelledPost

NO_KIND = -1
_SLACK = 1  # characters of a token beyond its mark, as in "Floridas coast"
_KINDS = {"street": Kind.STREET, "building": Kind.BUILDING}


class Convention(IntEnum):
    """What a corpus's labels call a place."""

    PLACES = 0  # every place name, as placestream reports them
    ENTITIES = 1  # what is neither a person nor an organisation, in general tweets
    CRISIS = 2  # the places that a disaster touches, with looser bounds


@dataclass(frozen=True, slots=True)
class Mark:
    """A stretch of text and how likely it is to be part of a place. Unmarked text is not."""

    start: int
    end: int
    kind: Kind | None = None
    place: float | None = 1.0  # None where the corpus cannot be trusted either way
    begins: float = 1.0  # the chance that a name starts here rather than goes on

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    marks: tuple[Mark, ...] = ()  # in order, without overlaps
    hints: NDArray[np.float16] | None = None  # the teacher's state at each token of the text as it read it
    convention: Convention = Convention.PLACES
    trust: float = 1.0  # scales the probabilities of its tags, and leaves the rest unknown

    def edited(self, edits: Iterable[tuple[int, int, str]]) -> Example:
        """With each (start, end, new text) applied. An edit lies within one mark or outside all."""
        text, marks = self.text, self.marks
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
            shift = len(new) - (end - start)
            marks = tuple(
                replace(m, start=m.start + shift * (m.start >= end), end=m.end + shift * (m.end > start)) for m in marks
            )
        return Example(text, marks, convention=self.convention)

    def targets(self, tokens: Tokens) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """For each token the probabilities of the tags, all zero where unknown, and the index of its kind."""
        tags = np.zeros((len(tokens), len(TAGS)), np.float32)
        tags[:, OUTSIDE] = 1
        kinds = np.full(len(tokens), NO_KIND)
        for mark in self.marks:
            covered = [i for i, start in enumerate(tokens.starts) if start < mark.end and tokens.ends[i] > mark.start]
            for i in covered:
                # A mark on part of a token, as in a hashtag that was split wrongly, says nothing about the whole.
                if mark.place is None or tokens.starts[i] < mark.start or tokens.ends[i] > mark.end + _SLACK:
                    tags[i] = 0
                    continue
                begins = mark.place * mark.begins if i == covered[0] else 0
                tags[i, [OUTSIDE, BEGIN, INSIDE]] = 1 - mark.place, begins, mark.place - begins
                if mark.kind is not None:
                    kinds[i] = KINDS.index(mark.kind)
        return self.trust * tags, kinds


def as_example(post: LabelledPost, toponym: Kind | None = None) -> Example:
    """Of a model-labelled post. Its places that are no street or building get the kind `toponym`."""
    marks = (
        Mark(span.start, span.end, _KINDS.get(span.kind or "", toponym), None if span.kind == "maybe" else 1.0)
        for span in sorted(post.places, key=lambda span: span.start)
    )
    return Example(post.text, tuple(marks))
