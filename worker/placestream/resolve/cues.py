"""What the words around a name say of whether the post is about that place."""

import re

from placestream.places import Kind, Mention
from placestream.resolve import words
from placestream.resolve.bearings import bearing_before

# No corpus marks what a post is about. These are set so that a cue makes up for a city's lead over a state or country.
_CENTRE, _SCENE, ORIGIN = 2.5, 1.5, -2.5  # "epicentre near Taipei", "in Haiti", "from Boston"
# For a hashtag that is no part of a sentence, or the home of a "Seattle fire chief". Only a town has a lead to lose.
_IN_PASSING, _TOWN_IN_PASSING = -0.7, -2.0
_LOOK_BACK = 40  # characters
_TO_THE_NAME = r" (?:the )?#?$"
_WORD_BEFORE = re.compile(rf"(#?)(\w+){_TO_THE_NAME}")
_DISASTER_AFTER = re.compile(
    rf"(?i)(?:['’]s)?(?: #?)?(?:{'|'.join(words.DISASTER)})\b( (?:{'|'.join(words.RESPONDER)})\b)?"
)
_AGENCY = re.compile(r"(?:, [\w. ]{2,20})? ?\((?:AP|AFP|EFE|CNN|Reuters|Xinhua)\)")
_ISSUED_BY = re.compile(r"(?i)\bby (?:the )?(?:NWS|National Weather Service)(?: in)? #?$")
# The first that fits counts.
_PHRASES_BEFORE = [
    (re.compile(rf"(?i)\b{pattern}{_TO_THE_NAME}"), cue)
    for pattern, cue in [
        (r"\d\d? ?(?:kms?|mi|miles?) from", _SCENE),
        (rf"(?:{'|'.join(words.COMPARED)}|m[aá]s \w+ (?:que|q|k) en)", ORIGIN),
        (rf"(?:{'|'.join(words.CENTRE)}):?(?: \w+){{0,2}}", _CENTRE),
        (rf"(?:{'|'.join(words.ASIDE)})(?: \w+){{1,2}}", 0.0),
        (rf"(?:{'|'.join(words.DISASTER_OF)}) de", _SCENE),
    ]
]


def is_issuer(text: str, mention: Mention) -> bool:
    """A warning "issued by NWS Omaha" may be for anywhere within hours of there."""
    return _ISSUED_BY.search(text, max(0, mention.start - _LOOK_BACK), mention.start) is not None


def cue_of(text: str, mention: Mention, kind: Kind, alone: bool) -> float:
    """What they add to the place's claim to be the post's location. `alone`: none of its other places is nearby.

    "#yycflood #Cochrane" is about Cochrane, but "Manila flood victims #news #Dubai" is not about Dubai.
    """
    start, end = mention.start, mention.end
    if text.startswith(("wx", "WX", "Wx"), end):  # "#houwx" is a channel for all the country around
        return ORIGIN
    if alone and _AGENCY.match(text, end):  # "Storm floods Sardinia: ROME (AP)"
        return ORIGIN
    if bearing_before(text, start):
        return _SCENE
    back = max(0, start - _LOOK_BACK)
    for phrase, cue in _PHRASES_BEFORE:
        if phrase.search(text, back, start):
            return cue
    found = _WORD_BEFORE.search(text, back, start)
    word = found[2].lower() if found and not found[1] else ""
    if word in words.ORIGIN:
        return ORIGIN
    if word in words.SCENE:
        return _SCENE
    if not alone:
        return 0.0
    in_passing = _TOWN_IN_PASSING if kind is Kind.CITY else _IN_PASSING
    if disaster := _DISASTER_AFTER.match(text, end):
        return in_passing if disaster[1] else _SCENE
    return in_passing if not word and text.endswith(("#", "# "), 0, start) else 0.0
