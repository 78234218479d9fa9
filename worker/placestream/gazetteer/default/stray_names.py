"""GeoNames' alternate names that would draw another place's posts to a town. Those in use are written in data/."""

from collections.abc import Sequence

from rapidfuzz.fuzz import partial_ratio

from placestream.gazetteer.row import Row
from placestream.gazetteer.sphere import distances_km
from placestream.text.tokens import name_key

# Their towns come with every name that the settlement, its post office or a part of it has had: "Frenchtown".
_LISTING_FORMER_NAMES = frozenset({"US", "CA", "AU"})
_RESPELLED = 85  # "Plattsburg" is this like Plattsburgh, and "Cowtown" and "Franklinton" are like nothing
# A city of 100,000 outweighs the town of 3,000 or more whose name it has in some language: "Sakata" for Jakarta.
_CITY_PROMINENCE, _TOWN_PROMINENCE = 5.0, 3.5
_ELSEWHERE_KM = 161


def drop_stray_names(towns: Sequence[Row]) -> None:
    owners: dict[str, Row] = {}
    for town in sorted((town for town in towns if town.prominence >= _TOWN_PROMINENCE), key=lambda t: t.prominence):
        owners[name_key(town.name)] = town
    for town in towns:
        if town.country in _LISTING_FORMER_NAMES:
            own = name_key(town.name)
            town.alternates = [name for name in town.alternates if partial_ratio(name_key(name), own) >= _RESPELLED]
        if town.prominence >= _CITY_PROMINENCE:
            town.alternates = [name for name in town.alternates if not _takes(town, owners.get(name_key(name)))]


def _takes(city: Row, owner: Row | None) -> bool:
    """A city may go by some of its own words, as Saint Petersburg does, whoever else bears them."""
    return (
        owner is not None
        and owner.prominence < city.prominence
        and f" {name_key(owner.name)} " not in f" {name_key(city.name)} "
        and bool(distances_km(city.lat, city.lon, owner.lat, owner.lon) > _ELSEWHERE_KM)
    )
