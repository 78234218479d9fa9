"""The default disambiguator: one pass of a small encoder over each post."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from placestream.batching import in_batches
from placestream.gazpne.backend import Network
from placestream.gazpne.candidates import Classified
from placestream.gazpne.decoding import decode
from placestream.gazpne.evidence import INPUT_WIDTH, encoder_input
from placestream.gazpne.labels import KINDS, TAGS
from placestream.places import Mention

# A longer post is read in windows, and each token is judged in one where it has some context on both sides.
WINDOW_TOKENS, _MARGIN_TOKENS = 80, 12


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
