"""The paper's rule for which runs of tokens may be a name, applied to a whole micro-batch at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from placestream.gazpne.candidates import TokenTable
from placestream.gazpne.vocabulary import ARTICLE, DASH, FULL_STOP, OF, POSSESSIVE, ROLE, SHORTENED, WORD

# Common and proper nouns, numerals, adjectives, adverbs, pronouns and the catch-all, with their possessive forms.
_NAME_TAGS = ("N", "^", "$", "A", "R", "O", "G", "S", "Z")
_ADJECTIVE = "A"
_UNSURE_TAG = 0.4  # a token tagged with less confidence counts as a noun, as in GazPNE2


class Runs(NamedTuple):
    """The tokens that may be words of a name. All but `token` index into this list, not into the batch."""

    token: NDArray[np.intp]  # its row in the batch
    may_start: NDArray[np.bool_]
    may_end: NDArray[np.bool_]
    goes_on: NDArray[np.bool_]  # the next in this list may follow it in one name
    alone: NDArray[np.bool_]  # it follows "a" or "my", so a longer name cannot start with it


def valid_runs(table: TokenTable, tag_logits: NDArray[np.float32], tag_names: Sequence[str]) -> Runs:
    role = table.words[:, ROLE]
    previous_role = np.where(table.opens_post, -1, np.roll(role, 1))
    next_glued = np.roll(table.glued, -1)
    unsure = 1 / np.exp(tag_logits - tag_logits.max(1, keepdims=True)).sum(1) < _UNSURE_TAG
    name_tag = np.array([name in _NAME_TAGS for name in tag_names])[table.tags]
    is_word = (role == WORD) | (role == SHORTENED)
    inner = (role == OF) | (role == POSSESSIVE)
    member = is_word & (name_tag | unsure) | inner | (role == SHORTENED)
    passed_over = table.glued & ((role == DASH) & next_glued | (role == FULL_STOP) & (previous_role == SHORTENED))
    # A name may not take a part of "I45", though it may take a part of a hashtag.
    mid_word = table.glued & is_word & np.roll(is_word, 1) & ~table.in_hashtag
    adjective = (table.tags == tag_names.index(_ADJECTIVE)) & ~unsure

    token = np.flatnonzero(member)
    run = np.cumsum(table.opens_post | ~(member | passed_over))[token]
    return Runs(
        token,
        may_start=~(inner | mid_word)[token],
        may_end=~(inner | adjective | np.roll(mid_word, -1))[token],
        goes_on=np.append(run[1:] == run[:-1], False)[: len(token)],
        alone=(previous_role == ARTICLE)[token],
    )
