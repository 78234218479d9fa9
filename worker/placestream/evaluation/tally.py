"""The counts behind the scores, and the scores. docs/evaluation.md defines each."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, fields
from statistics import fmean
from typing import Self

from placestream.evaluation.labelled import USUAL_TOLERANCE_KM

DISTANCES_KM = (1, 10, USUAL_TOLERANCE_KM)  # a street or venue, a town, and a region

# None where there was nothing to score.
Scores = dict[str, float | None]

EXTRACTION = ("P", "R", "F1", "paper_F1", "fine_R", "false_pin", "all_right")
RESOLUTION = ("geo_acc", "geo_P", "geo_R", *(f"acc_{km}km" for km in DISTANCES_KM))


@dataclass(slots=True)
class Tally:
    posts: int = 0
    faultless_posts: int = 0
    labelled: int = 0
    found: int = 0
    exact: int = 0
    paper_hits: int = 0
    paper_faults: int = 0  # false positives plus false negatives
    fine: int = 0  # labelled streets and buildings
    fine_exact: int = 0
    pins: int = 0
    false_pins: int = 0
    # Each of the next four counts a subset of the one before.
    with_point: int = 0
    spotted: int = 0
    answered: int = 0
    right: int = 0
    within_km: Counter[int] = field(default_factory=Counter)

    def __iadd__(self, other: Tally) -> Self:
        for count in fields(self):
            setattr(self, count.name, getattr(self, count.name) + getattr(other, count.name))
        return self

    def scores(self) -> Scores:
        shares = {
            "P": (self.exact, self.found),
            "R": (self.exact, self.labelled),
            "F1": (2 * self.exact, self.found + self.labelled),
            "paper_F1": (2 * self.paper_hits, 2 * self.paper_hits + self.paper_faults),
            "fine_R": (self.fine_exact, self.fine),
            "false_pin": (self.false_pins, self.pins),
            "all_right": (self.faultless_posts, self.posts),
            "geo_acc": (self.right, self.spotted),
            "geo_P": (self.right, self.answered),
            "geo_R": (self.right, self.with_point),
        } | {f"acc_{km}km": (self.within_km[km], self.spotted) for km in DISTANCES_KM}
        return {"posts": self.posts} | {name: part / whole if whole else None for name, (part, whole) in shares.items()}


def mean(rows: Collection[Scores]) -> Scores:
    """Each set weighs the same, among those that have the score. `posts` is the total."""
    result: Scores = {}
    for name in ("posts", *EXTRACTION, *RESOLUTION):
        known = [score for row in rows if (score := row[name]) is not None]
        result[name] = sum(known) if name == "posts" else fmean(known) if known else None
    return result
