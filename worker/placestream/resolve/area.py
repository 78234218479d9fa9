"""The user's area of interest."""

import re
from abc import ABC, abstractmethod
from itertools import permutations
from math import cos, log10, pi, radians
from pathlib import Path
from typing import Any

from placestream.errors import PlacestreamError
from placestream.gazetteer.entry import Entry
from placestream.gazetteer.index import Gazetteer
from placestream.gazetteer.sphere import KM_PER_DEGREE
from placestream.places import Kind, Point
from placestream.resolve.geometry import Box, box_circle, box_width, distance_km, on_the_globe
from placestream.resolve.relations import QUALIFIERS, contains
from placestream.text.tokens import name_key

_LAND_KM2 = 1.5e8
# An area the size of a small state says all that an area can. Beyond that it would outweigh a famous namesake.
_MOST_FOCUS = 2.8
_SEPARATORS = re.compile(r"\s*[,;]\s*")


class Area(ABC):
    def __init__(self, circles: list[tuple[Point, float]], size_km2: float) -> None:
        self.circles = circles  # centres and radii in km that together cover it
        # How much it narrows the world down, in powers of ten: 1.2 for the United States, 2.3 for Texas.
        self.focus = min(_MOST_FOCUS, max(0.0, log10(_LAND_KM2 / max(size_km2, 1))))

    @abstractmethod
    def holds(self, place: Entry | Point) -> bool: ...

    def favours(self, entry: Entry) -> bool:
        """Whether an entry lies inside or takes the area in, as Georgia does a box around Atlanta."""
        return self.holds(entry) or any(
            distance_km(entry, centre) <= entry.radius_km and radius_km < entry.radius_km
            for centre, radius_km in self.circles
        )


class BoxArea(Area):
    def __init__(self, box: Box) -> None:
        centre, radius_km = box_circle(box)
        self._west, self._south, _, self._north = box
        self._width = box_width(box)
        size_km2 = self._width * cos(radians(centre.lat)) * (self._north - self._south) * KM_PER_DEGREE**2
        super().__init__([(centre, radius_km)], size_km2)

    def holds(self, place: Entry | Point) -> bool:
        return self._south <= place.lat <= self._north and (place.lon - self._west) % 360 <= self._width


class PolygonArea(Area):
    def __init__(self, polygon: Any) -> None:
        import shapely

        self._polygon, self._meets = polygon, shapely.intersects_xy
        self._bounds = BoxArea(polygon.bounds)
        shapely.prepare(polygon)
        super().__init__(self._bounds.circles, polygon.area * cos(radians(polygon.centroid.y)) * KM_PER_DEGREE**2)

    def holds(self, place: Entry | Point) -> bool:
        return self._bounds.holds(place) and bool(self._meets(self._polygon, place.lon, place.lat))


class DivisionArea(Area):
    def __init__(self, divisions: list[Entry], gazetteer: Gazetteer) -> None:
        self._divisions, self._gazetteer = divisions, gazetteer
        # Twice the radius of a disc of the same size reaches the ends of most outlines.
        circles = [(Point(division.lat, division.lon), 2 * division.radius_km) for division in divisions]
        super().__init__(circles, sum(pi * division.radius_km**2 for division in divisions))

    def holds(self, place: Entry | Point) -> bool:
        """A bare point, or a river or sea of no one country, is taken to be in the divisions of its nearest town."""
        if isinstance(place, Point) or (place.kind is Kind.NATURAL and not place.country):
            entry = self._gazetteer.nearest_town(Point(place.lat, place.lon))
        else:
            entry = place
        return entry is not None and any(_is(entry, whole) or contains(whole, entry) for whole in self._divisions)

    def favours(self, entry: Entry) -> bool:
        return self.holds(entry) or any(contains(entry, division) for division in self._divisions)


def _is(entry: Entry, division: Entry) -> bool:
    """Also true of a side of it, such as "North Texas", which has an id of its own."""
    same_codes = entry.country == division.country and entry.admin1_code == division.admin1_code
    return entry.id == division.id or (entry.kind is division.kind and entry.kind in QUALIFIERS and same_codes)


def in_area(area: Area | None, place: Entry | Point) -> bool | None:
    """None where there is no area."""
    return area.holds(place) if area else None


def area_file(setting: str) -> Path | None:
    """The file that the setting names, if it is not a box or codes."""
    return Path(setting) if "/" in setting or setting.lower().endswith("json") else None


def read_area(setting: str, gazetteer: Gazetteer) -> Area:
    if path := area_file(setting):
        return _read_polygons(path)
    setting = setting.strip(" ,;[]()").replace("−", "-")
    if re.match(r"[-+.\d]", setting):
        return BoxArea(_read_box(setting))
    divisions = {code: _division(code, gazetteer) for code in _SEPARATORS.split(setting)}
    _refuse_two_readings(divisions, gazetteer)
    return DivisionArea(list({division.id: division for division in divisions.values()}.values()), gazetteer)


def _refuse_two_readings(divisions: dict[str, Entry], gazetteer: Gazetteer) -> None:
    """ "Texas, USA" is hardly meant as the whole country, nor the LA of "TX,LA" as Laos."""
    for (code, whole), (other_code, part) in permutations(divisions.items(), 2):
        if contains(whole, part):
            raise PlacestreamError(f"--area: {other_code} lies in {code}. Give only the one that you mean")
        full = f"{part.country}-{code.upper()}"
        bare_state = part.kind is Kind.STATE and "-" not in other_code
        if bare_state and whole.kind is Kind.COUNTRY and (state := gazetteer.by_code(full)) and state != whole:
            raise PlacestreamError(f"--area: {code} may be {whole.name} or {state.name}. Write {whole.name} or {full}")


def _read_box(setting: str) -> Box:
    numbers = setting.replace(",", ".").split(";") if ";" in setting else setting.replace(",", " ").split()
    try:
        west, south, east, north = map(float, numbers)
    except ValueError:
        raise PlacestreamError(f"--area {setting}: a box is four numbers, west,south,east,north") from None
    box = west, south, east, north
    if not (on_the_globe(south, west) and on_the_globe(north, east)):
        raise PlacestreamError(f"--area {setting} is off the globe: a box is west,south,east,north, longitude first")
    # A box may cross the 180th meridian, but one that goes most of the way round has its sides swapped.
    if south >= north or west == east or (west > east and box_width(box) > 180):
        raise PlacestreamError(f"--area {setting} is empty or inside out: a box is west,south,east,north")
    return box


def _division(code: str, gazetteer: Gazetteer) -> Entry:
    if found := gazetteer.by_code(code.upper()):
        return found
    named = [entry for entry in gazetteer.lookup(name_key(code)) if entry.kind in QUALIFIERS]
    if len(named) == 1:
        return named[0]
    several = " and ".join(f"a {entry.kind} ({entry.country})" for entry in named)
    raise PlacestreamError(
        f"--area: {code!r} is {f'the name of {several}' if named else 'no country or region'}. "
        "Give ISO 3166 codes such as MX,US-TX, a box, or a .geojson file"
    )


def _read_polygons(path: Path) -> Area:
    import shapely

    from placestream.resolve.geojson import read_features

    polygons = [feature.geometry for feature in read_features(path) if feature.geometry.area]
    if not polygons:
        raise PlacestreamError(f"{path} holds no polygon, and an area needs one")
    return PolygonArea(shapely.union_all(polygons))
