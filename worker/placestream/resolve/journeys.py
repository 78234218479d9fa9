"""Names at the two ends of a journey, or of help sent from one place to another.

"Cleveland volunteers deploy to Texas" is no reason to think of Cleveland, Texas, and it is about Texas.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from placestream.resolve import words
from placestream.resolve.ballot import Ballot
from placestream.resolve.links import text_between
from placestream.resolve.relations import QUALIFIERS

_FEW_WORDS = r"(?:[\w'’-]+ ){0,4}"
_GOING = rf"(?:{'|'.join(words.GOING)})"
_GOES_TO = re.compile(
    rf"(?i)(?:['’]s)? {_FEW_WORDS}{_GOING} {_FEW_WORDS}(?:to|for|a|hacia) #?| {_FEW_WORDS}arriv\w+ in #?"
)
_HELPS = re.compile(rf"(?i)(?:['’]s|-\w+)? {_FEW_WORDS}(?:{'|'.join(words.HELPING)}) (?:[\w$][\w'’$,-]* ){{0,5}}#?")
_TO, _FROM = re.compile(r"(?i) (?:to|a|hasta) #?"), re.compile(r"(?i) (?:from|desde) #?")
_ENDS_IN_TO, _ENDS_IN_FROM = re.compile(r"(?i)\b(?:to|for|with|a|para) #?$"), re.compile(r"(?i)\b(?:from|desde) #?$")
_LONGEST_GAP, _LOOK_BACK = 70, 10  # characters


def far_ends(text: str, ballots: Sequence[Ballot]) -> Iterator[tuple[Ballot, Ballot]]:
    """Each name, with a state or country that the words between them put it outside of."""
    for first, second in pairwise(ballots):
        between = text_between(text, first, second, _LONGEST_GAP)
        if not between or _is_wide(first) == _is_wide(second):
            continue
        if _is_wide(second):
            if _GOES_TO.fullmatch(between):
                yield first, second
            continue
        before = text[max(0, first.mention.start - _LOOK_BACK) : first.mention.start]
        if _FROM.fullmatch(between):  # but not "rain for Texas from Paris to Tyler"
            if _ENDS_IN_TO.search(before) and not _TO.match(text, second.mention.end):
                yield second, first
        elif _ENDS_IN_FROM.search(before) and (_TO.fullmatch(between) or _GOES_TO.fullmatch(between)):
            yield second, first


def helps(text: str, first: Ballot, second: Ballot) -> bool:
    """Whether the words between two names have the first helping the second."""
    between = text_between(text, first, second, _LONGEST_GAP) or ""
    return _HELPS.fullmatch(between) is not None and words.HELPED.isdisjoint(between.lower().split())


def _is_wide(ballot: Ballot) -> bool:
    return any(entry.kind in QUALIFIERS for entry in ballot.reading.entries[:1])
