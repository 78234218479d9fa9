"""How common a word is in a language."""

from functools import cache

import wordfreq

from placestream.text.fold import fold


@cache
def zipf_table(lang: str) -> dict[str, float]:
    """Folded word to log10 of its uses per billion words: 7.7 for "the", 1 for the rarest listed."""
    bands = wordfreq.read_cBpack(wordfreq.available_languages("best")[lang])
    table: dict[str, float] = {}
    # Rarest band first, so that the commonest of the spellings that fold alike is the one kept.
    for centibels in reversed(range(len(bands))):
        words = [word if word.isascii() else fold(word) for word in bands[centibels]]
        table.update(dict.fromkeys(words, 9 - centibels / 100))
    return table
