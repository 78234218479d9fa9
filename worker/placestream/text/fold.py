"""Case and accent folding, for comparing names."""

import unicodedata

# Letters that Unicode does not decompose, and the marks that may stand inside a word.
_PLAIN = str.maketrans(
    {"ø": "o", "đ": "d", "ð": "d", "ł": "l", "ı": "i", "ħ": "h", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys(".'’‘ʼʻʿʾ`´·\xad")
)


def fold(word: str) -> str:
    """The word in lower case without accents, dots or apostrophes: "L'Àquila" gives "laquila"."""
    if word.isascii() and word.isalnum():
        return word if word.islower() else word.lower()  # caches hold both, so a copy would cost memory
    decomposed = unicodedata.normalize("NFKD", word.translate(_PLAIN)).casefold()
    return "".join(c for c in decomposed if not unicodedata.combining(c)).translate(_PLAIN)
