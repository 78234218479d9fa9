import pytest
from tests.stream.harness import Topics

from placestream.gazetteer.index import open_gazetteer
from placestream.stream.broker import EmbeddedBroker


@pytest.fixture
def topics():
    open_gazetteer()  # built here, so that no worker's deadline has to cover that
    with EmbeddedBroker() as broker:
        topics = Topics(broker.bootstrap_servers, broker.create_topic)
        yield topics
        topics.close()
