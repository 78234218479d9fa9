"""Choosing among a place's alternate names, which come with no language and much noise."""

import re
from collections.abc import Iterable, Mapping
from functools import cache

from rapidfuzz.fuzz import ratio

from placestream.text.frequency import zipf_table
from placestream.text.tokens import name_key

# Latin letters, with the marks that names hold. Brackets and commas mean a gloss, not a name.
_LATIN = re.compile(r"[A-Za-z0-9À-ɏḀ-ỿ ./'’‘ʻ&-]+")
_SHORTEST_KEY = 4  # shorter alternates are codes and fragments
# A word this frequent ("Hope", "Paz") is in posts far more often as itself than as some town's other name ...
_COMMON_ZIPF = 3.7
# ... unless it is the town's name in another language: "Moscu" is 73 alike to "Moscow", "Atenas" 67 to "Athens".
_ALIKE = 60
_EXONYM_ZIPF = 4.3  # above this the likeness is chance: "Soul" for Seoul, "Luck" for Lutsk
# A place with more alternates than this has them from Wikipedia in every language. Of those, words that English
# and Spanish never use ("Hjustona") are dropped.
_MANY = 12
# A name from another script has no one spelling, so those this like the listed one are kept: "Hasakeh", "Hassaka".
_RESPELLED = 70


def is_latin(name: str) -> bool:
    return _LATIN.fullmatch(name) is not None


@cache
def _tables() -> tuple[Mapping[str, float], Mapping[str, float]]:
    return zipf_table("en"), zipf_table("es")


def zipf(word: str) -> float:
    """How frequent a folded word is in English or Spanish, whichever uses it more. 0 if neither does."""
    english, spanish = _tables()
    return max(english.get(word, 0.0), spanish.get(word, 0.0))


def is_common(key: str) -> bool:
    return all(zipf(word) >= _COMMON_ZIPF for word in key.split(" "))


def useful_alternates(name: str, alternates: Iterable[str], transliterated: bool = False) -> list[str]:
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
        unused = len(latin) > _MANY and not all(word in own_words or zipf(word) for word in key.split(" "))
        if unused and not (transliterated and other.isascii() and ratio(key, own) >= _RESPELLED):
            continue
        words = set(key.split(" "))
        same_words = len(words) > 1 and (words >= own_words or words <= own_words)  # "Ciudad de León", "San José"
        exonym = len(latin) > _MANY and 0 < zipf(key) < _EXONYM_ZIPF and ratio(key, own) >= _ALIKE
        if not is_common(key) or same_words or exonym:
            kept.append(other)
    return kept
