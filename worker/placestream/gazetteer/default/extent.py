"""The point and radius of an area, from the towns in it."""

from collections.abc import Sequence

import numpy as np

from placestream.gazetteer.row import Row
from placestream.gazetteer.sphere import distances_km

# The share of towns at each edge that is ignored, so that Hawaii does not pull the United States into the Pacific.
_OUTLYING = 0.03
_BEYOND_MOST_TOWNS = 2.5  # times the reach of three towns in four; past it lies only the likes of Easter Island
_MARGIN = 1.15  # an area goes on beyond its last town


def middle(towns: Sequence[Row]) -> tuple[float, float]:
    """The centre of the box around the towns."""
    lats, easts = sorted(town.lat for town in towns), sorted(_easts(towns))
    edge = int(len(towns) * _OUTLYING)
    east = (easts[edge] + easts[-1 - edge]) / 2
    return round((lats[edge] + lats[-1 - edge]) / 2, 4), round((towns[0].lon + east + 180) % 360 - 180, 4)


def middle_town(towns: Sequence[Row]) -> Row:
    """The town nearest the middle of where people live. Unlike the middle of Croatia, it is in the area and on land.

    Towns count by the square root of their population, so that the capital does not outweigh all the rest.
    """
    weights = [10 ** (town.prominence / 2) for town in towns]
    lat = np.average([town.lat for town in towns], weights=weights)
    east = np.average(_easts(towns), weights=weights)
    return towns[int(_distances(float(lat), towns[0].lon + float(east), towns).argmin())]


def reach_km(lat: float, lon: float, towns: Sequence[Row]) -> float:
    """How far from a point the area goes."""
    if not towns:
        return 0.0
    km = np.sort(_distances(lat, lon, towns))
    farthest = min(km[-1 - int(len(km) * _OUTLYING)], km[len(km) * 3 // 4] * _BEYOND_MOST_TOWNS)
    return round(float(farthest) * _MARGIN)


def population(towns: Sequence[Row]) -> float:
    return sum(10**town.prominence for town in towns)


def _easts(towns: Sequence[Row]) -> list[float]:
    """Longitudes counted from the first town's, in case the area spans the 180th meridian."""
    return [(town.lon - towns[0].lon + 180) % 360 - 180 for town in towns]


def _distances(lat: float, lon: float, towns: Sequence[Row]) -> np.ndarray:
    return distances_km(lat, lon, [town.lat for town in towns], [town.lon for town in towns])
