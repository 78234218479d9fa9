"""Finding what overlaps a span among mentions that are in order and do not overlap each other."""

from bisect import bisect_right
from collections.abc import Iterable

from placestream.places import Mention

SURE_MENTION = 0.98  # an extractor this sure of a span has no doubt worth counting, and nor has a rule


class Spans:
    def __init__(self, mentions: Iterable[Mention]) -> None:
        self._mentions = list(mentions)
        self._ends = [mention.end for mention in self._mentions]

    def first_over(self, start: int, end: int) -> Mention | None:
        at = bisect_right(self._ends, start)
        return self._mentions[at] if at < len(self._ends) and self._mentions[at].start < end else None

    def enclose(self, start: int, end: int) -> bool:
        """Whether one takes in this span and more."""
        over = self.first_over(start, end)
        return over is not None and over.start <= start and end <= over.end and over.end - over.start > end - start
