"""Whether the worker is live and ready, and how far behind it is."""

import asyncio
import logging
import time
from collections.abc import Collection

from aiokafka import TopicPartition
from aiokafka.errors import IllegalStateError, KafkaError

from placestream.errors import PlacestreamError
from placestream.settings.worker import WorkerSettings
from placestream.stream.cluster import LoginRefused, check_topics
from placestream.stream.ledger import Ledger
from placestream.stream.metrics import Metrics
from placestream.stream.source import REQUEST_TIMEOUT_S, Source

log = logging.getLogger(__name__)


class Health:
    """Progress means a commit, the last step of all, so a hang anywhere before it shows.

    The cluster is asked for its end offsets directly. A fetcher that has hung would never report the work waiting.
    """

    def __init__(
        self,
        settings: WorkerSettings,
        ledger: Ledger,
        source: Source,
        outputs: Collection[TopicPartition],
        metrics: Metrics,
    ) -> None:
        self._settings = settings
        self._ledger = ledger
        self._source = source
        self._outputs = outputs
        self._metrics = metrics
        self._broker_up = True
        self._excused_s = time.monotonic()  # when there last was no work, or no cluster to do it with
        self._stalled_s = 0.0
        metrics.broker_up.set_function(lambda: self._broker_up)
        metrics.stalled_seconds.set_function(lambda: self._stalled_s)
        metrics.batches_in_flight.set_function(lambda: len(ledger.in_flight))

    def why_not_live(self) -> str | None:
        if self._stalled_s > self._settings.stall_timeout_s:
            return f"there is work and Kafka answers, but nothing was committed for {self._stalled_s:.0f} s"
        return None

    def why_not_ready(self) -> str | None:
        if not self._broker_up:
            return "Kafka does not answer"
        return None if self._source.joined else "not a member of the consumer group at present"

    async def survey(self) -> None:
        """Looks at the cluster once. Raises LoginRefused if the credentials no longer hold."""
        held = self._source.partitions
        ends, outputs = await asyncio.gather(self._end_offsets(held), self._end_offsets(self._outputs))
        up = ends is not None and outputs is not None
        behind = ends is not None and await self._note_lag(held, ends)
        was_live, now = not self.why_not_live(), time.monotonic()
        if not up or not (behind or self._ledger.in_flight):
            self._excused_s = now
        self._stalled_s = now - max(self._excused_s, self._source.last_commit_s)
        if was_live and (why := self.why_not_live()):
            log.error("stalled: %s", why, extra={"event": "stalled", "unfinished": self._ledger.unfinished()})
        if up and not self._broker_up:
            log.info("Kafka answers again", extra={"event": "broker_up"})
        self._broker_up = up
        if not up:
            log.warning("waiting: %s", await self._diagnose(), extra={"event": "broker_down"})

    async def _end_offsets(self, partitions: Collection[TopicPartition]) -> dict[TopicPartition, int] | None:
        try:
            async with asyncio.timeout(REQUEST_TIMEOUT_S):
                return dict(await self._source.consumer.end_offsets(list(partitions)))
        except KafkaError, TimeoutError:
            return None

    async def _note_lag(self, held: Collection[TopicPartition], ends: dict[TopicPartition, int]) -> bool:
        """Whether any partition has records past its last commit."""
        try:
            await asyncio.wait_for(self._source.note_positions(), REQUEST_TIMEOUT_S)
        except IllegalStateError:  # a rebalance took the partitions meanwhile
            return False
        except TimeoutError:
            return True
        if self._source.partitions is not held:
            return False
        lags = {partition: max(0, end - self._ledger.committed[partition]) for partition, end in ends.items()}
        for partition, lag in lags.items():
            self._metrics.lag.labels(partition.partition).set(lag)
        return any(lags.values())

    async def _diagnose(self) -> str:
        try:
            await check_topics(self._settings, self._settings.topics)
        except LoginRefused:
            raise
        except PlacestreamError as error:
            return str(error)
        return "the leader of a partition does not answer"
