"""Rules R1 to R3 of the paper."""

from collections.abc import Iterable
from typing import NamedTuple

from placestream.gazpne.masked_lm.word_types import TypeMix
from placestream.settings.masked_lm import MaskedLmSettings


class Findings(NamedTuple):
    """What the models say of one candidate."""

    intrinsic: TypeMix
    extrinsic: TypeMix
    numbered_or_abbreviated: bool = False
    parents: Iterable[TypeMix] = ()  # the intrinsic probabilities of the runs of proper nouns around a lone word


def is_place(found: Findings, settings: MaskedLmSettings) -> bool:
    if _is_in_a_persons_name(found, settings):
        return False
    return _is_abbreviated_or_numbered_place(found, settings) or _is_likely_place(found, settings)


def _is_in_a_persons_name(found: Findings, settings: MaskedLmSettings) -> bool:
    """R1."""
    in_persons_name = any(parent.person > settings.person_threshold for parent in found.parents)
    return in_persons_name and found.extrinsic.person > found.extrinsic.location


def _is_abbreviated_or_numbered_place(found: Findings, settings: MaskedLmSettings) -> bool:
    """R2."""
    return found.numbered_or_abbreviated and found.extrinsic.location > settings.abbreviation_threshold


def _is_likely_place(found: Findings, settings: MaskedLmSettings) -> bool:
    """R3."""
    both = found.intrinsic.plus(found.extrinsic)
    by_both = both.location > settings.combined_threshold and both.location_leads
    return by_both or (found.extrinsic.location > settings.extrinsic_threshold and found.extrinsic.location_leads)
