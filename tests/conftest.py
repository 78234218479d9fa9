import pytest


@pytest.fixture(scope="session")
def geoparser():
    from placestream import Geoparser

    return Geoparser()
