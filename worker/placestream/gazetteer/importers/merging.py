"""Adding rows to a copy of a gazetteer without listing any place twice."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from placestream.gazetteer.added_keys import added_keys
from placestream.gazetteer.alternates import is_common
from placestream.gazetteer.entry import MINOR_PROMINENCE, Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.gazetteer.layout import FORM_BITS
from placestream.gazetteer.row import Row
from placestream.gazetteer.sphere import KM_PER_DEGREE, distances_km
from placestream.gazetteer.variants import row_keys
from placestream.gazetteer.writer import IndexWriter
from placestream.places import Kind, Point
from placestream.text.tokens import name_key

# Two sources' rows are one place if they have the same name, are of the same family, and lie about this close.
# Sources disagree on whether a place is a town or a neighbourhood, and on whether a park is a building.
_FAMILIES = {
    Kind.CITY: ("town", 3.0),
    Kind.NEIGHBOURHOOD: ("town", 3.0),
    Kind.COUNTY: ("county", 30.0),
    Kind.STREET: ("street", 1.0),
    Kind.BUILDING: ("site", 0.3),
    Kind.OTHER: ("site", 0.3),
    Kind.NATURAL: ("natural", 3.0),
}
_AREA = ("area", 100.0)
_TOWN_CELL_DIGITS = 2  # rows within a hundredth of a degree share one search for the nearest town
_IDS_PER_PAGE = 1 << 16


class Merger:
    """A row that the base gazetteer has gives it its names. One that an earlier source had is dropped.

    The base's villages that are not from GeoNames have rough points, so the first row for one also gives it its own.
    """

    def __init__(self, base: Gazetteer, writer: IndexWriter, remember: bool) -> None:
        """`remember` is whether rows without a GeoNames id will come, to be compared with those before them."""
        writer.copy(base.store)
        self.repeated = 0
        self._base, self._writer, self._remember = base, writer, remember
        geonames_ids = base.store.records["geonames_id"].tolist()
        self._base_ids = {geonames_id: at for at, geonames_id in enumerate(geonames_ids) if geonames_id}
        self._states = {(e.country, e.admin1_code): e.name for e in base.entries() if e.kind is Kind.STATE}
        self._town_near = lru_cache(65_536)(base.nearest_town)
        self._given: set[tuple[int, str]] = set()
        self._corrected: dict[int, int | None] = {}  # entry id to the GeoNames id that it gained
        self._ids_seen: defaultdict[int, bytearray] = defaultdict(lambda: bytearray(_IDS_PER_PAGE))
        self._earlier, self._this_source = np.empty(0, np.int64), array("q")

    def add(self, row: Row) -> None:
        if row.geonames_id and self._is_seen(row.geonames_id):
            self.repeated += 1
            return
        key = name_key(row.name)
        if twin := self.in_base(row.geonames_id) or self._namesake_in_base(row, key):
            if twin.kind is Kind.CITY and twin.geonames_id and twin.geonames_id == row.geonames_id:
                row.alternates = ()  # the default gazetteer has these, less the strays that it drops on purpose
            self.give_names(twin, row_keys(row))
            if _is_rough(twin) and twin.id not in self._corrected:
                self._writer.correct(self._base.store, twin.id, row)
                self._corrected[twin.id] = row.geonames_id
            self.repeated += 1
        elif not (row.geonames_id or row.shape) and self._was_in_earlier_source(row, key):
            self.repeated += 1
        elif keys := added_keys(row):
            self._fill_in_divisions(row)
            self._writer.add(row, keys)
            if self._remember:
                self._this_source.append(next(_cells(row, key)))

    def end_source(self) -> None:
        self._earlier = np.sort(np.concatenate([self._earlier, np.asarray(self._this_source)]))
        self._this_source = array("q")

    def in_base(self, geonames_id: int | None) -> Entry | None:
        at = self._base_ids.get(geonames_id)
        return None if at is None else self._base.store.entry(at << FORM_BITS)

    def give_names(self, entry: Entry, keys: Mapping[str, Form]) -> None:
        """Ordinary words are held back, since the base gazetteer leaves out "Central" and "Golden" on purpose."""
        for key, form in keys.items():
            known = any(posting >> FORM_BITS == entry.id for posting in self._base.store.postings(key))
            if not (known or (entry.id, key) in self._given or (" " not in key and is_common(key))):
                self._given.add((entry.id, key))
                self._writer.add_key(key, entry.id, form, entry.prominence)

    def _is_seen(self, geonames_id: int) -> bool:
        page, at = self._ids_seen[geonames_id // _IDS_PER_PAGE], geonames_id % _IDS_PER_PAGE
        seen, page[at] = page[at], True
        return bool(seen)

    def _namesake_in_base(self, row: Row, key: str) -> Entry | None:
        if row.shape:  # its course is worth more than the one point that the base has
            return None
        family, apart_km = _FAMILIES.get(row.kind, _AREA)
        for entry in self._base.lookup(key):
            if row.geonames_id and (entry.geonames_id or self._corrected.get(entry.id)):
                continue  # GeoNames itself holds them to be different
            within_km = max(apart_km, entry.radius_km)
            if (
                abs(entry.lat - row.lat) * KM_PER_DEGREE <= within_km
                and _FAMILIES.get(entry.kind, _AREA)[0] == family
                and distances_km(row.lat, row.lon, entry.lat, entry.lon) <= within_km
            ):
                return entry
        return None

    def _was_in_earlier_source(self, row: Row, key: str) -> bool:
        if not len(self._earlier):
            return False
        cells = list(_cells(row, key))
        return bool((self._earlier.take(self._earlier.searchsorted(cells), mode="clip") == cells).any())

    def _fill_in_divisions(self, row: Row) -> None:
        if row.geonames_id:
            row.admin1 = self._states.get((row.country, row.admin1_code)) if row.admin1_code else None
            return
        town = self._town_near(Point(round(row.lat, _TOWN_CELL_DIGITS), round(row.lon, _TOWN_CELL_DIGITS)))
        if town and row.country in (None, town.country):
            row.country, row.admin1_code, row.admin1 = town.country, town.admin1_code, town.admin1
            row.admin2_code = town.admin2_code if row.kind is not Kind.STATE else None


def _is_rough(entry: Entry) -> bool:
    is_village = entry.kind in (Kind.CITY, Kind.NEIGHBOURHOOD) and entry.prominence < MINOR_PROMINENCE
    return is_village and not entry.geonames_id


def _cells(row: Row, key: str) -> Iterator[int]:
    """Hashes of the name and family with the row's cell of a grid, and then with the three cells nearest to it."""
    family, apart_km = _FAMILIES.get(row.kind, _AREA)
    north, east = (degrees * KM_PER_DEGREE / (2 * apart_km) for degrees in (row.lat + 90, row.lon + 180))
    for up in (int(north), int(north) + (1 if north % 1 >= 0.5 else -1)):
        for across in (int(east), int(east) + (1 if east % 1 >= 0.5 else -1)):
            yield hash((key, family, up, across))
