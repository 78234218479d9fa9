"""What a look-up in the gazetteer gives."""

from enum import IntEnum
from typing import NamedTuple

from placestream.places import Kind

# A building at least this prominent is a landmark: people mean it by its name wherever they are.
LANDMARK_PROMINENCE = 4.5
# Below this a place is minor. A town of 300 has it, and so does a seat of government whose population is unknown.
MINOR_PROMINENCE = 2.5


class Form(IntEnum):
    """How a name relates to its entry, surest first."""

    PRIMARY = 0  # its usual name, locally or in English or Spanish
    ALTERNATE = 1  # another name, a nickname, or the name less a word such as "County"
    ABBREVIATION = 2  # "tx", "calif", "eeuu"


class Entry(NamedTuple):
    id: int  # unique within one gazetteer
    name: str
    kind: Kind
    lat: float
    lon: float
    radius_km: float
    prominence: float  # log10 of the population, or the like for what has none: 0 to 10
    country: str | None  # ISO 3166-1 alpha-2
    admin1_code: str | None  # GeoNames' code within the country
    admin1: str | None
    admin2_code: str | None
    geonames_id: int | None
    form: Form  # of the name that it was looked up by
    name_count: int = 0  # its alternate names in GeoNames, up to 255: a measure of fame


class NameHit(NamedTuple):
    """Tokens `first` up to `stop` spell a name. The rest describes the likeliest entry that bears it."""

    first: int
    stop: int
    kind: Kind
    prominence: float
    form: Form
