"""How far the models' answers are believed, before the rules see them.

BERT-base calls nearly any unknown word a village, and a context that fits a town also fits a team or a misspelling.
So each answer counts by what else speaks for the name. The weights are round numbers, checked on 2,900 labelled
training posts, where the mean F1 is flat around them.
"""

from enum import IntEnum
from typing import NamedTuple

from placestream.gazpne.masked_lm.names import Standing
from placestream.gazpne.masked_lm.word_types import TypeMix


class Support(IntEnum):
    """What the words around a name say for it."""

    NONE = 0
    SOME = 1  # it is listed with a place, or follows "in" or "near"
    ADDRESS = 2  # its state follows it: "Spring, TX"


class _Trust(NamedTuple):
    intrinsic: float
    extrinsic: float


_TRUST = {
    Standing.FAMOUS: _Trust(1.0, 1.0),
    Standing.SHAPED: _Trust(1.0, 1.0),
    Standing.LOOSELY_SHAPED: _Trust(0.4, 1.0),
    Standing.LISTED: _Trust(0.4, 0.8),
    Standing.UNKNOWN: _Trust(0.2, 0.5),
}
_EVIDENT = 0.6  # the least intrinsic probability of Location of a famous name, a shaped one or an address
_SUPPORT = 0.3
_IN_LONGER_NAME = 0.5  # for the "Villa" of "Aston Villa"
_MOSTLY_SOMETHING_ELSE, _DOUBTED_CONTEXT = 0.3, 0.45  # for "Clinton" and "Chelsea", which the dictionary knows better


class Answers(NamedTuple):
    """What the models said of a name."""

    intrinsic: TypeMix
    extrinsic: TypeMix
    in_dictionary: bool  # so `intrinsic` is the dictionary's and not the model's
    parents: list[TypeMix]


def weigh(answers: Answers, standing: Standing, support: Support, in_longer_name: bool) -> tuple[TypeMix, TypeMix]:
    """The intrinsic and the extrinsic probabilities for the rules."""
    if support is Support.ADDRESS and standing is not Standing.UNKNOWN:
        return TypeMix(max(answers.intrinsic.location, _EVIDENT)), TypeMix(answers.extrinsic.location)
    trust = _TRUST[standing]
    intrinsic, extrinsic = answers.intrinsic.times(trust.intrinsic), answers.extrinsic.times(trust.extrinsic)
    if standing in (Standing.FAMOUS, Standing.SHAPED):
        if not answers.in_dictionary:
            intrinsic = TypeMix(max(intrinsic.location, _EVIDENT))
    elif in_longer_name:
        intrinsic, extrinsic = intrinsic.times(_IN_LONGER_NAME), extrinsic.times(_IN_LONGER_NAME)
    if answers.in_dictionary and answers.intrinsic.location < _MOSTLY_SOMETHING_ELSE:
        extrinsic = extrinsic.times(_DOUBTED_CONTEXT)
    return intrinsic.plus(TypeMix(_SUPPORT if support else 0.0)), extrinsic
