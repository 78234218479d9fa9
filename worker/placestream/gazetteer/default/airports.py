"""The airports that have an IATA code, from airportsdata."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

import airportsdata

from placestream.gazetteer.entry import LANDMARK_PROMINENCE
from placestream.gazetteer.row import Row
from placestream.gazetteer.sphere import distances_km
from placestream.places import Kind

_RADIUS_KM = 3.0
_MINOR_PROMINENCE, _FAMOUS_PROMINENCE = 3.0, 5.0
_FROM_ITS_TOWN_KM = 100
_WRITTEN_OUT = {"Intl": "International", "Ntl": "National", "Rgnl": "Regional", "Intcntl": "Intercontinental"}
# The closing words of a major airport's name, each with the other ways of writing them.
_MAJOR = {
    "International Airport": ("Airport", "Intl Airport", "Intl"),
    "Air Force Base": ("AFB", "Air Base", "Airbase"),
}
_NAME = re.compile(rf"([^(/]+?) ({'|'.join(_MAJOR)}|Airport)")


def read_airports(towns: Sequence[Row], famous: Collection[str]) -> dict[str, Row]:
    """By country and IATA code: "US:LAX". Those in `famous` are landmarks whatever they are called."""
    bearers = defaultdict(list)
    for town in towns:
        bearers[town.name].append(town)
    airports = {}
    for iata, facts in airportsdata.load("IATA").items():
        code = f"{facts['country']}:{iata}"
        name = " ".join(_WRITTEN_OUT.get(word, word) for word in facts["name"].split())
        parts = _NAME.fullmatch(name)
        if not parts and code not in famous:
            continue
        row = Row(name, Kind.BUILDING, facts["lat"], facts["lon"], _RADIUS_KM, _MINOR_PROMINENCE, facts["country"])
        if parts and parts[2] in _MAJOR:
            row.primaries = [f"{parts[1]} {ending}" for ending in _MAJOR[parts[2]]]
            if not _suggests_elsewhere(row, bearers.get(parts[1], ())):
                row.prominence = LANDMARK_PROMINENCE
        if code in famous:
            row.prominence = _FAMOUS_PROMINENCE
        airports[code] = row
    return airports


def _suggests_elsewhere(airport: Row, namesakes: Sequence[Row]) -> bool:
    """Whether the largest town of its name is another one, as for the airport of Melbourne in Florida."""
    town = max(namesakes, key=lambda town: town.prominence, default=None)
    return town is not None and bool(distances_km(town.lat, town.lon, airport.lat, airport.lon) > _FROM_ITS_TOWN_KM)
