"""The intrinsic and extrinsic probabilities of each entity type."""

from collections.abc import Sequence
from typing import Protocol

from placestream.gazpne.masked_lm.sentences import MaskedSentence, intrinsic_sentence
from placestream.gazpne.masked_lm.word_types import Alternative, TypeMix, WordTypes
from placestream.recent import Recent


class Filler(Protocol):
    def fill(self, sentences: Sequence[MaskedSentence]) -> list[list[Alternative]]: ...


class TypeEstimator:
    def __init__(self, intrinsic: Filler, extrinsic: Filler, word_types: WordTypes, cached_names: int) -> None:
        self.intrinsic_filler, self.extrinsic_filler, self._word_types = intrinsic, extrinsic, word_types
        self._cache = Recent[str, TypeMix](cached_names)

    def extrinsic(self, sentences: Sequence[MaskedSentence]) -> list[TypeMix]:
        distinct = list(dict.fromkeys(sentences))
        mixes = dict(zip(distinct, map(self._word_types.estimate, self.extrinsic_filler.fill(distinct)), strict=True))
        return [mixes[sentence] for sentence in sentences]

    def intrinsic(self, names: Sequence[str]) -> dict[str, TypeMix]:
        """A word of the dictionary has its prior. The model is asked about other names, once each."""
        known = {name: mix for name in names if (mix := self._word_types.prior(name) or self._cache.get(name))}
        new = [name for name in dict.fromkeys(names) if name not in known]
        for name, alternatives in zip(new, self.intrinsic_filler.fill(list(map(intrinsic_sentence, new))), strict=True):
            known[name] = self._word_types.estimate(alternatives)
            self._cache.put(name, known[name])
        return known
