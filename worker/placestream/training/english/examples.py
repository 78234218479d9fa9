"""A training post with its labels, which may be partial or soft, and the edits that keep them aligned."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from placestream.gazpne.labels import BEGIN, INSIDE, KINDS, OUTSIDE, TAGS
from placestream.places import Kind
from placestream.text.tokens import Tokens

NO_KIND = -1


@dataclass(frozen=True, slots=True)
class Mark:
    """A stretch of text and how likely it is to be part of a place. Unmarked text is not."""

    start: int
    end: int
    kind: Kind | None = None
    place: float | None = 1.0  # None where the corpus cannot be trusted either way
    begins: float = 1.0  # the chance that a name starts here rather than goes on


@dataclass(frozen=True, slots=True)
class Example:
    text: str
    marks: tuple[Mark, ...] = ()  # in order, without overlaps
    hints: NDArray[np.float16] | None = None  # the teacher's state at each token of the text as it read it

    def edited(self, edits: Iterable[tuple[int, int, str]]) -> "Example":
        """With each (start, end, new text) applied. An edit lies within one mark or outside all."""
        text, marks = self.text, self.marks
        for start, end, new in sorted(edits, reverse=True):
            text = text[:start] + new + text[end:]
            shift = len(new) - (end - start)
            marks = tuple(
                replace(m, start=m.start + shift * (m.start >= end), end=m.end + shift * (m.end > start)) for m in marks
            )
        return Example(text, marks)

    def targets(self, tokens: Tokens) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """For each token the probabilities of the tags, all zero where unknown, and the index of its kind."""
        tags = np.zeros((len(tokens), len(TAGS)), np.float32)
        tags[:, OUTSIDE] = 1
        kinds = np.full(len(tokens), NO_KIND)
        for mark in self.marks:
            covered = [i for i, start in enumerate(tokens.starts) if start < mark.end and tokens.ends[i] > mark.start]
            for i in covered:
                if mark.place is None:
                    tags[i] = 0
                    continue
                begins = mark.place * mark.begins if i == covered[0] else 0
                tags[i, [OUTSIDE, BEGIN, INSIDE]] = 1 - mark.place, begins, mark.place - begins
                if mark.kind is not None:
                    kinds[i] = KINDS.index(mark.kind)
        return tags, kinds
