"""Holding the places found in one post against its labels."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from placestream.evaluation.labelled import Label, LabelledPost
from placestream.evaluation.tally import DISTANCES_KM, Tally
from placestream.places import FINE, Kind, Match, Place, Point
from placestream.posts.located import full_name
from placestream.resolve.geometry import distance_km

# IDRISI gives a place's level as its kind.
_LEVEL_OF_KIND = {"Country": Kind.COUNTRY, "State": Kind.STATE, "Continent": Kind.CONTINENT}
# What the GazPNE2 paper's rule overlooks in comparing spans, besides case and white space.
_OVERLOOKED = str.maketrans("", "", ".#,&\"'")


class Mistake(NamedTuple):
    kind: str  # missed, extra, wrong span, unresolved, wrong place or false pin
    detail: str


@dataclass(slots=True)
class Comparison:
    tally: Tally = field(default_factory=Tally)
    mistakes: list[Mistake] = field(default_factory=list)


def compare(post: LabelledPost, found: Sequence[Place]) -> Comparison:
    """A doubtful label counts neither way, and nor does a place that touches only such labels."""
    result = Comparison()
    labels = [label for label in post.places if not label.doubtful]
    touched_by_label: list[list[Place]] = [[] for _ in labels]
    for place in found:
        touched = [number for number, label in enumerate(labels) if _touch(place, label)]
        if touched or not any(_touch(place, label) for label in post.places):
            _count_place(place, [labels[number] for number in touched], result)
        for number in touched:
            touched_by_label[number].append(place)
    for label, places in zip(labels, touched_by_label, strict=True):
        name = post.text[label.start : label.end]
        _count_extraction(label, name, places, result)
        if label.lat is not None and label.lon is not None:
            _count_resolution(label, name, Point(label.lat, label.lon), places, result)
    tally = result.tally
    tally.posts = 1
    tally.faultless_posts = int(
        tally.exact == tally.labelled == tally.found and tally.right == tally.with_point and not tally.false_pins
    )
    return result


def _touch(place: Place, label: Label) -> bool:
    return max(place.start, label.start) < min(place.end, label.end)


def _count_place(place: Place, touched: list[Label], result: Comparison) -> None:
    tally = result.tally
    tally.found += 1
    tally.pins += place.match is not None
    if not touched:
        tally.paper_faults += 1
        pinned = f", pinned to {full_name(place.match)}" if place.match else ""
        result.mistakes.append(Mistake("extra", f"{place.text!r}{pinned}"))
    if place.match and all(label.no_match for label in touched):
        tally.false_pins += 1
        if touched:
            result.mistakes.append(Mistake("false pin", f"{place.text!r} pinned to {full_name(place.match)}"))


def _count_extraction(label: Label, name: str, places: list[Place], result: Comparison) -> None:
    tally = result.tally
    exact = any(place.start == label.start and place.text.rstrip(".") == name.rstrip(".") for place in places)
    alike = sum(_loosely(place.text) == _loosely(name) for place in places)
    tally.labelled += 1
    tally.exact += exact
    tally.paper_hits += alike
    # Half a false positive and half a false negative for each partial overlap; a whole false negative for a miss.
    tally.paper_faults += len(places) - alike if places else 1
    if label.kind in FINE:
        tally.fine += 1
        tally.fine_exact += exact
    if not places:
        result.mistakes.append(Mistake("missed", repr(name)))
    elif not exact or len(places) > 1:
        result.mistakes.append(Mistake("wrong span", f"{name!r} found as {', '.join(repr(p.text) for p in places)}"))


def _loosely(name: str) -> str:
    return "".join(name.lower().translate(_OVERLOOKED).split())


def _count_resolution(label: Label, name: str, point: Point, places: list[Place], result: Comparison) -> None:
    tally = result.tally
    tally.with_point += 1
    if not places:
        return
    tally.spotted += 1
    answers = [(distance_km(point, place.match), place.kind, place.match) for place in places if place.match]
    if not answers:
        result.mistakes.append(Mistake("unresolved", repr(name)))
        return
    tally.answered += 1
    off_km, _, nearest = min(answers, key=lambda answer: answer[0])
    tally.within_km.update(limit for limit in DISTANCES_KM if off_km <= limit)
    if any(_is_right(label, *answer) for answer in answers):
        tally.right += 1
    else:
        result.mistakes.append(Mistake("wrong place", f"{name!r} pinned to {full_name(nearest)}, {off_km:,.0f} km off"))


def _is_right(label: Label, off_km: float, kind: Kind, match: Match) -> bool:
    """Gazetteers put a large area's point in different spots, so distance is the last resort."""
    if match.geonames_id and match.geonames_id == label.geonames_id:
        return True
    same_level = kind == (label.level or _LEVEL_OF_KIND.get(label.kind or ""))
    if same_level and kind is Kind.COUNTRY and label.country:
        return match.country == label.country
    if same_level and kind in (Kind.STATE, Kind.CONTINENT) and label.bbox:
        south, north, west, east = label.bbox
        if south <= match.lat <= north and west <= match.lon <= east:
            return True
    return off_km <= label.within_km
