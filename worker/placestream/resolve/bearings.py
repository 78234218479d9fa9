"""A distance and direction from a place: "9km NE of Ridgecrest", "a 25 km al suroeste de Iquique"."""

import re
from typing import NamedTuple

from placestream.gazetteer.sphere import KM_PER_MILE


class Bearing(NamedTuple):
    km: float
    degrees: float  # clockwise from north
    label: str  # "9 km NE"
    error_km: float  # how far to either side the named direction reaches at that distance


_POINTS = ("N", "NNE", "NE", "ENE", "E", "ESE", "SE", "SSE", "S", "SSW", "SW", "WSW", "W", "WNW", "NW", "NNW")
# The tangent of half the angle between two neighbouring points of a compass of 4, 8 or 16. People who say "north"
# mostly mean it more nearly than a compass of four would allow.
_SIDEWAYS = {1: 0.4, 2: 0.4, 3: 0.2}
_LOOK_BACK = 70  # characters: the longest phrase is about "1,250.5 kilómetros al oeste-noroeste de la ciudad de"
_WORD = re.compile(r"(north|norte|nord?)|(south|sur|sud)|(west|oeste|occidente|poniente)|(east|este|oriente)")
# Without "of" after them, letters must be capitals: "300 miles so Houston is safe" gives no direction.
_PHRASE = re.compile(
    rf"""(?<![\d.,])(?P<number>\d{{1,4}}(?:[.,]\d{{1,3}})?)\ ?
    (?:(?P<km>kms?+|kil[oó]met(?:er|re|ro)s?+)|miles?+|millas?+|mi\b)\.?\ ?
    (?:\([^()]{{1,15}}\)\ )?
    (?:to\ the\ |al\ |hacia\ el\ )?
    (?P<direction>(?:(?:{_WORD.pattern})[-\ ]?){{1,3}}|(?-i:[NSEWO]{{1,3}})|[nsewo]{{1,3}}(?=\ (?:of|from|de)))
    \ (?:(?:of|from|del?)\ (?:the\ |(?:la\ )?(?:ciudad|localidad|costa)\ de\ )?)?\#?$""",
    re.VERBOSE | re.IGNORECASE,
)
# "1,250 km", and in Spanish also "1.250 km". Any other mark is a decimal point.
_THOUSANDS = re.compile(r"([1-9]\d*)(?:,|\.(?=.* (?:al|del?) ))(\d{3})", re.IGNORECASE)
_UNITS = re.compile(r"[0-9] ?[kKmM]")


def bearing_before(text: str, start: int) -> Bearing | None:
    """The distance and direction that the words just before `start` give from the place named there."""
    earliest = max(0, start - _LOOK_BACK)
    if not _UNITS.search(text, earliest, start) or not (found := _PHRASE.search(text[earliest:start])):
        return None
    words = found["direction"].lower()
    point = "".join("NSWE"[(word.lastindex or 1) - 1] for word in _WORD.finditer(words))
    point = point or words.upper().replace("O", "W")
    if point not in _POINTS:
        return None
    thousands = _THOUSANDS.match(found[0])
    number = float(thousands[1] + thousands[2] if thousands else found["number"].replace(",", "."))
    km = number if found["km"] else number * KM_PER_MILE
    label = f"{number:g} {'km' if found['km'] else 'mi'} {point}"
    return Bearing(km, _POINTS.index(point) * 360 / len(_POINTS), label, km * _SIDEWAYS[len(point)])
