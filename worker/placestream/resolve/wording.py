"""What stands just outside a mention and says what it is: "Washington state", "provincia de Valencia"."""

import re

from placestream.gazetteer.entry import Form
from placestream.resolve import words
from placestream.resolve.ballot import Ballot
from placestream.resolve.languages import speakers
from placestream.resolve.weights import Weights
from placestream.text.fold import fold

_AFTER = re.compile(r" ([^\W\d_]{3,12})\b|((?i:wx))\b")
_BEFORE = re.compile(r"\b([^\W\d_]{3,12}) (of |del? )?#?$")
_IN_HASHTAG = re.compile(r"#(?: |\w*)\z")
_LOOK_BACK = 20  # characters
# Platforms and feeds cut a long post in mid-word, and a short stump is often some town's name: "much of Aba…".
_STUMP = re.compile(r".[a-z]{1,3}(?:…|\.\.\.)\s*(?:$|http)")
# A Spanish address drops its "calle" and keeps its number, and streets are called after towns: "en Bilbao 735".
_HOUSE_NUMBER = re.compile(
    r"(?i) (?:n[°ºo]\.? ?|#)?(?!1[789]\d\d|20\d\d)\d{3,4}"  # but no year
    r"(?![\w%]|[.,:]\d| (?:km|mil|muert|person|herid))"  # and no count
)


def weigh_wording(text: str, ballot: Ballot, weights: Weights) -> None:
    start, kinds = ballot.mention.start, None
    if _STUMP.match(text, start):
        ballot.vote(ballot.unlisted, {"may be cut off": 1}, weights)
    if ballot.reading.lang == "es" and _HOUSE_NUMBER.match(text, ballot.mention.end):
        ballot.vote(ballot.unlisted, {"before a house number": 1}, weights)
    if _IN_HASHTAG.search(text, max(0, start - _LOOK_BACK), start):
        for option, entry in enumerate(ballot.reading.entries):
            if entry.form is Form.ABBREVIATION:
                ballot.vote(option, {"code in a hashtag": speakers(ballot.reading.lang, entry.country)}, weights)
    if after := _AFTER.match(text, ballot.mention.end):
        kinds = words.KINDS_AFTER.get(fold(after[1] or after[2]))
    if not kinds and (before := _BEFORE.search(text, max(0, start - _LOOK_BACK), start)):
        kinds = (words.KIND_WORDS if before[2] else words.KINDS_BEFORE).get(fold(before[1]))
    if kinds:
        for option, entry in enumerate(ballot.reading.entries):
            if entry.kind in kinds:
                ballot.vote(option, {"kind as the words beside it say": 1}, weights)
