"""How a mention is written, and what beside it says what it is: "Washington state", "provincia de Valencia"."""

import re
from collections.abc import Sequence
from math import log

from placestream.gazetteer.entry import Entry, Form
from placestream.places import Kind, Mention
from placestream.resolve import words
from placestream.resolve.ballot import Ballot
from placestream.resolve.languages import speakers
from placestream.resolve.relations import contains
from placestream.resolve.rivers import river_wording
from placestream.resolve.spans import SURE_MENTION
from placestream.resolve.weights import Weights
from placestream.text.fold import fold

_LIKELY_MENTION = 0.9  # below this, an extractor's doubt is also of famous names
_AFTER = re.compile(r" ([^\W\d_]{3,12})\b|((?i:wx))\b")
_BEFORE = re.compile(r"\b([^\W\d_]{2,12}) (of |del? )?#?$")
_IN_HASHTAG = re.compile(r"#(?: |\w*)\z")
_FIRE = re.compile(r"(?i)fire")  # "#ButteFire" is called after some road or hill, but not "#ymmfire"
_LONGEST_CODE = 3  # letters
_LOOK_BACK, _TWEET = 20, 400  # characters
# Platforms and feeds cut a long post in mid-word, and a short stump is often some town's name: "much of Aba…".
_STUMP = re.compile(r".[a-z]{1,3}(?:…|\.\.\.)\s*(?:$|http)")
# A Spanish address drops its "calle" and keeps its number, and streets are called after towns: "en Bilbao 735".
_HOUSE_NUMBER = re.compile(
    r"(?i) (?:n[°ºo]\.? ?|#)?(?!1[89]\d\d|20\d\d)\d{3,4}"  # but no year
    r"(?![\w%]|[.,:]\d| (?:km|mil|muert|person|herid))"  # and no count
)
# And of two streets that cross, one may go without its word: "la Boyacá con calle 138", "calle 26 con Caracas".
_STREET = r"(?i:calle|cll?|carrera|cra|kr|avenida|avda|av|diagonal|transversal)\.? ?"
_CROSSES_AFTER = re.compile(rf" con (?:la )?{_STREET}[\dA-ZÁÉÍÓÚ]")
_CROSSES_BEFORE = re.compile(rf"\b{_STREET}(?:\d+ ?\w?|[A-Z]\w+(?: [A-Z]\w+)?)(?: sur)? con (?:la )?$")
_CORNER_LOOK_BACK = 45
_AFTER_A_TOWN = re.compile(r"(?<=[a-z], )[A-Z]{2}\b(?!,| (?:and|or|&) )")


def is_in_a_crossing(text: str, mention: Mention) -> bool:
    back = max(0, mention.start - _CORNER_LOOK_BACK)
    if " con " not in text[back : mention.end + len(" con ")]:
        return False
    return bool(_CROSSES_AFTER.match(text, mention.end) or _CROSSES_BEFORE.search(text, back, mention.start))


def weigh_wording(text: str, ballot: Ballot, weights: Weights) -> None:
    start, lang, entries = ballot.mention.start, ballot.reading.lang, ballot.reading.entries
    before = _BEFORE.search(text, max(0, start - _LOOK_BACK), start)
    word, linked = (fold(before[1]), bool(before[2])) if before else ("", False)
    unlisted = {
        "may be cut off": _STUMP.match(text, start),
        "before a house number": lang == "es" and _HOUSE_NUMBER.match(text, ballot.mention.end),
        "names a fire": _FIRE.match(text, ballot.mention.end) and ballot.mention.end - start > _LONGEST_CODE,
        "one word after a preposition": word in words.BEFORE_A_TOWN and not linked and " " not in ballot.reading.key,
        "after a word for a street or quarter": word in words.BEFORE_A_QUARTER,
    }
    if evidence := {name: 1.0 for name, holds in unlisted.items() if holds}:
        ballot.vote(ballot.unlisted, evidence, weights)
    if _IN_HASHTAG.search(text, max(0, start - _LOOK_BACK), start):
        for option, entry in enumerate(entries):
            if entry.form is Form.ABBREVIATION:
                ballot.vote(option, {"code in a hashtag": speakers(lang, entry.country)}, weights)
    elif _is_written_small(text, start) and "usually a place's name" not in ballot.reading.evidence[-1]:
        for option, entry in enumerate(entries):
            if abroad := 1 - speakers(lang, entry.country):
                ballot.vote(option, {"written small, and abroad": abroad}, weights)
    if ballot.reading.rivers and (evidence := river_wording(text, start)):
        for option in ballot.reading.rivers:
            ballot.vote(option, evidence, weights)
    after = _AFTER.match(text, ballot.mention.end)
    kinds = after and words.KINDS_AFTER.get(fold(after[1] or after[2]))
    if _AFTER_A_TOWN.match(text, start) and _is_a_state_and_its_city(entries):
        kinds = frozenset({Kind.STATE})
    if kinds := kinds or (words.KIND_WORDS if linked else words.KINDS_BEFORE).get(word):
        for option, entry in enumerate(entries):
            if entry.kind in kinds:
                ballot.vote(option, {"kind as the words beside it say": 1}, weights)


def _is_a_state_and_its_city(entries: Sequence[Entry]) -> bool:
    """As "NY" is, which after "Snow Ridge," means the state. "LA" after "Venice," may well mean the city."""
    cities = [entry for entry in entries if entry.kind is Kind.CITY][:1]
    return any(state.kind is Kind.STATE and contains(state, city) for city in cities for state in entries)


def _is_written_small(text: str, start: int) -> bool:
    """By someone who does use capitals."""
    return text[start].islower() and not text[max(0, start - _TWEET) : start + _TWEET].islower()


def weigh_doubt(ballot: Ballot, weights: Weights) -> None:
    """That the extractor is less than sure of a span says most where nothing at home bears the name."""
    confidence, unlisted, doubt = ballot.mention.confidence, ballot.reading.evidence[-1], {}
    # Of "Fukushima", a slight doubt is only of whether it is used as a place.
    if confidence < SURE_MENTION and "usually a place's name" not in unlisted:
        short = min(1.0, (SURE_MENTION - confidence) / (SURE_MENTION - _LIKELY_MENTION))
        abroad = unlisted.get("every namesake is abroad", 0.0)
        doubt = {"mention short of sure": short, "short of sure, and abroad": short * abroad}
    if confidence < _LIKELY_MENTION:
        doubt["doubtful mention"] = log(_LIKELY_MENTION / max(confidence, 0.01))
    if doubt:
        ballot.vote(ballot.unlisted, doubt, weights)
