"""Producing, with aiokafka's idempotent producer, until the broker has confirmed every message."""

import asyncio
import logging
from collections.abc import Sequence
from typing import Any, NamedTuple

from aiokafka import AIOKafkaProducer, errors

from placestream.errors import PlacestreamError
from placestream.settings.kafka import KafkaSettings
from placestream.stream.connection import client_options

log = logging.getLogger(__name__)

_BATCH_BYTES = 256 * 1024
_RETRY_S = 1
# The producer retries most passing faults by itself, without duplicates. After these it cannot go on, but a new one
# can: an outage outlasted its patience, or the broker forgot its sequence numbers.
_NEEDS_NEW_PRODUCER = (
    errors.KafkaTimeoutError,
    errors.OutOfOrderSequenceNumber,
    errors.UnknownProducerId,
    errors.ProducerFenced,
)
_TOO_LARGE = (errors.MessageSizeTooLargeError, errors.RecordListTooLargeError)


class Message(NamedTuple):
    topic: str
    key: bytes | None
    value: bytes | None
    headers: list[tuple[str, bytes | None]] | None = None
    track: int | None = None  # messages of one track go to one partition, whatever their keys


class DeliveryRefused(PlacestreamError):
    """The broker will not take a message, however often it is sent."""


class MessageTooLarge(DeliveryRefused):
    pass


class Sink:
    """For one caller at a time, so that messages with the same key keep their order."""

    def __init__(self, settings: KafkaSettings, compression: str, max_bytes: int) -> None:
        self._options: dict[str, Any] = client_options(settings) | {
            "enable_idempotence": True,
            "compression_type": None if compression == "none" else compression,
            "max_batch_size": min(_BATCH_BYTES, max_bytes),
            "max_request_size": max_bytes,
        }
        self._producer: AIOKafkaProducer | None = None

    async def deliver(self, messages: Sequence[Message]) -> None:
        """Returns once all are confirmed, however long an outage lasts. On DeliveryRefused some may have gone out."""
        while True:
            try:
                return await self._send(messages)
            except errors.KafkaError as error:
                await self.aclose()
                if not (error.retriable or isinstance(error, _NEEDS_NEW_PRODUCER)):
                    topics = " or ".join(sorted({message.topic for message in messages}))
                    refusal = MessageTooLarge if isinstance(error, _TOO_LARGE) else DeliveryRefused
                    raise refusal(f"Kafka refused a record for {topics}: {error}") from None
                log.warning("sending again with a new producer after %s", error, extra={"event": "resend"})
            await asyncio.sleep(_RETRY_S)

    async def connect(self) -> AIOKafkaProducer:
        if self._producer is None:
            self._producer = AIOKafkaProducer(**self._options)
            await self._producer.start()
        return self._producer

    async def aclose(self) -> None:
        """Drops what is unconfirmed. The producer's own `stop` would wait for it, for ever in an outage."""
        if (producer := self._producer) is not None:
            self._producer = None
            producer._closed = True
            if (sending := producer._sender.sender_task) is not None:
                sending.cancel()
            await producer.client.close()

    async def _send(self, messages: Sequence[Message]) -> None:
        producer, confirmations = await self.connect(), []
        for topic, key, value, headers, track in messages:
            partition = None if track is None else track % len(await producer.partitions_for(topic))
            confirmations.append(await producer.send(topic, value, key, partition, headers=headers))
        await asyncio.gather(*confirmations)
