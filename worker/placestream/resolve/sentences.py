"""Telling a full stop from the dot of "St. Louis", so that no name is matched across one."""

from placestream.gazetteer.alternates import zipf
from placestream.text.tokens import Tokens

_SHORTEST_WORD, _WORD_ZIPF = 4, 4.0  # "Blvd" and "Avda" are rarer
_ALSO_SHORT_FORMS = frozenset({"prof", "pres", "capt", "corp", "mass", "miss", "penn", "wash", "dept"})


def ends_a_sentence(tokens: Tokens, at: int) -> bool:
    if tokens.words[at] != "." or not 0 < at < len(tokens) - 1 or tokens.starts[at + 1] == tokens.ends[at]:
        return False
    before = tokens.keys[at - 1]
    return len(before) >= _SHORTEST_WORD and zipf(before) >= _WORD_ZIPF and before not in _ALSO_SHORT_FORMS
