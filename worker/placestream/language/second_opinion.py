"""langdetect, seeded, behind the interface of the fast detector."""

from collections.abc import Sequence

import numpy as np
from langdetect import DetectorFactory, LangDetectException
from langdetect.detector_factory import PROFILES_DIRECTORY

from placestream.language.detector import Guesses
from placestream.language.words import COLUMNS, REST, plain_text


class Langdetect:
    def __init__(self) -> None:
        self._factory = DetectorFactory()
        self._factory.load_profile(PROFILES_DIRECTORY)
        self._factory.set_seed(0)

    def guess(self, texts: Sequence[str]) -> Guesses:
        probabilities = np.zeros((len(texts), REST + 1))
        rest, has_words = [], []
        for row, text in zip(probabilities, map(plain_text, texts), strict=True):
            shares = self._shares(text)
            for lang, share in shares:
                row[COLUMNS.get(lang, REST)] += share
            rest.append(next((lang for lang, _ in shares if lang not in COLUMNS), None))
            has_words.append(any(map(str.isalpha, text)))
        return Guesses(probabilities, rest, has_words)

    def _shares(self, text: str) -> list[tuple[str, float]]:
        detector = self._factory.create()
        detector.append(text)
        try:
            return [(found.lang.partition("-")[0], found.prob) for found in detector.get_probabilities()]
        except LangDetectException:  # no letters that it knows
            return []
