"""Choosing among a place's alternate names, which come with no language and much noise."""

import re
from collections.abc import Iterable
from functools import cache

from rapidfuzz.fuzz import ratio

from placestream.text.frequency import zipf_table
from placestream.text.tokens import name_key

# Latin letters, with the marks that names hold. Brackets and commas mean a gloss, not a name.
_LATIN = re.compile(r"[A-Za-z0-9À-ɏḀ-ỿ ./'’‘ʻ&-]+")
_SHORTEST_KEY = 4  # shorter alternates are codes and fragments
# A word this frequent ("Hope", "Paz") is in posts far more often as itself than as some town's other name ...
_COMMON_ZIPF = 3.7
# ... unless it is the town's name in another language: "Londres" is 62 alike to "London", "Moscu" 73 to "Moscow".
_ALIKE = 60
# A place with more alternates than this has them from Wikipedia in every language. Of those, words that English
# and Spanish never use ("Hjustona") are dropped.
_MANY = 12


def is_latin(name: str) -> bool:
    return _LATIN.fullmatch(name) is not None


@cache
def _tables() -> tuple[dict[str, float], dict[str, float]]:
    return zipf_table("en"), zipf_table("es")


def zipf(word: str) -> float:
    """How frequent a folded word is in English or Spanish, whichever uses it more. 0 if neither does."""
    english, spanish = _tables()
    return max(english.get(word, 0.0), spanish.get(word, 0.0))


def is_common(key: str) -> bool:
    return all(zipf(word) >= _COMMON_ZIPF for word in key.split(" "))


def useful_alternates(name: str, alternates: Iterable[str]) -> list[str]:
    """Those that someone writing English or Spanish might use for the place."""
    # Machine transliterations are in lower case, and airport codes in upper.
    latin = [other for other in alternates if other != name and other[:1].isupper() and not other.isupper()]
    latin = [other for other in latin if is_latin(other)]
    if not latin:
        return []
    own = name_key(name)
    own_words = set(own.split(" "))
    kept = []
    for other in latin:
        key = name_key(other)
        if len(key) < _SHORTEST_KEY or key == own:
            continue
        if len(latin) > _MANY and not all(word in own_words or zipf(word) for word in key.split(" ")):
            continue
        if not is_common(key) or (ratio(key, own) >= _ALIKE and (" " in key or len(latin) > _MANY)):
            kept.append(other)
    return kept
