"""GeoNames dumps, such as allCountries.zip and ES.zip, and their files of alternate names."""

import sqlite3
from collections.abc import Iterable, Iterator

from placestream.gazetteer.alternates import is_latin, useful_alternates
from placestream.gazetteer.entry import Form
from placestream.gazetteer.importers.sorts import read_sorts
from placestream.gazetteer.importers.tables import number
from placestream.gazetteer.row import Row
from placestream.gazetteer.scale import prominence_of, town_radius_km
from placestream.places import Kind

DUMP_COLUMNS = 19
ALTERNATE_COLUMNS = (8, 10)  # alternateNames and alternateNamesV2

_SORTS = read_sorts("geonames_kinds.tsv")
_LARGEST_ID = 2**31 - 1
_SETTLED = (Kind.CITY, Kind.NEIGHBOURHOOD)

Alternate = tuple[int, str, Form]  # a GeoNames id, a name and its form


def parse_place(cells: list[str]) -> Row | None:
    if len(cells) != DUMP_COLUMNS:
        raise ValueError(f"{len(cells)} columns, where a GeoNames dump has {DUMP_COLUMNS}")
    geonames_id, name, plain, others, lat, lon, group, code, country, _, admin1_code, admin2_code = cells[:12]
    if not name.strip():
        raise ValueError("the name is empty")
    sort = _SORTS.get(f"{group}.{code}", _SORTS.get(group or "L"))
    if sort is None:
        if group not in _SORTS:
            raise ValueError(f"{group[:40]!r} is not a GeoNames feature class")
        return None
    population = number(cells[14] or "0", "population", -(10**10), 10**10)  # a few real ones are negative
    # Some parks and regions are given the population of all that lies around them. With its own, a municipality
    # would outrank the town that it is named after.
    peopled = population > 0 and (group == "P" or (group == "A" and sort.kind not in _SETTLED))
    return Row(
        name,
        sort.kind,
        number(lat, "latitude", -90, 90),
        number(lon, "longitude", -180, 180),
        max(sort.radius_km, town_radius_km(population)) if peopled and sort.kind in _SETTLED else sort.radius_km,
        prominence_of(population, sort.prominence) if peopled else sort.prominence,
        country or None,
        admin1_code if admin1_code not in ("", "00") else None,
        admin2_code=admin2_code or None,
        geonames_id=int(number(geonames_id, "id", 1, _LARGEST_ID)),
        name_count=others.count(",") + 1 if others else 0,
        primaries=[plain] if plain != name and not is_latin(name) else (),
        alternates=useful_alternates(name, others.split(",")) if others else (),
    )


def parse_alternate(cells: list[str]) -> Alternate | None:
    """Only English and Spanish names and abbreviations that are still in use."""
    if len(cells) not in ALTERNATE_COLUMNS:
        raise ValueError(f"{len(cells)} columns, where GeoNames' alternate names have 8 or 10")
    _, geonames_id, language, name, preferred, short, colloquial, historic = cells[:8]
    if language not in ("en", "es", "abbr") or historic == "1":
        return None
    usual = "1" in (preferred, short) and colloquial != "1"
    form = Form.ABBREVIATION if language == "abbr" else Form.PRIMARY if usual else Form.ALTERNATE
    return int(number(geonames_id, "id", 1, _LARGEST_ID)), name, form


class AlternateNames:
    """Keeps alternate names on disk until the places they belong to come by."""

    def __init__(self, scratch: sqlite3.Connection, alternates: Iterable[Alternate]) -> None:
        self._scratch = scratch
        scratch.execute("CREATE TABLE alternates (place INTEGER, name TEXT, form INTEGER)")
        self._any = scratch.executemany("INSERT INTO alternates VALUES (?, ?, ?)", alternates).rowcount > 0
        scratch.execute("CREATE INDEX by_place ON alternates (place)")

    def places(self) -> Iterator[int]:
        return (place for (place,) in self._scratch.execute("SELECT DISTINCT place FROM alternates"))

    def add_to(self, row: Row) -> Row:
        if self._any:
            found = self._scratch.execute("SELECT name, form FROM alternates WHERE place = ?", (row.geonames_id,))
            if names := found.fetchall():
                row.primaries, row.alternates, row.abbreviations = (
                    [*known, *(name for name, its_form in names if its_form == form)]
                    for form, known in zip(Form, (row.primaries, row.alternates, row.abbreviations), strict=True)
                )
        return row
