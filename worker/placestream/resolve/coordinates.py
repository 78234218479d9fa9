"""Coordinates typed in a post."""

import re
from typing import NamedTuple

from placestream.gazetteer.sphere import KM_PER_DEGREE
from placestream.places import Point
from placestream.resolve.geometry import on_the_globe


class TypedPoint(NamedTuple):
    point: Point
    radius_km: float  # what its last digit is worth
    certain: bool  # False for two bare numbers with few decimals, which may be prices or scores


# Prices, times and thousands have at most three digits after the point, so two numbers with four are coordinates.
_TELLING_DECIMALS = 4
_SPREAD = 0.01  # but two that are nearer than this are likelier an exchange rate's bid and offer
_FINEST_RADIUS_KM = 0.02  # a phone's fix is no better, however many digits it prints
_MOST_BETWEEN_ANGLES = 50  # characters, enough for minutes, seconds, a hemisphere and a label


def _angle(name: str) -> str:
    return rf"""(?P<{name}>\d{{1,3}}(?:[.,]\d{{1,16}})?)(?!\d)
        (?:\ ?[°º]
          (?:\ ?(?P<{name}_min>[0-5]?\d(?:[.,]\d{{1,6}})?)\ ?['’′]
            (?:\ ?(?P<{name}_sec>[0-5]?\d(?:[.,]\d{{1,6}})?)\ ?(?:["”″]|''))?
          )?
        )?"""


_LAT, _LON = rf"(?P<lat_sign>[-−+]?){_angle('lat')}", rf"(?P<lon_sign>[-−+]?){_angle('lon')}"
_NORTH_SOUTH = r"(?P<ns>[NS]|north|south|norte|sur)"
_EAST_WEST = r"(?P<ew>[EWO]|east|west|este|oeste)"
_LAT_LABEL = rf"\blat(?:itude?)?\.?\ ?[:=]?\ ?{_LAT}(?:\ ?{_NORTH_SOUTH}\b)?"
_LON_LABEL = rf"\b(?:lng|lon(?:g|gitude?)?)\.?\ ?[:=]?\ ?{_LON}(?:\ ?{_EAST_WEST}\b)?"
_START, _BETWEEN = r"(?<![\w$€£+−-])(?<!(?<!\.)\.)", r"[\s,;/]{0,3}"
_MARKED = [
    re.compile(pattern, re.VERBOSE | re.IGNORECASE)
    for pattern in (
        rf"{_LAT_LABEL}\D{{0,12}}?{_LON_LABEL}",
        rf"{_LON_LABEL}\D{{0,12}}?{_LAT_LABEL}",
        rf"{_START}{_LAT}\ ?{_NORTH_SOUTH}{_BETWEEN}{_LON}\ ?{_EAST_WEST}\b",
        rf"{_START}(?P<ns>[NS])\ ?{_LAT}{_BETWEEN}(?P<ew>[EWO])\ ?{_LON}",
    )
]
_BARE = re.compile(
    rf"""{_START}(?P<lat_sign>[-−+]?)(?P<lat>\d{{1,2}}[.,]\d{{2,16}})[°º]?(?:\ ?[,;/]\ ?|\ )
    (?P<lon_sign>[-−+]?)(?P<lon>\d{{1,3}}[.,]\d{{2,16}})(?![\w%]|\.\d)""",
    re.VERBOSE,
)
_SCIENTIFIC = re.compile(r"[-+]?\d[.,]\d+[eE][-+]\d\d?")
_LONE_ANGLE = re.compile(rf"(?P<before>[a-z])?\ ?{_LAT}\ ?(?P<after>[a-z])?", re.VERBOSE | re.IGNORECASE)
# Every form holds two angles with a fraction or a degree sign. "100 N 200 W" has neither, and is a street corner.
_HINT = re.compile(rf"[0-9](?:[.,][0-9]|\ ?[°º]).{{1,{_MOST_BETWEEN_ANGLES}}}?[0-9](?:[.,][0-9]|\ ?[°º])", re.DOTALL)


def typed_point(text: str) -> TypedPoint | None:
    """The first pair of coordinates in a text: decimal or sexagesimal, signed, labelled or with hemispheres."""
    if not _HINT.search(text):
        return None
    for pattern in (*_MARKED, _BARE):
        for found in pattern.finditer(text):
            parts = found.groupdict()
            (lat, lat_step), (lon, lon_step) = _degrees(parts, "lat", "ns"), _degrees(parts, "lon", "ew")
            step = max(lat_step, lon_step)
            if on_the_globe(lat, lon) and (lat or lon) and _HINT.search(found.group()):
                certain = pattern is not _BARE or (step <= 10**-_TELLING_DECIMALS and abs(lat - lon) > _SPREAD)
                radius_km = max(_FINEST_RADIUS_KM, round(step * KM_PER_DEGREE, 2))
                return TypedPoint(Point(round(lat, 6), round(lon, 6)), radius_km, certain)
    return None


def read_angle(cell: str, hemispheres: str) -> float | None:
    """A latitude or longitude on its own, as in a spreadsheet's cell: "-95,36", "95.36 W", "29°45'47"N"."""
    if _SCIENTIFIC.fullmatch(cell):
        return float(cell.replace(",", "."))
    found = _LONE_ANGLE.fullmatch(cell.strip().removeprefix("'"))
    if not found or (side := (found["before"] or found["after"] or "").upper()) not in hemispheres:
        return None
    return round(_degrees({**found.groupdict(), "side": side}, "lat", "side")[0], 7)


def _degrees(parts: dict[str, str | None], name: str, hemisphere: str) -> tuple[float, float]:
    """An angle's value, and what its last digit is worth."""
    value = step = 0.0
    for part, per_degree in ((name, 1), (f"{name}_min", 60), (f"{name}_sec", 3600)):
        if digits := parts.get(part):
            digits = digits.replace(",", ".")
            value += float(digits) / per_degree
            step = 10 ** -len(digits.partition(".")[2]) / per_degree
    south_or_west = (parts.get(hemisphere) or "n")[0].lower() in "swo"
    return -value if south_or_west or parts[f"{name}_sign"] in ("-", "−") else value, step
