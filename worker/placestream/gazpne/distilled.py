"""The default disambiguator: one pass of a small encoder over each post."""

import bisect
import itertools
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from placestream.gazpne.backend import Network, in_batches
from placestream.gazpne.candidates import Classified
from placestream.gazpne.evidence import INPUT_WIDTH, encoder_input
from placestream.gazpne.labels import BEGIN, INSIDE, KINDS, OUTSIDE, TAGS
from placestream.gazpne.vocabulary import BREAK, DASH, FULL_STOP, OF, POSSESSIVE, ROLE
from placestream.places import Mention

# A longer post is read in windows, and each token is judged in one where it has some context on both sides.
WINDOW_TOKENS, _MARGIN_TOKENS = 80, 12
_IN_A_NAME = 0.5  # the chance from which a token is taken to be part of a name
_LEAST_CONFIDENCE = 0.6  # of a name, the mean over its tokens; the best F1 on the development posts
_CANNOT_BOUND_A_NAME = frozenset({BREAK, DASH, FULL_STOP, OF, POSSESSIVE})


class _Window(NamedTuple):
    read: slice
    kept: slice


class DistilledDisambiguator:
    def __init__(self, network: Network) -> None:
        self._network = network

    def settle(self, classified: Classified) -> list[list[Mention]]:
        return decode(classified, self._logits(encoder_input(classified), classified.table.bounds))

    def _logits(self, rows: NDArray[np.int32], bounds: list[int]) -> NDArray[np.float32]:
        def run(batch: list[_Window]) -> list[NDArray[np.float32]]:
            longest = batch[-1].read
            inputs = np.zeros((len(batch), longest.stop - longest.start, INPUT_WIDTH), np.int32)
            for padded, (read, _) in zip(inputs, batch, strict=True):
                padded[: read.stop - read.start] = rows[read]
            return list(self._network(inputs)[0])

        windows = [window for first, stop in itertools.pairwise(bounds) for window in _windows(first, stop)]
        lengths = [read.stop - read.start for read, _ in windows]
        results = in_batches(windows, lengths, run, self._network.tokens_a_batch, self._network.most_padding)
        logits = np.empty((len(rows), len(TAGS) + len(KINDS)), np.float32)
        for (read, kept), result in zip(windows, results, strict=True):
            logits[kept] = result[kept.start - read.start : kept.stop - read.start]
        return logits


def _windows(first: int, stop: int) -> Iterator[_Window]:
    done = first
    while done < stop:
        start = max(first, min(done - _MARGIN_TOKENS, stop - WINDOW_TOKENS))
        end = min(start + WINDOW_TOKENS, stop)
        kept = slice(done, stop if end == stop else end - _MARGIN_TOKENS)
        yield _Window(slice(start, end), kept)
        done = kept.stop


def decode(classified: Classified, logits: NDArray[np.float32]) -> list[list[Mention]]:
    """Mentions from the encoder's logits for each token of the batch."""
    table = classified.table
    odds = np.exp(logits[:, : len(TAGS)] - logits[:, : len(TAGS)].max(1, keepdims=True))
    chances = 1 - odds[:, OUTSIDE] / odds.sum(1)
    inside = chances >= _IN_A_NAME
    goes_on = inside & np.roll(inside, 1) & (odds[:, INSIDE] > odds[:, BEGIN]) & ~table.opens_post
    firsts, lasts = np.flatnonzero(inside & ~goes_on), np.flatnonzero(inside & ~np.roll(goes_on, -1))
    kinds = logits[lasts, len(TAGS) :].argmax(1).tolist()
    roles, chance_of = table.words[:, ROLE].tolist(), chances.tolist()
    mentions: list[list[Mention]] = [[] for _ in classified.posts]
    for first, last, kind in zip(firsts.tolist(), lasts.tolist(), kinds, strict=True):
        while first <= last and roles[first] in _CANNOT_BOUND_A_NAME:
            first += 1
        while first <= last and roles[last] in _CANNOT_BOUND_A_NAME:
            last -= 1
        if first <= last and (confidence := fmean(chance_of[first : last + 1])) >= _LEAST_CONFIDENCE:
            post = bisect.bisect_right(table.bounds, first) - 1
            tokens, base = classified.posts[post].tokens, table.bounds[post]
            start, end = tokens.starts[first - base], tokens.ends[last - base]
            mentions[post].append(Mention(start, end, KINDS[kind], confidence))
    return mentions
