"""How a name stands to the next one, by the words and marks between them."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise

from placestream.resolve import words
from placestream.resolve.ballot import Ballot
from placestream.text.tokens import name_key

_LONGEST_SHORT_FORM = 4  # letters
_LONGEST_GAP = 16  # characters between two names that are read as one phrase
# "Paris, Texas", "Paris Texas", "Paris (Texas)", "Paris, #Texas". A row of hashtags has no such order.
_PAIRING = re.compile(r"\.? ?[,(\[–-]\s{0,2}#?|\.? {0,2}")


class Link(Enum):
    """How a name stands to the other in the text."""

    APART = auto()
    BEFORE = auto()  # "Paris" to "Texas" in "Paris, Texas"
    AFTER = auto()
    LISTED_BEFORE = auto()  # the same where more names come before or after, so that it may be a list
    LISTED_AFTER = auto()


def text_between(text: str, before: Ballot, after: Ballot, longest: int) -> str | None:
    """None if the two mentions overlap, or stand more than `longest` characters apart."""
    end, start = before.mention.end, after.mention.start
    return text[end:start] if 0 <= start - end <= longest else None


def gap(text: str, before: Ballot, after: Ballot) -> str | None:
    """What stands between two mentions, if little does."""
    return text_between(text, before, after, _LONGEST_GAP)


def adjoin(text: str, before: Ballot, after: Ballot) -> bool:
    """Whether two mentions are written as a place and what it is in may be."""
    return _joint(gap(text, before, after))[0]


def read_links(text: str, ballots: Sequence[Ballot]) -> list[Link]:
    """How each mention but the last stands to the next."""
    gaps = [gap(text, before, after) for before, after in pairwise(ballots)]
    joints = list(map(_joint, gaps))
    links = []
    for at, (pairs, lists) in enumerate(joints):
        goes_on = (at > 0 and joints[at - 1][1]) or (at + 1 < len(joints) and joints[at + 1][1])
        unsure = (lists and goes_on) or _may_end_a_sentence(ballots[at], gaps[at])
        links.append(Link.APART if not pairs else Link.LISTED_BEFORE if unsure else Link.BEFORE)
    return links


def _may_end_a_sentence(before: Ballot, between: str | None) -> bool:
    """As in "damage on the Abaco Islands. Florida is next", but not "Polk Co. Florida"."""
    return (between or "").rstrip() == "." and len(before.reading.key.rpartition(" ")[2]) > _LONGEST_SHORT_FORM


@lru_cache(1024)
def _joint(between: str | None) -> tuple[bool, bool]:
    """Whether the words between two names may put the first in the second, and whether they may list the two."""
    if between is None:
        return False, False
    if _PAIRING.fullmatch(between):
        return True, "(" not in between and "[" not in between
    key = name_key(between.replace(",", " "))
    return key in words.INSIDE, key in words.LIST
