"""Tests that take `topics` run on the in-memory broker, or on the cluster that KAFKA_TEST_SERVERS names.

Those that also take `broker` inject faults into it, and are skipped on a real cluster. A real cluster's login comes
from the usual PLACESTREAM_* variables, and needs the right to create and delete topics.
"""

import asyncio
import os
import socket

import pytest
from aiokafka.admin import AIOKafkaAdminClient, NewTopic
from tests.stream.harness import Topics

from placestream.gazetteer.index import open_gazetteer
from placestream.settings.kafka import KafkaSettings
from placestream.stream.broker import EmbeddedBroker
from placestream.stream.cluster import wait_for_topics
from placestream.stream.connection import client_options

REAL_SERVERS = os.environ.get("KAFKA_TEST_SERVERS")


@pytest.fixture(scope="session", autouse=True)
def built_gazetteer():
    """Builds it if need be, so that no worker's deadline has to cover that."""
    open_gazetteer(None)


@pytest.fixture
def broker():
    if REAL_SERVERS:
        pytest.skip("needs the in-memory broker")
    with EmbeddedBroker() as broker:
        yield broker


@pytest.fixture
def topics(request):
    if REAL_SERVERS:
        topics = Topics(REAL_SERVERS, create_real_topic)
    else:
        broker = request.getfixturevalue("broker")
        topics = Topics(broker.bootstrap_servers, broker.create_topic)
    yield topics
    topics.close()
    if REAL_SERVERS:
        asyncio.run(administer(lambda admin: admin.delete_topics(list(topics.settings.topics))))


@pytest.fixture
def unused_port():
    """A loopback port that the test holds and nothing listens on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


def create_real_topic(name, partitions):
    asyncio.run(administer(lambda admin: admin.create_topics([NewTopic(name, partitions, replication_factor=1)])))
    asyncio.run(wait_for_topics(KafkaSettings(bootstrap_servers=REAL_SERVERS), [name]))


async def administer(action):
    admin = AIOKafkaAdminClient(**client_options(KafkaSettings(bootstrap_servers=REAL_SERVERS)))
    await admin.start()
    try:
        await action(admin)
    finally:
        await admin.close()
