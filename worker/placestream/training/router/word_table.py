"""The detector's word table, from wordfreq's lists and the words of labelled posts."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache

import marisa_trie
import numpy as np
import wordfreq

from placestream.language.words import COLUMNS, LANGUAGES, REST, WordTable, ending, plain_text, words_of
from placestream.text.fold import fold
from placestream.training.router.examples import Example

# A word is listed if it is this frequent in some language. Rarer words are mostly names, which prove nothing.
_LISTED_FREQUENCY = {"en": 1e-6, "es": 1e-6, "ca": 3e-6, "pt": 1e-6}
_LISTED_FREQUENCY_ELSEWHERE = 1e-5
_LISTED_POSTS = 3  # ... or if this many posts hold it, which brings in slang and Basque
_RARE_FREQUENCY = 2e-5  # the endings of words rarer than this stand for those of unlisted words
_UNLISTED_FREQUENCY = 5e-7  # half the frequency of the rarest word in wordfreq's small lists
_UNLISTED_ENDING_FREQUENCY = 1e-4
_BORROWED_SHARE = 0.002  # of a word's best frequency, in any language: one foreign word must not decide a post
_UNACCENTED_SHARE = 0.3  # about how often posts leave a word's accents out
_LIST_WORTH_WORDS = 50_000  # wordfreq's list weighs as much as this many words of posts
# wordfreq has no Galician, which shares most of its words with one neighbour or the other, and no Basque.
_WORDFREQ_LISTS = {"tl": ("fil",), "gl": ("es", "pt"), "eu": ()}


def build_word_table(examples: Iterable[Example]) -> WordTable:
    seen: dict[int, Counter[str]] = defaultdict(Counter)
    for example in examples:
        if len(example.columns) == 1 and not example.made_up:
            seen[min(example.columns)].update(set(words_of(plain_text(example.text))))
    listed = {word for column in range(REST) for word, posts in seen[column].items() if posts >= _LISTED_POSTS}
    for lang in LANGUAGES:
        least = _LISTED_FREQUENCY.get(lang, _LISTED_FREQUENCY_ELSEWHERE)
        listed.update(word for word, frequency in _frequencies(lang).items() if frequency >= least)
    keys = marisa_trie.Trie(listed | {ending(word) for word in listed})
    in_order = [keys.restore_key(i) for i in range(len(keys))]

    table = np.zeros((len(keys) + 1, REST + 1))
    for lang, column in COLUMNS.items():
        frequencies = _blend(_frequencies(lang), seen[column])
        table[:-1, column] = [frequencies.get(key, 0) for key in in_order]
    table[:, REST] = np.median(table[:, :REST], axis=1)
    floors = [_UNLISTED_ENDING_FREQUENCY if key[0] == "-" else _UNLISTED_FREQUENCY for key in [*in_order, " "]]
    logs = np.log10(table + _BORROWED_SHARE * table.max(axis=1, keepdims=True) + np.array(floors)[:, None])
    return WordTable(keys, np.round(10 * (logs - logs.max(axis=1, keepdims=True))).astype(np.int8))


def _blend(listed: dict[str, float], seen: Counter[str]) -> dict[str, float]:
    """The frequencies of a language's words and of its endings."""
    total = seen.total() + _LIST_WORTH_WORDS
    blend = {word: frequency * _LIST_WORTH_WORDS / total for word, frequency in listed.items()}
    for word, posts in seen.items():
        blend[word] = blend.get(word, 0) + (posts - 0.75) / total  # the usual absolute discount
    endings = Counter(ending(word) for word, frequency in blend.items() if frequency < _RARE_FREQUENCY)
    rare_words = endings.total()
    return blend | {key: count / rare_words for key, count in endings.items()}


@cache
def _frequencies(lang: str) -> dict[str, float]:
    frequencies: dict[str, float] = defaultdict(float)
    lists = _WORDFREQ_LISTS.get(lang, (lang,))
    for code in lists:
        for word, frequency in wordfreq.get_frequency_dict(code, "small").items():
            if word.replace("'", "").isalpha():
                frequencies[word] += frequency / len(lists)
                if (plain := fold(word)) not in (word, ""):
                    frequencies[plain] += _UNACCENTED_SHARE * frequency / len(lists)
    return frequencies
