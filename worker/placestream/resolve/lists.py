"""In "Dickens, Kent and King counties" the last word goes for every name."""

import re
from collections.abc import Sequence

from placestream.resolve.ballot import Ballot
from placestream.resolve.relations import QUALIFIERS

_SINGULARS = {"counties": "county", "parishes": "parish", "districts": "district", "provinces": "province"}
_PLURAL = re.compile(rf"(?ia) ({'|'.join(_SINGULARS)})\b")
_VAST_PROMINENCE = 6.3  # two million people
_BETWEEN = re.compile(r"(?i) ?(?:[,/&]|\.\.\.)? ?(?:and |& )?(?:[a-z]+(?:ern|central) )?#?")


def listed_divisions(text: str, ballots: Sequence[Ballot]) -> dict[int, str]:
    """The full name of each ballot that is in such a list, by its index."""
    names, word, next_start = {}, None, len(text)
    lists: list[list[int]] = []  # each from its last name to its first
    for at, ballot in reversed(list(enumerate(ballots))):
        if ballot.hidden:
            continue
        start, end = ballot.mention.start, ballot.mention.end
        if plural := _PLURAL.match(text, end) or _PLURAL.search(text, start, end):
            word, end = _SINGULARS[plural[1].lower()], plural.start()
            lists.append([])
        elif word and not _BETWEEN.fullmatch(text, end, next_start):
            word = None
        if word:
            names[at] = f"{text[start:end]} {word}"
            lists[-1].append(at)
        next_start = start
    for *others, first in lists:
        if _is_vast(ballots[first], alone=not others):
            del names[first]
    return names


def _is_vast(ballot: Ballot, alone: bool) -> bool:
    """Such a name may stand before a list without being in it: "Texas, Harris and Polk counties", "Iowa counties"."""
    entries = ballot.reading.entries[:1]
    return any(entry.prominence >= _VAST_PROMINENCE or (alone and entry.kind in QUALIFIERS) for entry in entries)
