"""Posts gathered into what is drawn: clusters of pins, and areas."""

import math
from typing import Any

import numpy as np

from placestream.gazetteer.sphere import KM_PER_DEGREE
from placestream.map.query import Box
from placestream.map.table import Column, Selection

# The largest marker is 46 pixels across and wears a badge; clusters nearer than this are merged.
CLUSTER_PX = 58
TILE_PX = 256
# Enough for every country at once. Beyond this the quietest areas are listed in the feed but not shaded.
MOST_AREAS = 300
# An area whose radius is this many times the view's height is left out even with its point in view.
_VAST_BOXES = 20


def in_view(posts: Selection, box: Box) -> Selection:
    """An area is in view when its circle reaches the box, unless it dwarfs it: a town's feed is not its country's."""
    height_km = (box.north - box.south) * KM_PER_DEGREE
    vast = (posts["is_area"] == 1) & (posts["radius_km"] > _VAST_BOXES * height_km)
    visible = box.holds(posts["lat"], posts["lon"]) & ~vast
    small_enough = posts["radius_km"] <= height_km
    doubtful = ~visible & (posts["is_area"] == 1) & small_enough
    outside = posts.where(doubtful)
    lat, lon = outside["lat"], box.unwrap(outside["lon"])
    east_west = (lon - lon.clip(box.west, box.east)) * np.cos(np.radians(lat))
    north_south = lat - lat.clip(box.south, box.north)
    visible[doubtful] = np.hypot(east_west, north_south) * KM_PER_DEGREE <= outside["radius_km"]
    return posts.where(visible)


def areas(posts: Selection, box: Box) -> list[dict[str, Any]]:
    """The busiest first."""
    posts = posts.where(posts["is_area"] == 1)
    spots, counts, spot_of_post = posts.distinct("spot")
    busiest = np.argsort(-counts, kind="stable")[:MOST_AREAS]
    return _markers(posts, spots, spot_of_post, np.arange(len(spots)), busiest, box)


def clusters(posts: Selection, box: Box, zoom: float) -> list[dict[str, Any]]:
    """Each cluster sits on its busiest spot, so that no marker stands where nothing was reported."""
    posts = posts.where(posts["is_area"] == 0)
    spots, counts, spot_of_post = posts.distinct("spot")
    cell = CLUSTER_PX * 360 / (TILE_PX * 2**zoom)
    xs, ys = spots["lon"] / cell, spots["y"] / cell
    order = np.argsort(-counts, kind="stable")
    cells = np.floor(xs) + 1j * np.floor(ys)
    _, firsts, cell_of_spot = np.unique(cells[order], return_index=True, return_inverse=True)

    # A cell's busiest spot heads it. From the busiest down, a cell joins a neighbour whose head is too near its own.
    heads: dict[tuple[int, int], tuple[float, float, int]] = {}
    head_of_cell = np.empty(len(firsts), np.intp)
    for each in np.argsort(firsts):
        spot = order[firsts[each]]
        x, y = float(xs[spot]), float(ys[spot])
        column, row = math.floor(x), math.floor(y)
        around = (heads.get((column + dx, row + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        near = next((head for head in around if head and math.hypot(head[0] - x, head[1] - y) < 1), None)
        head_of_cell[each] = (near or heads.setdefault((column, row), (x, y, spot)))[2]
    head_of_spot = np.empty(len(spots), np.intp)
    head_of_spot[order] = head_of_cell[cell_of_spot]
    kept = np.array([spot for _, _, spot in heads.values()], np.intp)
    return _markers(posts, spots, spot_of_post, head_of_spot, kept, box)


def extent(posts: Selection) -> Box | None:
    lats, lons = posts["lat"], posts["lon"]
    return Box(lons.min(), lats.min(), lons.max(), lats.max()) if posts else None


def _markers(
    posts: Selection, spots: Selection, spot_of_post: Column, head_of_spot: Column, heads: Column, box: Box
) -> list[dict[str, Any]]:
    """A marker for each of the heads, which are positions in `spots`."""

    def gather(operation: np.ufunc, head_of: Column, values: Column, start: float) -> Any:
        gathered = np.full(len(spots), start, values.dtype)
        operation.at(gathered, head_of, values)
        return gathered[heads].tolist()

    head_of_post = head_of_spot[spot_of_post]
    corners = [
        gather(operation, head_of_spot, spots[axis], start)
        for operation, start in ((np.minimum, math.inf), (np.maximum, -math.inf))
        for axis in ("lon", "lat")
    ]
    facts = {
        "spots": np.bincount(head_of_spot)[heads].tolist(),
        "posts": np.bincount(head_of_post)[heads].tolist(),
        "reposts": gather(np.add, head_of_post, posts["reposts"], 0),
        "newest": gather(np.maximum, head_of_post, posts["time"], -math.inf),
        "extent": list(zip(*corners, strict=True)),
    }
    return [
        spot._asdict() | {"drawn_lon": box.unwrap(spot.lon)} | {name: values[i] for name, values in facts.items()}
        for i, spot in enumerate(spots.where(heads).spots())
    ]
