"""What a word or phrase is usually the name of. A small encoder cannot hold that for the words it seldom sees."""

import itertools
from collections.abc import Sequence
from enum import IntEnum
from functools import cache

from placestream.models import SHIPPED
from placestream.text.word_lists import read_sections

_LONGEST_PHRASE = 6


class Usage(IntEnum):
    UNLISTED = 0
    # Of a word alone.
    PLACE = 1
    PLACE_OR_NOT = 2
    PERSON = 3
    ORGANISATION = 4
    DEMONYM = 5
    # Of a phrase that holds a place's name and is no place, such as "New York Times".
    TEAM = 6
    BODY = 7
    TITLE = 8
    FULL_NAME = 9


def names_by_usage() -> dict[Usage, list[str]]:
    """As keys."""
    return {Usage[section.upper()]: names for section, names in read_sections(SHIPPED / "english-usage.txt").items()}


@cache
def _tables() -> tuple[dict[str, int], frozenset[tuple[str, ...]]]:
    """Each name's usage, and the first two words of each phrase."""
    usages: dict[str, int] = {}
    for usage, names in names_by_usage().items():
        usages.update(dict.fromkeys(names, int(usage)))
    return usages, frozenset(tuple(name.split()[:2]) for name in usages if " " in name)


def usages(keys: Sequence[str]) -> list[int]:
    """The `Usage` of each of a post's tokens: that of the longest listed phrase around it, or else its own."""
    table, openings = _tables()
    found = list(map(table.get, keys, itertools.repeat(0)))
    words = list(filter(None, keys))
    if openings.isdisjoint(itertools.pairwise(words)):
        return found
    at = [i for i, key in enumerate(keys) if key]
    for first, pair in enumerate(itertools.pairwise(words)):
        if pair in openings:
            for stop in range(first + 2, min(first + _LONGEST_PHRASE, len(words)) + 1):
                if usage := table.get(" ".join(words[first:stop])):
                    found[at[first] : at[stop - 1] + 1] = [usage] * (at[stop - 1] + 1 - at[first])
    return found
