"""A side of a country or state, such as "northern Nigeria".

It has a name, point and radius of its own, and keeps the kind and GeoNames id of the whole, so records group by them.
"""

import re

from placestream.gazetteer.entry import Entry
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind
from placestream.resolve import words
from placestream.resolve.geometry import distance_km, travel
from placestream.resolve.relations import QUALIFIERS, contains
from placestream.text.tokens import name_key

_SIDES = {
    "N": ("Northern", 0),
    "NE": ("Northeastern", 45),
    "E": ("Eastern", 90),
    "SE": ("Southeastern", 135),
    "S": ("Southern", 180),
    "SW": ("Southwestern", 225),
    "W": ("Western", 270),
    "NW": ("Northwestern", 315),
}
# How far the point is moved, in radii. The first step that stays inside is taken, as few outlines are round.
_STEPS = (0.55, 0.4, 0.25)
_SIDE_BEFORE = re.compile(r"(?i)\b(?:((?:north|south)?[ -]?(?:north|south|east|west)(?:ern)?)|([a-z]{3,}) del?) #?$")
# "Al sur de Chile" may lie beyond it, and "northern and southern Italy" or "de norte a sur de Chile" is the whole.
_NO_SIDE = re.compile(rf"(?i)\b(?:al|(?:{'|'.join(words.SIDES)}|central|centro) (?:and|or|to|&|y|a|hasta)(?: el)?) ?$")
_LOOK_BACK = 24  # characters
_INHABITED_KM = 40.0  # a point further than this from a town may be at sea, and sooner on a small island


def narrowed(gazetteer: Gazetteer, entry: Entry, side: str) -> Entry:
    """`side` is the compass point that was taken off the name, if any. A town or the like stays as it is."""
    if entry.kind is Kind.REGION and not entry.geonames_id:
        return _as_side(gazetteer, entry)
    if entry.kind not in QUALIFIERS or side not in _SIDES:
        return entry
    adjective, degrees = _SIDES[side]
    for spelt in (adjective, adjective.removesuffix("ern")):
        for listed in gazetteer.lookup(name_key(f"{spelt} {entry.name}"))[:1]:
            if listed.kind is Kind.REGION and contains(entry, listed):
                return _as_side(gazetteer, listed)._replace(form=entry.form)
    for step in _STEPS:
        point = travel(entry, entry.radius_km * step, degrees)
        town = gazetteer.nearest_town(point)
        if town and contains(entry, town) and distance_km(town, point) <= min(_INHABITED_KM, entry.radius_km / 4):
            radius_km = round(entry.radius_km * (1 - step / 2))
            return entry._replace(name=f"{adjective} {entry.name}", lat=point.lat, lon=point.lon, radius_km=radius_km)
    return entry


def side_before(gazetteer: Gazetteer, text: str, start: int, entry: Entry) -> Entry:
    """The side that the words before a name give, where they were left out of the mention: "el sur de Chile"."""
    found = entry.kind in QUALIFIERS and _SIDE_BEFORE.search(text, max(0, start - _LOOK_BACK), start)
    side = found and words.SIDES.get("".join(filter(str.isalpha, (found[1] or found[2]).lower())))
    if not found or not side or _NO_SIDE.search(text, max(0, found.start() - _LOOK_BACK), found.start()):
        return entry
    return narrowed(gazetteer, entry, side) if entry.name == whole_name(gazetteer, entry) else entry


def whole_name(gazetteer: Gazetteer, entry: Entry) -> str:
    """Of the country or state that the entry is a side of, or else its own."""
    if entry.kind is Kind.COUNTRY and (country := gazetteer.by_code(entry.country or "")):
        return country.name
    return entry.admin1 if entry.kind is Kind.STATE and entry.admin1 else entry.name


def _as_side(gazetteer: Gazetteer, region: Entry) -> Entry:
    """The gazetteer lists the best-known sides as regions, with better points than a compass gives."""
    part, _, rest = name_key(region.name).partition(" ")
    wholes = gazetteer.lookup(rest.removeprefix("of ")) if part in words.PARTS_BEFORE else ()
    whole = next((other for other in wholes if other.kind in QUALIFIERS and contains(other, region)), None)
    if not whole:
        return region
    return whole._replace(
        id=region.id, name=region.name, lat=region.lat, lon=region.lon, radius_km=region.radius_km, form=region.form
    )
