"""Posts gathered into what is drawn: clusters of pins, and areas."""

import heapq
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from placestream.map.query import Box
from placestream.map.story import Spot, Story

# The largest marker is 46 pixels across and wears a badge; clusters nearer than this are merged.
CLUSTER_PX = 58
TILE_PX = 256
KM_PER_DEGREE = 111.2
# Enough for every country at once. Beyond this the quietest areas are listed in the feed but not shaded.
MOST_AREAS = 300


@dataclass(slots=True)
class Tally:
    """The posts at one spot."""

    spot: Spot
    stories: list[Story]


def tally(stories: Iterable[Story]) -> list[Tally]:
    by_spot: dict[Spot, Tally] = {}
    for story in stories:
        if spot := story.spot:
            if found := by_spot.get(spot):
                found.stories.append(story)
            else:
                by_spot[spot] = Tally(spot, [story])
    return list(by_spot.values())


def in_view(spot: Spot, box: Box) -> bool:
    """An area is in view when its circle reaches the box, unless it dwarfs it: a town's feed is not its country's."""
    if not spot.is_area or spot.radius_km > (box.north - box.south) * KM_PER_DEGREE:
        return box.holds(spot.lat, spot.lon)
    lon = box.unwrap(spot.lon)
    east_west = max(box.west - lon, lon - box.east, 0) * math.cos(math.radians(spot.lat))
    north_south = max(box.south - spot.lat, spot.lat - box.north, 0)
    return math.hypot(east_west, north_south) * KM_PER_DEGREE <= spot.radius_km


def areas(tallies: Iterable[Tally], box: Box) -> list[dict[str, Any]]:
    busiest = heapq.nlargest(MOST_AREAS, (t for t in tallies if t.spot.is_area), key=lambda t: len(t.stories))
    return [_marker([area], box) for area in busiest]


def clusters(tallies: Iterable[Tally], box: Box, zoom: float) -> list[dict[str, Any]]:
    """Each cluster sits on its busiest spot, so that no marker stands where nothing was reported."""
    cell = CLUSTER_PX * 360 / (TILE_PX * 2**zoom)
    cells: dict[tuple[int, int], list[Tally]] = {}
    for pin in sorted((t for t in tallies if not t.spot.is_area), key=lambda t: len(t.stories), reverse=True):
        cells.setdefault((int(pin.spot.lon // cell), int(pin.spot.y // cell)), []).append(pin)

    kept: dict[tuple[int, int], list[Tally]] = {}
    for (column, row), pins in cells.items():
        head = pins[0].spot
        for near in (kept.get((column + dx, row + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            if near and math.hypot(near[0].spot.lon - head.lon, near[0].spot.y - head.y) < cell:
                near += pins
                break
        else:
            kept[column, row] = pins
    return [_marker(pins, box) for pins in kept.values()]


def extent(spots: Iterable[Spot]) -> Box | None:
    points = [(spot.lat, spot.lon) for spot in spots]
    if not points:
        return None
    lats, lons = zip(*points, strict=True)
    return Box(min(lons), min(lats), max(lons), max(lats))


def _marker(group: list[Tally], box: Box) -> dict[str, Any]:
    head = group[0].spot
    stories = [story for each in group for story in each.stories]
    return head._asdict() | {
        "drawn_lon": box.unwrap(head.lon),
        "spots": len(group),
        "extent": extent(each.spot for each in group),
        "posts": len(stories),
        "reposts": sum(story.reposts for story in stories),
        "newest": max(story.time for story in stories),
    }
