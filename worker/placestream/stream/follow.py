"""Reading the output topic as an onlooker: no group, no commits."""

from collections.abc import AsyncGenerator

from aiokafka import AIOKafkaConsumer
from aiokafka.errors import KafkaError

from placestream.errors import PlacestreamError
from placestream.settings.kafka import KafkaSettings
from placestream.stream.cluster import wait_for_topics
from placestream.stream.connection import consumer_options

_POLL_RECORDS = 500
_POLL_MS = 1000


async def follow(
    settings: KafkaSettings, backlog: int | None = None
) -> AsyncGenerator[tuple[bytes | None, bytes | None]]:
    """The key and value of each record, for ever; a tombstone's value is None.

    Starts at the earliest record, or `backlog` offsets before the end, shared among the partitions. An outage is
    waited out. A cluster that cannot be used at the start, or a fault that will not pass, is a PlacestreamError.
    """
    partitions = await wait_for_topics(settings, [settings.output_topic])
    consumer = AIOKafkaConsumer(**consumer_options(settings))
    try:
        await consumer.start()
        consumer.assign(partitions)
        if backlog is not None:
            starts, ends = await consumer.beginning_offsets(partitions), await consumer.end_offsets(partitions)
            # Short partitions go first and leave the rest of their share to the longer ones.
            for done, partition in enumerate(sorted(partitions, key=lambda each: ends[each] - starts[each])):
                share = min(ends[partition] - starts[partition], backlog // (len(partitions) - done))
                consumer.seek(partition, ends[partition] - share)
                backlog -= share
        while True:
            for records in (await consumer.getmany(timeout_ms=_POLL_MS, max_records=_POLL_RECORDS)).values():
                for record in records:
                    yield record.key, record.value
    except KafkaError as error:
        raise PlacestreamError(f"cannot read the topic {settings.output_topic}: {error}") from None
    finally:
        await consumer.stop()
