"""The names of a division, with and without words such as "County" and "Provincia de"."""

import re
from collections.abc import Iterable

from placestream.gazetteer.default.sources import DATA
from placestream.gazetteer.tables import read_table, split_list
from placestream.text.tokens import name_key

_WORDS = {role: split_list(words) for role, words in read_table(DATA / "division_words.tsv")}
_BEFORE = re.compile(rf"^(?:{'|'.join(_WORDS['before'])}) (?:(?:{'|'.join(_WORDS['links'])}) )?(?=\S)")
_AFTER = re.compile(rf" (?:{'|'.join(_WORDS['after'])})$")
VAGUE = frozenset(_WORDS["vague"])


def bare_key(key: str) -> str:
    """Gives "harris" for "harris county", "talca" for "provincia de talca"."""
    return _AFTER.sub("", _BEFORE.sub("", key))


def in_reading_order(name: str) -> str:
    """ISO 3166 writes "Madrid, Comunidad de" and "Lleida [Lérida]"."""
    name = re.sub(r" ?[\[(].*[\])]|[†*]", "", name)
    head, comma, tail = name.partition(", ")
    return f"{tail} {head}" if comma and " and " not in tail and "," not in tail else name


def titled(bare: str, iso_type: str, country: str) -> Iterable[str]:
    """The bare name with the word for its type, in English and Spanish."""
    patterns = _WORDS.get(f"{country} {iso_type.lower()}") or _WORDS.get(f"type {iso_type.lower()}", [])
    return (name_key(pattern.format(bare)) for pattern in patterns)
