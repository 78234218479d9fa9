"""The names and places that are written out in data/."""

from collections.abc import Iterator, Mapping, Sequence

from placestream.gazetteer.default.sources import DATA
from placestream.gazetteer.row import Row
from placestream.gazetteer.tables import read_table, split_list
from placestream.places import Kind
from placestream.text.tokens import name_key


def read_aliases() -> Iterator[tuple[str, list[list[str]]]]:
    """What each line of data/aliases_*.tsv is about, with its primary names, alternates and abbreviations."""
    for path in sorted(DATA.glob("aliases_*.tsv")):
        for target, *names in read_table(path, 4):
            yield target, [split_list(cell) for cell in names]


def add_aliases(areas: Mapping[str, Row], towns: Sequence[Row]) -> list[str]:
    """Adds the written names to the rows they are about. Gives the targets that are no row."""
    aliases = list(read_aliases())
    wanted = {name_key(target.partition("/")[2]) for target, _ in aliases}
    named: dict[tuple[str | None, str], Row] = {}
    for town in sorted(towns, key=lambda town: town.prominence):
        if (key := name_key(town.name)) in wanted:
            named[town.country, key] = named[f"{town.country}.{town.admin1_code}", key] = town
    unknown = []
    for target, (primaries, alternates, abbreviations) in aliases:
        area, _, name = target.partition("/")
        row = named.get((area, name_key(name))) if name else areas.get(area)
        if row is None:
            unknown.append(target)
            continue
        # The sources may have "Calif" as an alternate. What is written here settles the form.
        lesser = set(map(name_key, (*alternates, *abbreviations)))
        row.primaries = [*(other for other in row.primaries if name_key(other) not in lesser), *primaries]
        short = set(map(name_key, abbreviations))
        row.alternates = [*(other for other in row.alternates if name_key(other) not in short), *alternates]
        row.abbreviations = [*row.abbreviations, *abbreviations]
    return unknown


def read_places(areas: Mapping[str, Row]) -> Iterator[tuple[Row, str]]:
    """The lines of data/places_*.tsv, each with the town that it is said to be near, if any."""
    for path in sorted(DATA.glob("places_*.tsv")):
        for *cells, town in read_table(path, 11):
            names, kind, within, lat, lon, radius_km, prominence, alternates, short, geonames_id = cells
            name, *primaries = split_list(names)
            area = areas.get(within)
            row = Row(
                name,
                Kind(kind),
                float(lat),
                float(lon),
                float(radius_km),
                float(prominence),
                within[:2] or None,
                area.admin1_code if area else None,
                area.admin1 if area else None,
                area.admin2_code if area else None,
                int(geonames_id) if geonames_id else None,
                primaries,
                split_list(alternates),
                split_list(short),
            )
            yield row, town
