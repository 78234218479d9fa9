"""What goes into a gazetteer."""

from collections.abc import Sequence
from dataclasses import dataclass

from placestream.places import Kind


@dataclass(slots=True)
class Row:
    """A place and its names, as written. The fields mean what they do in `Entry`."""

    name: str
    kind: Kind
    lat: float
    lon: float
    radius_km: float = 1.0
    prominence: float = 0.0
    country: str | None = None
    admin1_code: str | None = None
    admin1: str | None = None
    admin2_code: str | None = None
    geonames_id: int | None = None
    # Further names, by form.
    primaries: Sequence[str] = ()
    alternates: Sequence[str] = ()
    abbreviations: Sequence[str] = ()
    name_count: int = 0
    name_is_key: bool = True  # False if `name` is only for show, and the lists above hold every name to index
    iso_code: str | None = None  # of a country or division: "US", "US-TX"
    shape: bytes = b""  # the course of a street or waterway, as WKB in degrees
