"""What stands just outside a mention and says what it is: "Washington state", "provincia de Valencia"."""

import re

from placestream.resolve import words
from placestream.resolve.ballot import Ballot
from placestream.resolve.weights import Weights
from placestream.text.fold import fold

_AFTER = re.compile(r" ([^\W\d_]{3,12})\b")
_BEFORE = re.compile(r"\b([^\W\d_]{3,12}) (of |del? )?#?$")
_LOOK_BACK = 20  # characters
# Platforms and feeds cut a long post in mid-word, and a short stump is often some town's name: "much of Aba…".
_STUMP = re.compile(r".[a-z]{1,3}(?:…|\.\.\.)\s*(?:$|http)")


def weigh_wording(text: str, ballot: Ballot, weights: Weights) -> None:
    start, kinds = ballot.mention.start, None
    if _STUMP.match(text, start):
        ballot.vote(ballot.unlisted, {"may be cut off": 1}, weights)
    if after := _AFTER.match(text, ballot.mention.end):
        kinds = words.KINDS_AFTER.get(fold(after[1]))
    if not kinds and (before := _BEFORE.search(text, max(0, start - _LOOK_BACK), start)):
        kinds = (words.KIND_WORDS if before[2] else words.KINDS_BEFORE).get(fold(before[1]))
    if kinds:
        for option, entry in enumerate(ballot.reading.entries):
            if entry.kind in kinds:
                ballot.vote(option, {"kind as the words beside it say": 1}, weights)
