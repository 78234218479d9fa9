"""The classifier's examples: real names with their variants, and non-names made from them by rule."""

import itertools
import random
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from placestream.gazetteer.entry import Form
from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.classifier import MOST_WORDS, is_well_known
from placestream.places import Kind
from placestream.text.frequency import zipf_table
from placestream.text.tokens import name_key
from placestream.training.corpus import held_out
from placestream.training.english.name_files import listed_names
from placestream.training.english.words import ABBREVIATIONS, WORDS

Words = list[str]

UNSEEN_SHARE = 0.02  # of the names, kept out of training to measure on
NEGATIVES_A_POSITIVE = 3
_COMMON_ZIPF, _VERY_COMMON_ZIPF = 3.1, 5.3  # about the commonest 26,000 words, and the commonest 500
_WELL_KNOWN_SHARE, _MADE_UP_SHARE = 0.15, 0.12
_CATEGORY_WORD_NAMES = 150  # a word that ends, or starts, this many names says what kind of place it is
_UNITS = ("km", "mi", "miles", "ft", "mph", "am", "pm", "k", "m", "people", "days", "inches", "years", "th")
_NEWS_WORDS = WORDS["hazard"] + WORDS["beside_a_name"]
_NAME = re.compile(rf"[a-z0-9]+( [a-z0-9]+){{0,{MOST_WORDS - 1}}}")


