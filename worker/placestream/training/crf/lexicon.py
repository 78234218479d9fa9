"""Making a language's lexicon from word frequencies, dictionaries and the way that corpora write each word."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import simplemma
import wordfreq
from simplemma.strategies.dictionaries import DefaultDictionaryFactory

from placestream.crf.lexicon import SUFFIX_LENGTHS, SUFFIX_MARK, Lexeme, Tag, Usage, write_lexicon
from placestream.text.fold import fold
from placestream.training.corpus import LabelledPost

_LEAST_ZIPF = 1.7  # rarer entries of the frequency lists are largely misspellings
_LEAST_BORROWED_ZIPF = 3.7  # of the words taken from a neighbouring language
_FEWEST_USES = 3  # inside sentences, to say how a word is written
_FEWEST_USES_AS_NAME = 6  # a foreign town may be in the news three times, each in the name of a tournament
_FEWEST_SUFFIX_WORDS = 5
# Shares of a word's uses that are capitalised, and of those that are in a place's name. Countries act as governments
# and clubs in much of the news, which is why so low a share marks a place.
_MOSTLY_SMALL, _MOSTLY_CAPITAL, _OFTEN_A_PLACE = 0.2, 0.75, 0.2
_INSIDE_SENTENCE = re.compile(r"(?<=[\w,] )[^\W\d_]+\b")


def make_lexicon(
    languages: tuple[str, ...], posts: Iterable[LabelledPost], tagged: Iterable[tuple[str, Tag]], path: Path
) -> None:
    """`languages` are the pack's own and then those whose commonest words its posts also hold."""
    tags: dict[str, Counter[Tag]] = defaultdict(Counter)
    for word, tag in tagged:
        if word.isalpha():
            tags[fold(word)][tag] += 1
    suffixes = _suffix_tags(tags)
    usages = _usages(posts)
    lexemes = {key: Lexeme(key, tag, 0, False, Usage.UNSEEN) for key, tag in suffixes.items()}
    for key, lemma, zipf, in_dictionary in _listed_words(languages):
        endings = (suffixes.get(SUFFIX_MARK + key[-length:]) for length in SUFFIX_LENGTHS)
        tag = _commonest(tags[key]) if key in tags else next(filter(None, endings), Tag.NOUN)
        first = lexemes.setdefault(key, Lexeme(lemma, tag, zipf, in_dictionary, usages.get(key, Usage.UNSEEN)))
        if in_dictionary and zipf > first.zipf - 1:  # "bogota" is no common word for the sake of a rare verb
            lexemes[key] = first._replace(in_dictionary=True, zipf=max(zipf, first.zipf))
    write_lexicon(lexemes.items(), path)


def _listed_words(languages: tuple[str, ...]) -> Iterator[tuple[str, str, float, bool]]:
    """Key, lemma, frequency and whether the dictionary has it in small letters. Commonest first in each language."""
    for lang in languages:
        own = lang == languages[0]
        dictionary = DefaultDictionaryFactory().get_dictionary(lang)
        for word, share in wordfreq.get_frequency_dict(lang).items():
            zipf = wordfreq.freq_to_zipf(share)
            if zipf < (_LEAST_ZIPF if own else _LEAST_BORROWED_ZIPF):
                break
            common = dictionary.get(word, "").islower()
            if (key := fold(word)).isalpha() and (own or common):
                lemma = fold(simplemma.lemmatize(word, lang)) if common else key
                yield key, lemma if lemma.isalpha() else key, zipf, common


def _commonest(tags: Counter[Tag]) -> Tag:
    return tags.most_common(1)[0][0]


def _suffix_tags(tags: dict[str, Counter[Tag]]) -> dict[str, Tag]:
    votes: dict[str, Counter[Tag]] = defaultdict(Counter)
    for key, counts in tags.items():
        if (tag := _commonest(counts)) in (Tag.NOUN, Tag.ADJECTIVE, Tag.VERB, Tag.ADVERB):
            for length in SUFFIX_LENGTHS:
                votes[SUFFIX_MARK + key[-length:]][tag] += 1
    return {suffix: _commonest(counts) for suffix, counts in votes.items() if counts.total() >= _FEWEST_SUFFIX_WORDS}


def _usages(posts: Iterable[LabelledPost]) -> dict[str, Usage]:
    uses: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    in_places: Counter[str] = Counter()
    for post in posts:
        if post.text.islower() or post.text.istitle():
            continue
        for found in _INSIDE_SENTENCE.finditer(post.text):
            word = found[0]
            if word.islower():
                uses[fold(word)] += 1
            elif word.istitle():
                uses[key := fold(word)] += 1
                capitalised[key] += 1
                in_places[key] += any(place.start <= found.start() < place.end for place in post.places)
    return {
        key: _usage(count, capitalised[key], in_places[key]) for key, count in uses.items() if count >= _FEWEST_USES
    }


def _usage(uses: int, capitalised: int, in_places: int) -> Usage:
    if capitalised < _MOSTLY_CAPITAL * uses:
        return Usage.LOWER if capitalised < _MOSTLY_SMALL * uses else Usage.MIXED
    if in_places >= _OFTEN_A_PLACE * capitalised:
        return Usage.PLACE
    return Usage.NAME if capitalised >= _FEWEST_USES_AS_NAME else Usage.UNSEEN
