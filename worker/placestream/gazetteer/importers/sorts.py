"""What each source's classes of place are here."""

from typing import NamedTuple

from placestream.gazetteer.tables import WORDS, read_table, split_list
from placestream.places import Kind


class Sort(NamedTuple):
    kind: Kind
    radius_km: float  # for one whose extent is not known
    prominence: float  # for one whose population is not known


def read_sorts(name: str) -> dict[str, Sort | None]:
    """In the order of the file. None stands for a class that is left out."""
    return {
        code: Sort(Kind(kind), float(radius_km), float(prominence)) if kind else None
        for codes, kind, radius_km, prominence in read_table(WORDS / name, 4)
        for code in split_list(codes)
    }


OSM_SORTS = read_sorts("osm_kinds.tsv")


def osm_sort(key: str, value: str) -> Sort | None:
    return OSM_SORTS.get(f"{key}={value}", OSM_SORTS.get(key))
