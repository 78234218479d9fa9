"""Which path each post takes: the nearer of English and Spanish, unless it is confidently in neither."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from placestream.language.detector import MODEL_FILE, DetectorModel, FastDetector, Guesses
from placestream.language.evidence import Floats
from placestream.language.words import COLUMNS, ENGLISH_PATH, LANGUAGES, REST, SPANISH_PATH
from placestream.models import model_file
from placestream.posts.located import Extractor
from placestream.posts.post import Post
from placestream.settings.geoparser import GeoparserSettings

if TYPE_CHECKING:
    from placestream.language.second_opinion import Langdetect


# A post is left unread when the two paths together are less likely than this. On the tuning half of TweetLID, 0.4
# keeps 96% of Portuguese posts off the Spanish path and 98% of Spanish ones on it. English has no such neighbour.
_LEAST_IF_NEARER_SPANISH, _LEAST_IF_NEARER_ENGLISH = 0.4, 0.1
# The platform's tag multiplies its language's odds by this: enough to settle a post that is only a name, and less
# than two or three ordinary words weigh.
_HINT_ODDS = 30.0
# With `both`, langdetect is asked when no outcome is this likely. It may multiply a language's odds by up to
# 1 + _SECOND_OPINION_ODDS: on the tuning half, more than this only traded Spanish posts for Portuguese ones.
_CLOSE_CALL, _SECOND_OPINION_ODDS = 0.8, 1.0


class Route(NamedTuple):
    lang: str | None  # None for a post without words
    extractor: Extractor | None
    pack: str  # the word pack, should the extractor be the CRF


_NO_WORDS = Route(None, None, "")


class Router:
    def __init__(self, settings: GeoparserSettings) -> None:
        self._forced = None if settings.language == "auto" else COLUMNS[settings.language]
        self._english = Extractor(settings.english_extractor)
        self._spanish = Extractor.TRANSLATED if settings.translate_spanish else Extractor.CRF
        self._other = Extractor.TRANSLATED if settings.translate_other else None
        self._first: FastDetector | Langdetect
        if settings.language_detector == "langdetect":
            self._first = _load_langdetect()
        else:
            self._first = FastDetector(DetectorModel.load(model_file(MODEL_FILE, settings.models)))
        self._second = _load_langdetect() if settings.language_detector == "both" else None

    def route(self, posts: Sequence[Post]) -> list[Route]:
        """A route for each post, which depends on that post alone."""
        guesses = self._first.guess([post.text for post in posts])
        odds = self._odds(posts, guesses)
        english, spanish, other = _by_outcome(odds)
        unread = 1 - other < np.where(spanish > english, _LEAST_IF_NEARER_SPANISH, _LEAST_IF_NEARER_ENGLISH)
        odds[spanish > english, COLUMNS["en"]] = 0  # so that no post is called English on the Spanish path
        routes = []
        for has_words, column, rest, is_other, is_spanish in zip(
            guesses.has_words, odds.argmax(axis=1).tolist(), guesses.rest, unread, spanish > english, strict=True
        ):
            lang = rest if column == REST else LANGUAGES[column]
            if not has_words:
                routes.append(_NO_WORDS)
            elif is_other:
                routes.append(Route(lang, self._other, ""))
            elif is_spanish:
                routes.append(Route(lang or "es", self._spanish, "es"))
            else:
                routes.append(Route(lang or "en", self._english, "en"))
        return routes

    def _odds(self, posts: Sequence[Post], guesses: Guesses) -> Floats:
        odds = guesses.probabilities.copy()
        if self._forced is not None:
            odds[:] = np.arange(REST + 1) == self._forced
            return odds
        odds[:, ENGLISH_PATH] += np.finfo(float).tiny  # a post of which nothing is known is read as English
        for row, post in zip(odds, posts, strict=True):
            # Platforms often tag short English posts as something else, so a tag never costs a post its path.
            column = COLUMNS.get(post.lang_hint or "")
            if column in ENGLISH_PATH or column in SPANISH_PATH:
                row[column] *= _HINT_ODDS
        if self._second is not None:
            close = np.flatnonzero(np.max(_by_outcome(odds), axis=0) < _CLOSE_CALL).tolist()
            odds[close] *= 1 + _SECOND_OPINION_ODDS * self._second.guess([posts[i].text for i in close]).probabilities
        return odds


def _by_outcome(odds: Floats) -> tuple[Floats, Floats, Floats]:
    """Each post's probability of the English path, of the Spanish path and of neither."""
    total = odds.sum(axis=1)
    english, spanish = odds[:, ENGLISH_PATH].sum(axis=1) / total, odds[:, SPANISH_PATH].sum(axis=1) / total
    return english, spanish, 1 - english - spanish


def _load_langdetect() -> Langdetect:
    from placestream.language.second_opinion import Langdetect

    return Langdetect()
