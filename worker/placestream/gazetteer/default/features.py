"""Rivers, lakes, seas, islands and ranges, from Natural Earth."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import shapely

from placestream.gazetteer.alternates import is_common
from placestream.gazetteer.default.sources import DATA, NATURAL_EARTH
from placestream.gazetteer.row import Row
from placestream.gazetteer.sphere import KM_PER_DEGREE, distances_km
from placestream.gazetteer.tables import read_table, split_list
from placestream.places import Kind
from placestream.text.tokens import name_key

# Natural Earth ranks features from 0, shown on a map of the world, to 10 or so. Rank 0 is given the prominence of
# a large city and rank 10 that of a hamlet, and the radius halves every two and a half ranks.
_TOP_PROMINENCE, _PROMINENCE_PER_RANK, _RANKS_PER_HALVING = 6.3, 0.38, 2.5
_NEAR_TOWN_KM = 150  # a town further than this from a feature says nothing of whose it is
_IN_ONE_COUNTRY_KM = 900  # a feature with a wider radius is taken to span countries
_SIDES = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]) / 3  # in radii, which err on the large side


def read_features() -> list[Row]:
    sorts = {sort: rest for sort, *rest in read_table(DATA / "feature_kinds.tsv", 4)}
    pieces = defaultdict(list)  # a long river is drawn in several
    _, *lines = read_table(NATURAL_EARTH / "natural_features.tsv")
    for local, english, spanish, other, sort, lat, lon, rank, wikidata in lines:
        if sort not in sorts:
            continue
        kind, top_radius_km, patterns = sorts[sort]
        names = [name.title() if name.isupper() else name for name in (english, spanish, local, other) if name]
        if not names:
            continue
        radius_km = round(float(top_radius_km) / 2 ** (float(rank) / _RANKS_PER_HALVING))
        prominence = _TOP_PROMINENCE - _PROMINENCE_PER_RANK * float(rank)
        row = Row(names[0], Kind(kind), float(lat), float(lon), radius_km, prominence)
        _name(row, names, split_list(patterns))
        pieces[wikidata or (local, lat, lon)].append(row)
    return [_joined(rows) for rows in pieces.values()]


def _name(row: Row, names: list[str], patterns: list[str]) -> None:
    """The source has "Mississippi" for the river. That is an alternate, and "Mississippi River" the usual name."""
    keys = list(dict.fromkeys(map(name_key, names)))
    generic = {word for pattern in patterns for word in name_key(pattern.format("")).split()}
    if not generic:
        row.primaries = keys
        return
    bare = {_without(key, patterns) for key in keys}
    row.primaries = sorted({name_key(pattern.format(key)) for key in bare for pattern in patterns} | (set(keys) - bare))
    row.alternates = sorted(key for key in bare if not is_common(key))
    if generic.isdisjoint(keys[0].split()):
        row.name = patterns[0].format(row.name)


def _without(key: str, patterns: list[str]) -> str:
    for pattern in patterns:
        before, after = map(name_key, pattern.split("{}"))
        key = key.removeprefix(f"{before} ").removesuffix(f" {after}")
    return key


def _joined(pieces: list[Row]) -> Row:
    lats, lons = [piece.lat for piece in pieces], [piece.lon for piece in pieces]
    spans = [float(distances_km(piece.lat, piece.lon, lats, lons).max()) for piece in pieces]
    row = pieces[int(np.argmin(spans))]
    row.radius_km = round(max(min(spans), *(piece.radius_km for piece in pieces)))
    row.prominence = max(piece.prominence for piece in pieces)
    row.primaries = sorted({key for piece in pieces for key in piece.primaries})
    row.alternates = sorted({key for piece in pieces for key in piece.alternates})
    return row


def locate(features: Sequence[Row], towns: Sequence[Row]) -> None:
    """A feature is in a country or division if the towns nearest its middle and its sides all are."""
    tree = shapely.STRtree(shapely.points([(town.lon, town.lat) for town in towns]))
    for feature in features:
        if feature.radius_km > _IN_ONE_COUNTRY_KM:
            continue
        probes = np.array([feature.lon, feature.lat]) + _SIDES * feature.radius_km / KM_PER_DEGREE
        near_km = _NEAR_TOWN_KM + feature.radius_km / 2
        found, nearest = tree.query_nearest(shapely.points(probes), near_km / KM_PER_DEGREE, all_matches=False)
        around = [towns[at] for at in nearest]
        if 0 in found and {town.country for town in around} == {feature.country or around[0].country}:
            feature.country = around[0].country
            if len({town.admin1_code for town in around}) == 1:
                feature.admin1_code, feature.admin1 = around[0].admin1_code, around[0].admin1
