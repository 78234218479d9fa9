"""Rivers that go without the word: "El Ebro se desborda", "the Missouri will crest"."""

import re
from collections.abc import Sequence
from operator import attrgetter

from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind, Mention
from placestream.resolve import words
from placestream.resolve.spans import SURE_MENTION, Spans
from placestream.text.tokens import name_key

_ARTICLE = r"\b(?i:the|el|del|al) #?"
_ENDS_IN_ARTICLE = re.compile(rf"{_ARTICLE}$")
_NAME_AFTER_ARTICLE = re.compile(rf"{_ARTICLE}([A-ZÁÉÍÓÚ][a-záéíóúñü]{{2,20}})\b(?! [A-ZÁÉÍÓÚ])")
_TALK = re.compile(rf"\b(?:{'|'.join(words.RIVER_TALK)})")
_LONGEST_ARTICLE, _CLAUSE = 5, 50  # characters
_LEAST_PROMINENCE = 4.0


def river_names(gazetteer: Gazetteer, key: str) -> list[str]:
    """The full names of the larger rivers that one word may stand for."""
    names = [pattern.format(key) for pattern in words.RIVER_NAMES] if key.isalpha() else []
    return [name for name in names if any(e.prominence >= _LEAST_PROMINENCE for e in gazetteer.lookup(name)[:1])]


def river_wording(text: str, start: int) -> dict[str, float]:
    """The evidence that the name which starts there is a river's."""
    if not _ENDS_IN_ARTICLE.search(text, max(0, start - _LONGEST_ARTICLE), start):
        return {}
    return {"river after an article": 1, "talk of a river": _is_talk_near(text, start)}


def with_rivers(gazetteer: Gazetteer, mentions: Sequence[Mention], text: str) -> Sequence[Mention]:
    """Adds those that the Spanish tagger missed. To it "El Ebro" looks like "El Gobierno"."""
    missed = [
        Mention(*name.span(1), Kind.NATURAL, SURE_MENTION)
        for name in _NAME_AFTER_ARTICLE.finditer(text)
        if _is_talk_near(text, name.start(1)) and river_names(gazetteer, name_key(name[1]))
    ]
    if not missed:
        return mentions
    taken = Spans(mentions)
    missed = [river for river in missed if not taken.first_over(river.start, river.end)]
    return sorted([*mentions, *missed], key=attrgetter("start"))


def _is_talk_near(text: str, at: int) -> bool:
    return _TALK.search(text[max(0, at - _CLAUSE) : at + _CLAUSE].lower()) is not None
