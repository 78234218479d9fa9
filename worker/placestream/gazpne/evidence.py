"""The encoder's input: for each token, its word pieces and what the classifier and the name lists make of it."""

import itertools

import numpy as np
from numpy.typing import NDArray

from placestream.gazetteer.entry import NameHit
from placestream.gazpne.candidates import Classified
from placestream.gazpne.usage import Usage, usages
from placestream.gazpne.vocabulary import FREQUENCY_COUNT, ROLE, SHAPE_COUNT
from placestream.places import Kind

_LEVELS = 8  # of prominence, a power of ten each
_SCORE_STEPS = (0.8, 0.9, 0.98)
# Kinds that the default gazetteer has few of share a value, so a gazetteer of streets means the same to the encoder.
_KIND_VALUES = {Kind.CONTINENT: 0, Kind.COUNTRY: 0, Kind.STATE: 1, Kind.COUNTY: 2, Kind.CITY: 3, Kind.REGION: 4}
_OTHER_KIND = 5
# How many values each column after the pieces takes. All index one embedding table, each from its own offset.
_COLUMN_SIZES = (
    FREQUENCY_COUNT,
    SHAPE_COUNT,
    32,  # part of speech
    8,  # opens the post, glued, in a hashtag
    1 + 2 * (len(_SCORE_STEPS) + 1),  # opens or continues a candidate, by score
    1 + 4 * _LEVELS,  # its position in the longest gazetteer name that covers it, by prominence
    1 + 3 * (_OTHER_KIND + 1),  # that name's kind and form
    1 + 3 * _LEVELS,  # the prominence and form of the word alone, if it is a name
    len(Usage),
)
*_OFFSETS, EVIDENCE_COUNT = itertools.accumulate(_COLUMN_SIZES, initial=0)
INPUT_WIDTH = 3 + len(_COLUMN_SIZES)


def encoder_input(classified: Classified) -> NDArray[np.int32]:
    table = classified.table
    candidate, position, kind, alone = (bytearray(len(table.words)) for _ in range(4))
    usage = bytearray()
    for post, base in zip(classified.posts, table.bounds, strict=False):
        usage.extend(usages(post.tokens.keys))
        for first, stop, score in post.candidates:
            value = 1 + 2 * sum(score >= step for step in _SCORE_STEPS)
            candidate[base + first : base + stop] = [value] + [value + 1] * (stop - first - 1)
        for hit in sorted(post.hits, key=_length):
            first, stop, level = base + hit.first, base + hit.stop, min(int(hit.prominence), _LEVELS - 1)
            value = 1 + 4 * level
            if stop - first == 1:
                position[first], alone[first] = value, 1 + 3 * level + hit.form
            else:
                position[first:stop] = [value + 1] + [value + 2] * (stop - first - 2) + [value + 3]
            kind[first:stop] = [1 + 3 * _KIND_VALUES.get(hit.kind, _OTHER_KIND) + hit.form] * (stop - first)
    rows = np.empty((len(table.words), INPUT_WIDTH), np.int32)
    rows[:, :ROLE] = table.words[:, :ROLE]
    setting = 4 * table.opens_post + 2 * table.glued + table.in_hashtag
    rows.T[ROLE:] = np.array([table.tags, setting, candidate, position, kind, alone, usage])
    rows[:, 3:] += np.array(_OFFSETS, np.int32)
    return rows


def _length(hit: NameHit) -> int:
    return hit.stop - hit.first
