"""Asking the cluster about the topics, and saying in one line what is wrong.

aiokafka logs a refused login or a missing topic and then retries, or reports only that it could not bootstrap. So
this opens connections of its own.
"""

import asyncio
import os
import socket
import ssl
import time
from collections.abc import Sequence
from typing import Any

from aiokafka import TopicPartition, errors
from aiokafka.conn import create_conn
from aiokafka.protocol.metadata import MetadataRequest

from placestream.errors import PlacestreamError
from placestream.settings.kafka import KafkaSettings, broker_addresses
from placestream.stream.connection import connection_options

_ATTEMPT_TIMEOUT_MS = 5000
_RETRY_S = 0.5
_LOGIN_ERRORS = (
    errors.SaslAuthenticationFailed,
    errors.AuthenticationFailedError,
    errors.UnsupportedSaslMechanismError,
    errors.IllegalSaslStateError,
)


class LoginRefused(PlacestreamError):
    """The broker, or the token endpoint, turned the credentials down."""


class NotYet(PlacestreamError):
    """A fault that may pass by itself: a broker that is down, a topic that is being made."""


async def wait_for_topics(settings: KafkaSettings, topics: Sequence[str]) -> list[TopicPartition]:
    """The topics' partitions, trying for `connect_timeout_s`. Raises PlacestreamError with the cause."""
    deadline = time.monotonic() + settings.connect_timeout_s
    while True:
        try:
            return await check_topics(settings, topics)
        except NotYet:
            if time.monotonic() + _RETRY_S > deadline:
                raise
        await asyncio.sleep(_RETRY_S)


async def check_topics(settings: KafkaSettings, topics: Sequence[str], led: bool = False) -> list[TopicPartition]:
    """One try. A cluster that creates topics on demand creates these. With `led`, each partition needs a leader."""
    metadata = await _ask_any(settings, broker_addresses(settings.bootstrap_servers), topics, "cannot reach Kafka")
    advertised = [(host, port) for _, host, port, *_ in metadata.brokers]
    await _ask_any(settings, advertised, [], "Kafka answers, but not at any address in its advertised.listeners")
    partitions = []
    for code, topic, *_, topic_partitions in metadata.topics:
        error = errors.for_code(code)
        if error is errors.TopicAuthorizationFailedError:
            raise PlacestreamError(f"this login has no rights to the topic {topic}")
        if error is errors.UnknownTopicOrPartitionError:
            raise NotYet(f"the topic {topic} does not exist: create it, or name another")
        if error is not errors.NoError or not topic_partitions:
            raise NotYet(f"the topic {topic} cannot be used: {error.__name__}")
        if led and any(leader < 0 for _, _, leader, *_ in topic_partitions):
            raise NotYet(f"a partition of the topic {topic} has no leader")
        partitions += [TopicPartition(topic, number) for _, number, *_ in topic_partitions]
    return partitions


async def _ask_any(
    settings: KafkaSettings, addresses: Sequence[tuple[str, int]], topics: Sequence[str], complaint: str
) -> Any:
    options = connection_options(settings)
    causes = []
    for host, port in addresses:
        try:
            connection = await create_conn(host, port, request_timeout_ms=_ATTEMPT_TIMEOUT_MS, **options)
            try:
                return await connection.send(MetadataRequest(list(topics)))
            finally:
                connection.close()
        except _LOGIN_ERRORS as error:
            who = f" of {settings.sasl_username}" if settings.sasl_username else ""
            raise LoginRefused(
                f"the {settings.sasl_mechanism} login{who} at {host}:{port} was refused: {_login_cause(error)}"
            ) from None
        except (OSError, errors.KafkaError) as error:
            causes.append(f"{host}:{port}: {_connection_cause(error, settings)}")
    raise NotYet(f"{complaint} ({'; '.join(causes)})")


def _login_cause(error: Exception) -> str:
    if isinstance(error, errors.UnsupportedSaslMechanismError):
        return "the broker does not offer that mechanism"
    if isinstance(error, errors.IllegalSaslStateError):
        return "that listener takes no SASL login"
    return str(error.args[0]) if error.args else "check the credentials"


def _connection_cause(error: Exception, settings: KafkaSettings) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted, {error.verify_message.rstrip('.')}; see --ssl-ca-file"
    if isinstance(error, TimeoutError):
        return "no answer"
    if isinstance(error, socket.gaierror):
        return "no such host"
    if isinstance(error, ssl.SSLError | ConnectionResetError) or str(error).endswith("closed"):
        advice = " and wants no other client certificate" if settings.security_protocol.endswith("SSL") else ""
        return f"it hung up; check that the listener speaks {settings.security_protocol}{advice}"
    if isinstance(error, OSError) and error.errno and not error.filename:
        return os.strerror(error.errno).lower()
    return str(error)
