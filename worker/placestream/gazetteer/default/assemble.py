"""The default gazetteer, put together from its sources."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from placestream.gazetteer import layout
from placestream.gazetteer.alternates import is_common
from placestream.gazetteer.build import building, sole_builder
from placestream.gazetteer.default.airports import read_airports
from placestream.gazetteer.default.countries import read_countries
from placestream.gazetteer.default.divisions import read_divisions
from placestream.gazetteer.default.features import locate, read_features
from placestream.gazetteer.default.minor_places import MINOR_PLACES_LISTED, read_minor_places
from placestream.gazetteer.default.stray_names import drop_stray_names
from placestream.gazetteer.default.towns import TOWNS, read_towns
from placestream.gazetteer.default.written import add_aliases, read_aliases, read_places
from placestream.gazetteer.entry import Form
from placestream.gazetteer.progress import Steps
from placestream.gazetteer.row import Row
from placestream.gazetteer.sphere import distances_km
from placestream.gazetteer.variants import row_keys
from placestream.places import Kind
from placestream.text.tokens import name_key

# Places this prominent get hashtags, and so are also indexed with their words run together: "srilanka".
_HASHTAG_PROMINENCE, _HASHTAG_WORDS = 4.7, 3
_OWNS_ITS_NAME = 4.4  # the name of a town this prominent is no other place's hashtag: Casablanca is not "Casa Blanca"
_SAME_FEATURE_KM = 100  # beyond both radii; points for one sea or range differ by that much between sources


def build_default(folder: Path, afresh: bool = False) -> None:
    steps = Steps()
    with sole_builder(folder, steps):
        if (folder / layout.MANIFEST).exists() and not afresh:  # another process built it meanwhile
            return
        steps.say(f"Building the default gazetteer in {folder}")
        with building(folder, steps) as writer:
            areas, rows = known_places(steps)
            cities = {name_key(row.name) for row in rows if row.kind is Kind.CITY and row.prominence >= _OWNS_ITS_NAME}
            for row in steps.track("Places written", rows, len(rows)):
                writer.add(row, _with_hashtags(row, row_keys(row), cities))
            for row in steps.track("Minor places written", read_minor_places(areas), MINOR_PLACES_LISTED):
                writer.add(row, row_keys(row))


def known_places(steps: Steps) -> tuple[dict[str, Row], list[Row]]:
    """The countries and divisions by their codes, and every place but the minor ones."""
    towns = list(steps.track("Towns read", read_towns(), TOWNS))
    with steps.step("Countries, divisions, natural features and airports"):
        drop_stray_names(towns)
        countries = read_countries(towns)
        areas = countries | read_divisions(towns, countries)
        airports = read_airports(towns, {target for target, _ in read_aliases()})
        for target in add_aliases(areas | airports, towns):
            steps.say(f"The aliases of {target} are left out: the sources have no such place")
        written = [row for row, _ in read_places(areas)]
        features = _not_among([*written, *countries.values()], read_features())
        locate([*features, *airports.values()], towns)
    distinct = {id(area): area for area in areas.values()}.values()
    return areas, [*distinct, *written, *features, *airports.values(), *towns]


def _not_among(others: Sequence[Row], features: Sequence[Row]) -> list[Row]:
    """The features that no other row stands for, as Cuba the country does for Cuba the island."""
    by_key = defaultdict(list)
    for row in others:
        for name in (row.name, *row.primaries):
            by_key[name_key(name)].append(row)
    return [
        feature
        for feature in features
        if not any(
            distances_km(row.lat, row.lon, feature.lat, feature.lon)
            < row.radius_km + feature.radius_km + _SAME_FEATURE_KM
            for key in feature.primaries
            for row in by_key.get(key, ())
        )
    ]


def _with_hashtags(row: Row, keys: dict[str, Form], taken: set[str]) -> dict[str, Form]:
    if row.prominence >= _HASHTAG_PROMINENCE:
        for key, form in list(keys.items()):
            joined = key.replace(" ", "")
            free = joined.isalpha() and joined not in taken and not is_common(joined)
            if form is Form.PRIMARY and key.count(" ") < _HASHTAG_WORDS and free:
                keys.setdefault(joined, form)
    return keys
