"""A place's prominence and size, from its population."""

import math

# People per square kilometre of a town and its outskirts: a radius of 2 km for 15,000 people, 16 km for a million.
_TOWN_DENSITY = 1250
_TOWN_RADIUS_KM = (1.5, 40.0)


def prominence_of(population: float, least: float) -> float:
    """`least` stands in for a population that is small or unknown."""
    return min(10.0, max(least, math.log10(max(population, 1))))


def town_radius_km(population: float) -> float:
    smallest, largest = _TOWN_RADIUS_KM
    return round(min(largest, max(smallest, math.sqrt(population / _TOWN_DENSITY / math.pi))), 1)
