import pytest

from placestream.crf.evidence import Examiner
from placestream.crf.lexicon import Lexicon
from placestream.crf.pack import load_pack
from placestream.crf.parser import CrfGeoparser
from placestream.crf.tagger import lexicon_name
from placestream.gazetteer.index import open_gazetteer
from placestream.models import SHIPPED
from placestream.settings.geoparser import GeoparserSettings


@pytest.fixture(scope="session")
def world():
    return open_gazetteer()


@pytest.fixture(scope="session")
def crf(world):
    return CrfGeoparser(world, GeoparserSettings())


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon(SHIPPED / lexicon_name("es"))


@pytest.fixture(scope="session")
def examiner(world, lexicon):
    return Examiner(world, load_pack("es"), lexicon)