class NameExamples:
    """Holds each name once, and makes examples from them without end."""

    def __init__(self, gazetteer: Gazetteer, data: Path | None, rng: random.Random) -> None:
        self._rng, zipf = rng, dict(zipf_table("en"))
        well_known, names = set(), set()
        for key, kind, prominence, form in gazetteer.names():
            if form == Form.PRIMARY or kind in (Kind.COUNTRY, Kind.STREET) or prominence >= 6.5:
                names.add(key)
                if is_well_known(key, prominence) and key.split()[0] in zipf:
                    well_known.add(key)
        if data is not None:
            names.update(name_key(name) for name, kind, _ in listed_names(data) if kind != "street_stem")
        self._names = {key for key in names if _NAME.fullmatch(key) and (key in well_known or not _is_ordinary(key))}
        self.unseen, self._seen = _split(self._names)
        self._well_known = _split(well_known & self._names)[1]
        phrases = [key for key in self._seen if " " in key]
        self._last_words = _frequent(key.rpartition(" ")[2] for key in phrases)
        self._first_words = _frequent(key.partition(" ")[0] for key in phrases)
        self._categories = sorted(self._last_words)
        self._ordinary = [
            w for w, z in zipf.items() if z >= 2.3 and w.isalpha() and w.isascii() and w not in self._names
        ]
        # Flatter than in running text, where a few dozen words would crowd out the rest.
        self._ordinary_weights = list(itertools.accumulate(10 ** (0.6 * zipf[word]) for word in self._ordinary))
        self._very_common = [word for word in self._ordinary if zipf[word] >= _VERY_COMMON_ZIPF]

    def stream(self) -> Iterator[tuple[Words, bool]]:
        while True:
            yield from self.around(self._positive())

    def around(self, name: Words) -> Iterator[tuple[Words, bool]]:
        """The name, then negatives made from it."""
        yield name[:MOST_WORDS], True
        for rule in self._rng.choices(_RULES, k=NEGATIVES_A_POSITIVE):
            words = rule(self, name)
            if 0 < len(words) <= MOST_WORDS and words != name and " ".join(words) not in self._names:
                yield words, False

    def _positive(self) -> Words:
        rng, draw = self._rng, self._rng.random()
        words = rng.choice(self._well_known if draw < _WELL_KNOWN_SHARE and self._well_known else self._seen).split()
        if draw > 1 - _MADE_UP_SHARE:
            # Gazetteers hold few numbered roads, and few of the buildings and streets that bear any one name.
            if rng.random() < 0.2:
                return name_key(f"{rng.choice(WORDS['road_prefix'])} {rng.randint(1, rng.choice([99, 2000]))}").split()
            section = rng.choice(["street_word", "street_word", "building_word", "county_word"])
            stem = words[:-1] if len(words) > 1 and words[-1] in self._last_words else words
            words = [*stem[:3], *rng.choice(WORDS[section]).lower().split()]
        if len(words) > 1:
            return [rng.choice(ABBREVIATIONS[w]) if w in ABBREVIATIONS and rng.random() < 0.3 else w for w in words]
        return words

    def _words(self, fewest: int, most: int) -> Words:
        return self._rng.choices(self._ordinary, cum_weights=self._ordinary_weights, k=self._rng.randint(fewest, most))

    def _plain_words(self, _: Words) -> Words:
        words = self._words(1, self._rng.choice([1, 2, 3, 5]))
        return [] if len(words) > 1 and words[-1] in self._last_words else words

    def _fragment(self, name: Words) -> Words:
        first, stop = sorted(self._rng.sample(range(len(name) + 1), 2))
        part = name[first:stop]
        could_be_a_name = len(part) > 1 and (part[-1] in self._last_words or part[0] in self._first_words)
        return [] if could_be_a_name and part[-1] != "of" and part[0] != "of" else part

    def _with_words_before(self, name: Words) -> Words:
        before = self._words(1, 2)
        return [] if before[-1] in self._first_words else before + name

    def _with_words_after(self, name: Words) -> Words:
        after = self._words(1, 2)
        return [] if after[-1] in self._last_words else self._words(0, 1) + name + after

    def _in_the_news(self, _: Words) -> Words:
        """Such as "houston flood", which is in far more posts than a name that happens to hold such a word."""
        name, word = self._rng.choice(self._well_known or self._seen).split(), self._rng.choice(_NEWS_WORDS)
        return self._rng.choice(
            [[*name, word], [*name, word], [word, *name], [word, "of", *name], [self._number(), *name]]
        )

    def _bare_category(self, _: Words) -> Words:
        lead = self._rng.choice([[self._rng.choice(self._very_common)], [self._number()], []])
        return [*lead, self._rng.choice(self._categories)] if self._categories else []

    def _two_names(self, name: Words) -> Words:
        other = self._rng.choice(self._well_known or self._seen).split()
        return [*name, *self._rng.choice([[], [self._rng.choice(self._very_common)]]), *other]

    def _shuffled(self, name: Words) -> Words:
        return self._rng.sample(name, len(name)) if len(name) > 3 else []

    def _measure(self, name: Words) -> Words:
        number = [self._number(), *self._rng.choice([[], [self._rng.choice(_UNITS)], self._words(1, 1)])]
        return self._rng.choice([number, number, name + number, self._words(1, 1) + number])

    def _number(self) -> str:
        return "0" * self._rng.randint(1, 5)


_RULES: list[Callable[[NameExamples, Words], Words]] = [
    *[NameExamples._plain_words] * 3,
    *[NameExamples._with_words_before, NameExamples._with_words_after] * 2,
    NameExamples._in_the_news,
    NameExamples._fragment,
    NameExamples._bare_category,
    NameExamples._two_names,
    NameExamples._shuffled,
    NameExamples._measure,
]


def _is_ordinary(key: str) -> bool:
    """A common word, a number or a letter or two: more often something else than the small place of that name."""
    return key.replace(" ", "").isdigit() or len(key) < 3 or zipf_table("en").get(key, 0) >= _COMMON_ZIPF


def _split(names: set[str]) -> tuple[list[str], list[str]]:
    parts: tuple[list[str], list[str]] = ([], [])
    for key in sorted(names):
        parts[not held_out(key, UNSEEN_SHARE)].append(key)
    return parts


def _frequent(words: Iterable[str]) -> set[str]:
    return {word for word, names in Counter(words).items() if names >= _CATEGORY_WORD_NAMES and word.isalpha()}
