"""Villages, townships and small districts that GeoNames' list of towns lacks. minor/README.md names their sources."""

import lzma
from collections.abc import Iterator, Mapping

from placestream.gazetteer.default.sources import MINOR_PLACES
from placestream.gazetteer.row import Row
from placestream.places import Kind

MINOR_PLACES_LISTED = 245_000  # about; for the progress bar
_PROMINENCE = 2.0  # their sources give no population, and the list of towns stops at 500 people


def read_minor_places(areas: Mapping[str, Row]) -> Iterator[Row]:
    with lzma.open(MINOR_PLACES, "rt", encoding="utf-8") as lines:
        for line in lines:
            name, lat, lon, radius_km, kind, division = line.removesuffix("\n").split("\t")
            state = areas.get(division)
            yield Row(
                name,
                Kind(kind),
                float(lat),
                float(lon),
                float(radius_km),
                _PROMINENCE,
                division[:2],
                state.admin1_code if state else None,
                state.admin1 if state else None,
            )
