"""What the classifier hands the disambiguators."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from placestream.gazetteer.entry import NameHit
from placestream.text.tokens import Tokens


class NameCandidate(NamedTuple):
    """Tokens `first` up to `stop` look like a place's name, context aside."""

    first: int
    stop: int
    score: float


class ClassifiedPost(NamedTuple):
    text: str
    tokens: Tokens
    tags: list[str]  # parts of speech, in the ARK Twitter set
    candidates: list[NameCandidate]  # in order, without overlaps
    hits: list[NameHit]  # every gazetteer name in the text


@dataclass(frozen=True, slots=True)
class TokenTable:
    """The tokens of a micro-batch, one post after another, as arrays with a row a token."""

    bounds: list[int]  # post i has the rows bounds[i] up to bounds[i + 1]
    words: NDArray[np.int32]  # rows of the vocabulary
    tags: NDArray[np.intp]  # the part of speech, as an index into the tagger's tags
    opens_post: NDArray[np.bool_]
    glued: NDArray[np.bool_]  # no blank stands between it and the token before
    in_hashtag: NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Classified:
    posts: list[ClassifiedPost]
    table: TokenTable
