"""The keys of a row that is added to the default gazetteer."""

from placestream.gazetteer.alternates import zipf
from placestream.gazetteer.entry import MINOR_PROMINENCE, Form
from placestream.gazetteer.loose import KIND_WORDS, loose_key, loose_words, street_forms
from placestream.gazetteer.row import Row
from placestream.gazetteer.variants import row_keys
from placestream.places import Kind

# The models learnt what a gazetteer match is worth from the default gazetteer, which has few minor places. Among
# millions of them nearly every word is a name, so `scan` must not report those that are ordinary words. They get a
# loose key alone, by which a look-up still finds them.
_ORDINARY_ZIPF = 3.0  # once in a million words: takes in "evacuate" and "shelters"

_LOCAL_KINDS = frozenset({Kind.STREET, Kind.BUILDING, Kind.NATURAL, Kind.OTHER, Kind.NEIGHBOURHOOD})


def added_keys(row: Row) -> dict[str, Form]:
    keys: dict[str, Form] = {}
    for key, form in row_keys(row).items():
        plain = key.split(" ")
        says_its_kind = len(plain) > 1 and not KIND_WORDS.isdisjoint(plain)
        hidden = row.prominence < MINOR_PROMINENCE and not says_its_kind and _is_ordinary(plain)
        if not hidden:
            keys[key] = form
        if not (hidden or row.kind is Kind.STREET or (row.kind in _LOCAL_KINDS and len(plain) > 1)):
            continue
        words = loose_words(key)
        for shorter, least in street_forms(words) if row.kind is Kind.STREET else [(words, form)]:
            if shorter:
                loose = loose_key(shorter)
                keys[loose] = min(max(form, least), keys.get(loose, Form.ABBREVIATION))
    return keys


def _is_ordinary(words: list[str]) -> bool:
    return all(zipf(word) >= _ORDINARY_ZIPF for word in words)
