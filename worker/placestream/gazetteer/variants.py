"""The keys under which a row is indexed: its names, and the ways people shorten them."""

from placestream.gazetteer.entry import Form
from placestream.gazetteer.row import Row
from placestream.gazetteer.tables import word_table
from placestream.text.tokens import name_key

# Word to the words that may stand for it: "saint" and "st".
_SWAPS = word_table("name_words.tsv")
# A name of more words than this is a description, and nobody types it.
LONGEST_NAME_WORDS = 12


def row_keys(row: Row) -> dict[str, Form]:
    """Each key with the surest form that gives it."""
    primaries = (row.name, *row.primaries) if row.name_is_key else row.primaries
    keys: dict[str, Form] = {}
    for form, names in zip(Form, (primaries, row.alternates, row.abbreviations), strict=True):
        for name in names:
            for key in _spellings(name_key(name)):
                keys.setdefault(key, form)
    return keys


def _spellings(key: str) -> list[str]:
    if " " not in key:
        return [key] if key and not key.isdigit() else []
    words = key.split(" ")
    if len(words) > LONGEST_NAME_WORDS:
        return []
    spellings = [key]
    for at, word in enumerate(words[:-1]):  # a closing "St" is a street, not a saint
        if word in _SWAPS:
            spellings.extend(" ".join((*words[:at], other, *words[at + 1 :])) for other in _SWAPS[word])
    return spellings
