"""Reading the input topic in batches, as a member of the consumer group, and committing what the ledger allows.

Faust's own topic streams are not used. They cost more per record than all the rest of the plumbing, and commit
past records that are not yet acked.
"""

import asyncio
import contextlib
import logging
import time
from collections.abc import Iterable

from aiokafka import AIOKafkaConsumer, ConsumerRebalanceListener, TopicPartition, errors

from placestream.errors import PlacestreamError
from placestream.settings.worker import WorkerSettings
from placestream.stream.connection import consumer_options
from placestream.stream.ledger import Ledger, Record
from placestream.stream.metrics import Metrics

log = logging.getLogger(__name__)

REQUEST_TIMEOUT_S = 5  # for a commit, a look at offsets or a goodbye; aiokafka itself would wait out an outage
_IDLE_POLL_S = 1
_LONGEST_HEARTBEAT_S = 3  # Kafka's default; it is how soon a member hears of a rebalance
_FETCH_BYTES = 8 * 1024 * 1024


class Source(ConsumerRebalanceListener):
    def __init__(self, settings: WorkerSettings, ledger: Ledger, metrics: Metrics) -> None:
        self._settings = settings
        self._ledger = ledger
        self._metrics = metrics
        self._gathered: list[Record] = []
        self._commit_lock = asyncio.Lock()
        self.partitions: frozenset[TopicPartition] = frozenset()
        self.joined = False
        self.last_commit_s = 0.0  # on the monotonic clock
        # Joining waits for every member to drain and commit, or for a dead one's session to end.
        rebalance_s = max(settings.drain_timeout_s + 2 * REQUEST_TIMEOUT_S, settings.session_timeout_s)
        self.consumer = AIOKafkaConsumer(
            **consumer_options(settings),
            group_id=settings.group,
            fetch_max_bytes=_FETCH_BYTES,
            session_timeout_ms=round(1000 * settings.session_timeout_s),
            heartbeat_interval_ms=round(1000 * min(settings.session_timeout_s / 4, _LONGEST_HEARTBEAT_S)),
            rebalance_timeout_ms=round(1000 * rebalance_s),
            request_timeout_ms=round(1000 * (rebalance_s + 2 * REQUEST_TIMEOUT_S)),
        )

    async def start(self) -> None:
        await self.consumer.start()
        self.consumer.subscribe([self._settings.input_topic], listener=self)

    async def take(self, most: int) -> list[Record]:
        """The next batch: `most` records, or fewer after `batch_wait_ms`. Enter it in the ledger before any await."""
        deadline = 0.0
        while len(self._gathered) < most:
            wait_s = deadline - time.monotonic() if self._gathered else _IDLE_POLL_S
            if wait_s <= 0:
                break
            fetched = await self._poll(wait_s, most - len(self._gathered))
            if not self._gathered:
                deadline = time.monotonic() + self._settings.batch_wait_ms / 1000
            for partition, records in fetched.items():
                self._ledger.starts_at(partition, records[0].offset)
                self._gathered += records
        batch, self._gathered = self._gathered, []
        return batch

    async def note_positions(self) -> None:
        """Tells the ledger where partitions with no records stand, so that their lag is known and can reach 0."""
        for partition in (held := self.partitions):
            position = await self.consumer.position(partition)
            if self.partitions is not held:
                return
            self._ledger.starts_at(partition, position)
            if not self._gathered:
                self._ledger.pass_over(partition, position)

    async def commit(self) -> None:
        """A refusal costs only duplicates, so it is logged and counted. Lacking the right to commit is an error."""
        try:
            async with asyncio.timeout(REQUEST_TIMEOUT_S), self._commit_lock:
                committed = self._ledger.committed
                if offsets := self._ledger.uncommitted():
                    await self.consumer.commit(offsets)
                    committed.update(offsets)
                    self.last_commit_s = time.monotonic()
        except (errors.GroupAuthorizationFailedError, errors.TopicAuthorizationFailedError) as error:
            raise self._fatal(error) from None
        except (errors.KafkaError, TimeoutError) as error:
            self._metrics.commit_failures.inc()
            log.warning("offsets were not committed (%s)", type(error).__name__, extra={"event": "commit_failed"})

    async def release(self) -> None:
        """Gives the partitions up, on a rebalance or at the end: 1. stop reading, 2. drain, 3. commit, 4. disown."""
        self.partitions, self._gathered, self.joined = frozenset(), [], False
        self._metrics.partitions.set(0)
        self._metrics.lag.clear()
        try:
            await asyncio.wait_for(self._ledger.drained(), self._settings.drain_timeout_s)
        except TimeoutError:
            log.warning("batches in flight did not finish and will be read again", extra={"event": "undrained"})
        try:
            await self.commit()
        finally:
            self._ledger.disown()

    async def close(self) -> None:
        with contextlib.suppress(TimeoutError, errors.KafkaError):
            await asyncio.wait_for(self.consumer.stop(), REQUEST_TIMEOUT_S)

    async def on_partitions_revoked(self, revoked: Iterable[TopicPartition]) -> None:
        await self.release()

    async def on_partitions_assigned(self, assigned: Iterable[TopicPartition]) -> None:
        self.partitions, self.joined = frozenset(assigned), True
        self._metrics.partitions.set(len(self.partitions))
        self._metrics.rebalances.inc()
        numbers = sorted(partition.partition for partition in self.partitions)
        log.info("holding partitions %s", numbers, extra={"event": "assigned", "partitions": numbers})

    async def _poll(self, wait_s: float, most: int) -> dict[TopicPartition, list[Record]]:
        try:
            fetched: dict[TopicPartition, list[Record]]
            fetched = await self.consumer.getmany(timeout_ms=1000 * wait_s, max_records=most)
        except errors.KafkaError as error:
            if not error.retriable:
                raise self._fatal(error) from None
            log.warning("reading failed and will be tried again: %s", error, extra={"event": "read_failed"})
            return {}
        except UnicodeDecodeError:  # records fetched with it are gone from the consumer, so it must not go on
            raise PlacestreamError(
                f"a record in {self._settings.input_topic} has a header whose name is not UTF-8, which Kafka's "
                "protocol forbids. Mend its producer, and move the group past the record"
            ) from None
        return fetched

    def _fatal(self, error: errors.KafkaError) -> PlacestreamError:
        settings = self._settings
        if isinstance(error, errors.GroupAuthorizationFailedError):
            return PlacestreamError(f"this login has no rights to the consumer group {settings.group}")
        if isinstance(error, errors.TopicAuthorizationFailedError):
            return PlacestreamError(f"this login may not read the topic {settings.input_topic}")
        if isinstance(error, errors.InvalidSessionTimeoutError):
            return PlacestreamError(f"the brokers do not allow --session-timeout-s {settings.session_timeout_s:g}")
        return PlacestreamError(f"cannot read the topic {settings.input_topic}: {error}")
