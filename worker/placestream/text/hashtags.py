"""Splitting run-together words: "houstonflood" is "houston" and "flood"."""

import itertools
import math
import re
from functools import lru_cache

from placestream.text.fold import fold
from placestream.text.frequency import zipf_table

# Costs are in orders of magnitude of improbability, so a listed word costs 9 minus its Zipf frequency.
_LONGEST_WORD = 20  # bounds the search, and so keeps its cost linear in the hashtag's length
_SPLIT_COST = 0.5  # a listed word stays whole unless its parts are much commoner
_UNKNOWN_COST, _UNKNOWN_LETTER_COST = 7.0, 0.9  # an unlisted name beats a pile of fragments, but not two real words
_FRAGMENT_COST = {1: 2.5, 2: 1.2, 3: 0.4}  # word lists hold nearly every string this short, so they prove little
_FUNCTION_WORD_ZIPF = 6.2  # ... except for "a", "in", "de" and their like
# Word lists have picked up popular hashtags ("prayforparis"). Below this frequency a long entry may be one.
_DOUBTFUL_ZIPF, _DOUBTFUL_LENGTH, _DOUBTFUL_COST = 2.0, 11, 5.0
# Shorthand for weather and earthquake, which is glued to a place's abbreviation: "txwx", "eqnz".
_SHORTHAND = re.compile(r"[a-z]{2,}(?=wx$)|eq(?=[a-z]{2}$)")


def split_hashtag(letters: str, lang: str) -> list[int]:
    """The offsets at which the words of a run of letters end, by letter case and then by word frequency."""
    ends: list[int] = []
    start = 0
    for stop in _case_breaks(letters, lang):
        part = letters[start:stop]
        key = fold(part)
        marked_by_case = len(part) < len(letters) and part.istitle() and len(part) < _DOUBTFUL_LENGTH
        if len(key) != len(part) or (marked_by_case and key in zipf_table(lang)):
            ends.append(stop)
        else:
            ends.extend(start + end for end in _cheapest_split(key, lang, marked_by_case))
        start = stop
    return ends


def _case_breaks(letters: str, lang: str) -> list[int]:
    """Ends of the parts of "PrayForNZ", "NYCFlood" or "NYCflood"."""
    frequency = zipf_table(lang).get
    breaks = []
    for i in range(1, len(letters)):
        if letters[i].isupper() and letters[i - 1].islower():
            breaks.append(i)
        elif letters[i - 1 : i + 1].isupper() and letters[i + 1 : i + 2].islower():
            rest = "".join(itertools.takewhile(str.islower, letters[i + 1 : i + _LONGEST_WORD]))
            capital_starts_word = len(rest) < 2 or frequency(fold(letters[i] + rest), 0) >= frequency(fold(rest), 0)
            breaks.append(i if capital_starts_word else i + 1)
    return [*breaks, len(letters)]


def _word_cost(word: str, zipf: float) -> float:
    cost = 9 - zipf
    if zipf < _FUNCTION_WORD_ZIPF:
        cost += _FRAGMENT_COST.get(len(word), 0)
    if zipf < _DOUBTFUL_ZIPF and len(word) >= _DOUBTFUL_LENGTH:
        cost += _DOUBTFUL_COST
    return cost


@lru_cache(maxsize=4096)
def _cheapest_split(key: str, lang: str, marked_by_case: bool) -> tuple[int, ...]:
    if shorthand := _SHORTHAND.match(key):
        return (shorthand.end(), len(key))
    listed = zipf_table(lang).starting
    # Someone who capitalises each word of a hashtag has most likely marked every break.
    split_cost = _SPLIT_COST + (_UNKNOWN_COST / 2 if marked_by_case else 0)
    best = [(0.0, 0)] + [(math.inf, 0)] * len(key)  # for each prefix, its cost and where its last word starts
    unknown = (math.inf, 0)  # the same, if that word is not listed
    for start in range(len(key)):
        so_far = best[start][0] + split_cost
        for word, zipf in listed(key[start : start + _LONGEST_WORD]):
            end = start + len(word)
            if word and (cost := so_far + _word_cost(word, zipf)) < best[end][0]:
                best[end] = (cost, start)
        cost, since = min(unknown, (so_far + _UNKNOWN_COST, start))
        unknown = (cost + _UNKNOWN_LETTER_COST, since)
        best[start + 1] = min(best[start + 1], unknown)
    ends = [len(key)]
    while start := best[ends[-1]][1]:
        ends.append(start)
    return tuple(reversed(ends))
