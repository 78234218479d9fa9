"""The town inside an unknown name, as in "Hospital de Talca", and how far the name may only be borrowing it."""

from collections.abc import Sequence

from placestream.gazetteer.alternates import zipf
from placestream.gazetteer.entry import MINOR_PROMINENCE, Entry, Form, NameHit
from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.usage import Usage, usages
from placestream.places import FINE, Kind
from placestream.resolve import words
from placestream.resolve.geometry import distance_km
from placestream.resolve.languages import speakers
from placestream.resolve.relations import LOCAL_RADIUS_KM
from placestream.resolve.weights import Evidence

TOWNS = (Kind.CITY, Kind.COUNTY, Kind.STATE, Kind.NEIGHBOURHOOD)
KNOWN_PROMINENCE, FAMOUS_PROMINENCE = 4.0, 5.3
_COLLEGE_TOWN_PROMINENCE = 4.7
_RARE_ZIPF = 2.5  # the list of usages stops about here
# What a town inside a name may be doing there, least sure first.
_ROLES = ("may be a building's namesake", "a school or the like of the town", "says where a building is")
_NAMESAKE, _LOCAL, _SURE = range(len(_ROLES))


def inner_town(
    gazetteer: Gazetteer, keys: Sequence[str], kind: Kind, lang: str | None
) -> tuple[NameHit, Evidence] | None:
    """The likeliest town among a name's keys, and the evidence that the site is not in it."""
    found = []
    for hit in gazetteer.scan(keys):
        own = keys[hit.first : hit.stop]
        name = " ".join(filter(None, own))
        # There are towns called Center, Airport and Río.
        if hit.form is Form.ABBREVIATION or words.GENERIC.issuperset(own) or not _is_a_town(gazetteer, hit, name):
            continue
        if hit.first and own[0] in words.LINKS:  # "Hospital de León" is not in De Leon
            continue
        before, after = [key for key in keys[: hit.first] if key], [key for key in keys[hit.stop :] if key]
        if own[-1] == "city" and after[:1] == ["hall"] and _is_a_city(gazetteer, name.removesuffix(" city")):
            continue  # "Boulder City Hall" is seldom in Boulder City
        before = [] if before == ["the"] else before
        plain, inside = _is_only_a_place(name, hit), bool(before) == bool(after)
        if (inside and (not plain or kind is Kind.STREET)) or not words.NAMESAKE.isdisjoint(before + after):
            continue
        role = _role_in_street(before) if kind is Kind.STREET else _role_in_site(name, hit, before, after)
        if role is None or not _may_be_meant(hit, role):
            continue
        doubt: dict[str, float] = {_ROLES[role]: 1, "borrowed by a feature or estate": kind not in FINE}
        if role != _SURE:
            doubt |= _doubts(name, gazetteer.lookup(name)[:1], before + after, lang)
            doubt |= {"borrowed name is only a place's": plain, "borrowed name is in the middle": inside}
        found.append(((role, len(own), plain), hit, {why: float(n) for why, n in doubt.items() if n}))
    return max(found, key=lambda row: row[0])[1:] if found else None


def _is_a_town(gazetteer: Gazetteer, hit: NameHit, name: str) -> bool:
    """Cape Canaveral is first a cape, and also the town on it."""
    if hit.kind is not Kind.NATURAL:
        return hit.kind in TOWNS
    bearers = gazetteer.lookup(name)
    return any(town.kind is Kind.CITY and distance_km(bearers[0], town) <= LOCAL_RADIUS_KM for town in bearers)


def _is_a_city(gazetteer: Gazetteer, name: str) -> bool:
    return any(
        town.kind is Kind.CITY and town.prominence >= _COLLEGE_TOWN_PROMINENCE for town in gazetteer.lookup(name)[:1]
    )


def _is_only_a_place(name: str, hit: NameHit) -> bool:
    [usage] = usages([name])
    rare = hit.prominence >= KNOWN_PROMINENCE and min(map(zipf, name.split())) < _RARE_ZIPF
    return usage == Usage.PLACE or (rare and not usage)


def _follows_of(before: list[str]) -> bool:
    return bool(before) and (before[-1] in words.LINKS or " ".join(before[-2:]) in words.LINKS)


def _role_in_street(before: list[str]) -> int | None:
    """ "Calle de Toledo" is in Madrid. Only a street with a name of its own says where it is."""
    if len(before) > 1 and before[-1] in words.STREET:  # "Pratt St Baltimore"
        return _SURE
    return _NAMESAKE if _follows_of(before) and len(before) > 2 and before[1] not in words.LINKS else None


def _role_in_site(name: str, hit: NameHit, before: list[str], after: list[str]) -> int:
    others = before + after
    named = _follows_of(before) or (len(before) > 1 and before[-1] in words.CIVIC)  # "Mayo Hospital Lahore"
    if (named and name.split()[0] not in words.SAINTS) or words.CIVIC.issuperset(others):
        return _SURE
    college = words.COLLEGE.issuperset(others) and hit.prominence >= _COLLEGE_TOWN_PROMINENCE
    return _LOCAL if name not in words.PATRONS and (college or words.LOCAL.issuperset(others)) else _NAMESAKE


def _may_be_meant(hit: NameHit, role: int) -> bool:
    """ "Snell Library" is not in Snellville, nor "Vito's Deli" in Delhi, and some hamlet is called Marsh Chapel."""
    if hit.form is Form.ALTERNATE and hit.kind is Kind.CITY:
        return hit.prominence >= FAMOUS_PROMINENCE and role != _NAMESAKE
    return hit.prominence >= MINOR_PROMINENCE or role != _NAMESAKE


def _doubts(name: str, bearers: Sequence[Entry], others: list[str], lang: str | None) -> dict[str, float]:
    """Restaurants and shops are called after famous, faraway cities, and schools after people."""
    doubts: dict[str, float] = {"borrowed name is a patron's": name in words.PATRONS}
    for town in bearers:
        doubts["fame of the borrowed name"] = max(0.0, town.prominence - KNOWN_PROMINENCE)
        doubts["borrowed name is foreign"] = 1 - speakers(lang, town.country)
        small = town.prominence < _COLLEGE_TOWN_PROMINENCE
        doubts["college of a small town"] = small and words.COLLEGE.issuperset(others)
    return doubts
