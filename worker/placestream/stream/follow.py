"""Reading the output topic as an onlooker: no group, no commits."""

from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError

from placestream.errors import PlacestreamError
from placestream.settings.kafka import KafkaSettings
from placestream.stream.cluster import wait_for_topics
from placestream.stream.connection import consumer_options
from placestream.stream.ledger import Record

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
            async for record in _in_time_order(consumer, ends):
                yield record.key, record.value
        while True:
            for records in (await consumer.getmany(timeout_ms=_POLL_MS, max_records=_POLL_RECORDS)).values():
                for record in records:
                    yield record.key, record.value
    except KafkaError as error:
        raise PlacestreamError(f"cannot read the topic {settings.output_topic}: {error}") from None
    finally:
        await consumer.stop()


async def _in_time_order(consumer: AIOKafkaConsumer, ends: dict[TopicPartition, int]) -> AsyncIterator[Record]:
    """The records up to `ends`. Partition by partition, a reader that keeps the last few would keep old ones."""
    waiting = {partition: deque[Record]() for partition in ends}
    while True:
        for partition, records in list(waiting.items()):
            while not records and await consumer.position(partition) < ends[partition]:
                fetched = await consumer.getmany(partition, timeout_ms=_POLL_MS, max_records=_POLL_RECORDS)
                records.extend(fetched.get(partition, ()))
            if not records:
                del waiting[partition]
        if not waiting:
            return
        yield min(waiting.values(), key=lambda records: records[0].timestamp).popleft()
