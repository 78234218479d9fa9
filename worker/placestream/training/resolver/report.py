"""How well the weights do on labelled mentions."""

from collections.abc import Sequence

from placestream.training.resolver.fit import Example
from placestream.training.resolver.labels import NOWHERE, is_met_by

_BANDS = ((0.0, 0.8), (0.8, 0.9), (0.9, 0.99), (0.99, 1.01))


def _answers(examples: Sequence[Example]) -> list[tuple[float, bool]]:
    pins = ((truth, *ballot.pin()) for _, ballot, truth in examples)
    return [(confidence, is_met_by(truth, entry)) for truth, entry, confidence in pins if entry]


def accuracy(examples: Sequence[Example]) -> str:
    answers = _answers(examples)
    right = sum(is_right for _, is_right in answers)
    places = sum(example.truth is not NOWHERE for example in examples)
    return (
        f"{places:5} places, {right / max(places, 1):.3f} right, {right / max(len(answers), 1):.3f} of the pins right"
    )


def calibration(examples: Sequence[Example]) -> list[str]:
    """For each band of confidence, what was claimed and what was so."""
    answers, lines = _answers(examples), []
    for low, high in _BANDS:
        if band := [answer for answer in answers if low <= answer[0] < high]:
            claimed, right = (sum(column) / len(band) for column in zip(*band, strict=True))
            lines.append(f"confidence from {low:.2f}: {len(band):5} pins, {claimed:.3f} claimed, {right:.3f} right")
    return lines
