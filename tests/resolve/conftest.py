import pytest
from tests.gazetteer.small import build_from_rows
from tests.resolve.world import ROWS

from placestream.gazetteer.index import open_gazetteer
from placestream.resolve.resolver import Resolver
from placestream.settings.geoparser import GeoparserSettings


@pytest.fixture(scope="session")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world") / "gazetteer"
    build_from_rows(ROWS, folder)
    return open_gazetteer(folder)


@pytest.fixture(scope="session")
def make_resolver(world):
    return lambda **options: Resolver(world, GeoparserSettings(gazetteer=world.folder, **options))


@pytest.fixture(scope="session")
def resolver(make_resolver):
    return make_resolver()
