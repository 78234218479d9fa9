"""In "Dickens, Kent and King counties" the last word goes for every name."""

import re
from collections.abc import Sequence

from placestream.resolve.ballot import Ballot

_SINGULARS = {"counties": "county", "parishes": "parish", "districts": "district", "provinces": "province"}
_PLURAL = re.compile(rf"(?ia) ({'|'.join(_SINGULARS)})\b")
_VAST_PROMINENCE = 6.3  # two million people
_BETWEEN = re.compile(r"(?i) ?(?:[,/&]|\.\.\.)? ?(?:and |& )?(?:[a-z]+(?:ern|central) )?#?")


def listed_divisions(text: str, ballots: Sequence[Ballot]) -> dict[int, str]:
    """The full name of each ballot that is in such a list, by its index."""
    names, word, next_start = {}, None, len(text)
    for at, ballot in reversed(list(enumerate(ballots))):
        if ballot.hidden:
            continue
        start, end = ballot.mention.start, ballot.mention.end
        if plural := _PLURAL.match(text, end) or _PLURAL.search(text, start, end):
            word, end = _SINGULARS[plural[1].lower()], plural.start()
        elif word and not _BETWEEN.fullmatch(text, end, next_start):
            word = None
        if word:
            names[at] = f"{text[start:end]} {word}"
        next_start = start
    return {at: name for at, name in names.items() if at - 1 in names or not _is_vast(ballots[at])}


def _is_vast(ballot: Ballot) -> bool:
    """Such a name may stand before a list without being in it: "in Texas, Harris and Waller counties"."""
    return any(entry.prominence >= _VAST_PROMINENCE for entry in ballot.reading.entries[:1])
