"""GazPNE2's first step: score the valid n-grams with the C-LSTM and keep the best that do not overlap."""

import bisect
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from placestream.gazetteer.entry import Form, NameHit
from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.backend import Network
from placestream.gazpne.candidates import Classified, ClassifiedPost, NameCandidate, TokenTable
from placestream.gazpne.ngrams import Runs, valid_runs
from placestream.gazpne.vocabulary import Vocabulary
from placestream.models import model_file
from placestream.text.frequency import zipf_table
from placestream.text.pos import PosTagger
from placestream.text.tokens import Tokens, tokenise

TAGGER_FILE = "english-pos.npz"
MOST_WORDS = 7  # in a name; longer ones are left to the encoder
STATE_WIDTH = 128  # the LSTM's output and cell, side by side
ACCEPTED_SCORE = 0.5
_EXACT_NAME_SCORE = 0.85  # a gazetteer name that is tagged as a proper noun is lifted to this, as in GazPNE2
# A prominent place is lifted whatever its tags if its name has several words ("Stoke on Trent"), or is used no more
# than its size explains: its Zipf frequency is this far below its prominence ("Italy", but not "Nice").
_WELL_KNOWN, _FAME_OVER_FREQUENCY, _WELL_KNOWN_SCORE = 4.5, 1.2, 0.95
_CONTAINING_SCORE = 0.95  # what a name needs to replace a likelier one inside it; "Kerala flood" scores 0.7
_ROWS_A_STEP = 4096  # bounds the memory that a batch of very long posts takes


class NameClassifier:
    def __init__(self, gazetteer: Gazetteer, network: Network, own_models: Path | None = None) -> None:
        self._gazetteer, self._network = gazetteer, network
        self._vocabulary = Vocabulary()
        self._tagger = PosTagger(model_file(TAGGER_FILE, own_models))

    def classify(self, texts: Sequence[str]) -> Classified:
        tokenised = [tokenise(text, "en") for text in texts]
        tag_logits = self._tagger.scores(tokenised)
        table = self._table(tokenised, tag_logits)
        scored: list[list[NameCandidate]] = [[] for _ in texts]
        for first, stop, score in self._accepted(table, valid_runs(table, tag_logits, self._tagger.tags)):
            post = bisect.bisect_right(table.bounds, first) - 1
            scored[post].append(NameCandidate(first - table.bounds[post], stop - table.bounds[post], score))
        all_tags = [self._tagger.tags[tag] for tag in table.tags.tolist()]
        posts = []
        for i, (text, tokens) in enumerate(zip(texts, tokenised, strict=True)):
            tags, hits = all_tags[table.bounds[i] : table.bounds[i + 1]], self._gazetteer.scan(tokens.keys)
            exact = [NameCandidate(hit.first, hit.stop, lift) for hit in hits if (lift := _lift(hit, tokens, tags))]
            posts.append(ClassifiedPost(text, tokens, tags, best_candidates(scored[i] + exact), hits))
        return Classified(posts, table)

    def _table(self, tokenised: list[Tokens], tag_logits: NDArray[np.float32]) -> TokenTable:
        joined = itertools.chain.from_iterable
        bounds = [0, *itertools.accumulate(map(len, tokenised))]
        starts = np.fromiter(joined(tokens.starts for tokens in tokenised), np.int32)
        ends = np.fromiter(joined(tokens.ends for tokens in tokenised), np.int32)
        opens_post = np.zeros(bounds[-1] + 1, bool)
        opens_post[bounds] = True
        return TokenTable(
            bounds,
            self._vocabulary.rows(joined(t.typical_words() for t in tokenised), joined(t.keys for t in tokenised)),
            tag_logits.argmax(1),
            opens_post[:-1],
            glued=(starts == np.roll(ends, 1)) & ~opens_post[:-1],
            in_hashtag=np.fromiter(joined(tokens.in_hashtag for tokens in tokenised), bool),
        )

    def _accepted(self, table: TokenTable, runs: Runs) -> Iterator[tuple[int, int, float]]:
        """The LSTM reads left to right, so each n-gram costs one step on from the n-gram a word shorter."""
        starts = np.flatnonzero(runs.may_start)
        for at in range(0, len(starts), _ROWS_A_STEP):
            first = starts[at : at + _ROWS_A_STEP]
            state = np.zeros((len(first), STATE_WIDTH), np.float32)
            for length in range(MOST_WORDS):
                last = first + length
                state, scores = self._network(table.words[runs.token[last]], state)
                good = runs.may_end[last] & (scores >= ACCEPTED_SCORE)
                spans = runs.token[first[good]].tolist(), (runs.token[last[good]] + 1).tolist(), scores[good].tolist()
                yield from zip(*spans, strict=True)
                going_on = runs.goes_on[last] & ~runs.alone[first]
                first, state = first[going_on], state[going_on]
                if not len(first):
                    break


def is_well_known(key: str, prominence: float) -> bool:
    return prominence >= _WELL_KNOWN and zipf_table("en").get(key, 0.0) <= prominence - _FAME_OVER_FREQUENCY


def _lift(hit: NameHit, tokens: Tokens, tags: list[str]) -> float:
    """The least score of a gazetteer name, or 0 where it is more likely an ordinary word."""
    first, stop, _, prominence, form = hit
    if form == Form.PRIMARY and is_well_known(" ".join(tokens.keys[first:stop]), prominence):
        return _WELL_KNOWN_SCORE
    is_code = form == Form.ABBREVIATION and tags[first] in "NG" and tokens.words[first].isupper()
    return _EXACT_NAME_SCORE if is_code or "^" in tags[first:stop] else 0


def best_candidates(scored: list[NameCandidate]) -> list[NameCandidate]:
    """From the highest score down: a partial overlap is refused, and a sure name replaces those inside it."""
    if len(scored) < 2:
        return scored
    owner: dict[int, NameCandidate] = {}
    for candidate in sorted(scored, key=lambda c: -c.score):
        span = range(candidate.first, candidate.stop)
        rivals = {owner[i] for i in span if i in owner}
        if rivals and candidate.score < _CONTAINING_SCORE:
            continue
        if all(candidate.first <= r.first and r.stop <= candidate.stop and r[:2] != candidate[:2] for r in rivals):
            owner.update(dict.fromkeys(span, candidate))
    return sorted(set(owner.values()))
