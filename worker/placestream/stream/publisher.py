"""The one publisher. It alone produces and acks, and it takes batches in the order they were read."""

import logging
import time

from placestream.errors import PlacestreamError
from placestream.settings.worker import WorkerSettings
from placestream.stream.dead_letters import REPLAYED, dead_letter
from placestream.stream.guards import FailureWatch
from placestream.stream.ledger import Ledger, Ticket
from placestream.stream.metrics import Metrics
from placestream.stream.results import ALERTED_ENDINGS, Results
from placestream.stream.sink import Message, MessageTooLarge, Sink

log = logging.getLogger(__name__)


class Publisher:
    def __init__(self, settings: WorkerSettings, ledger: Ledger, sink: Sink, metrics: Metrics) -> None:
        self._settings = settings
        self._ledger = ledger
        self._sink = sink
        self._metrics = metrics
        self._failures = FailureWatch(settings.failure_window)
        for ending in ALERTED_ENDINGS:
            metrics.records.labels(*ending)

    async def publish_ready(self) -> None:
        """Sends every batch whose turn has come in one go, so that a distant broker costs latency and not rate.

        1. Deliver posts, tombstones and dead letters, and wait until all are confirmed.
        2. Only then ack, which lets the offsets be committed.
        3. Count, so that the metrics show only what the broker has.
        """
        ready = self._ledger.ready()
        owned = [(ticket, results) for ticket, results in ready if not ticket.disowned]
        if messages := [message for ticket, results in owned for message in self._messages(ticket, results)]:
            started = time.perf_counter()
            try:
                await self._sink.deliver(messages)
            except MessageTooLarge as error:
                raise PlacestreamError(f"{error}. Lower --max-output-bytes to the topic's max.message.bytes") from None
            self._metrics.stage_seconds.labels("publish").observe(time.perf_counter() - started)
        self._ledger.ack(ticket for ticket, _ in ready)
        for ticket, results in owned:
            self._count(ticket, results)
        for ticket, results in owned:
            # A replay sends back in one burst the junk of weeks, which says nothing of the feed.
            fresh = [reject for reject in results.rejects if REPLAYED not in ticket.records[reject.position].headers]
            self._failures.observe(results.posts_through, fresh)

    def _messages(self, ticket: Ticket, results: Results) -> list[Message]:
        settings = self._settings
        messages = [Message(settings.output_topic, key, value) for key, value in results.messages]
        # A page goes to the dead-letter topic once, however many of its posts failed.
        for position, reject in sorted({reject.position: reject for reject in results.rejects}.items()):
            record = ticket.records[position]
            messages += dead_letter(record, reject, settings.dead_letter_topic, settings.max_output_bytes)
            origin = {"topic": record.topic, "partition": record.partition, "offset": record.offset}
            log.warning(
                "dead letter: %s", reject.detail, extra={"event": "dead_letter", "reason": reject.reason} | origin
            )
        return messages

    def _count(self, ticket: Ticket, results: Results) -> None:
        metrics, now = self._metrics, time.time()
        for ending, count in results.endings.items():
            metrics.records.labels(*ending).inc(count)
        for (kind, resolved), count in results.places.items():
            metrics.places.labels(kind, "true" if resolved else "false").inc(count)
        for stage, took_s in results.stage_s.items():
            metrics.stage_seconds.labels(stage).observe(took_s)
        for created_at_s in results.created_at_s:
            metrics.post_age_seconds.observe(max(0, now - created_at_s))
        for record in ticket.records:
            if record.timestamp and record.timestamp > 0:
                metrics.latency_seconds.observe(max(0, now - record.timestamp / 1000))
