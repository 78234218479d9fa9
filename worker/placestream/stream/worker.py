"""The worker from start to end: loading, connecting, the chores beside the agents, and stopping without loss."""

import asyncio
import contextlib
import logging
import signal
from collections.abc import Awaitable, Callable, Iterator
from typing import Any

from aiokafka.errors import KafkaError

from placestream.errors import PlacestreamError
from placestream.geoparser import Geoparser
from placestream.lanes.isolation import warm_up
from placestream.lanes.pool import Lanes, lane_count
from placestream.settings.worker import WorkerSettings
from placestream.stream.app import WorkerApp
from placestream.stream.cluster import wait_for_topics
from placestream.stream.endpoints import serve_endpoints
from placestream.stream.health import Health
from placestream.stream.ledger import Ledger
from placestream.stream.metrics import Metrics
from placestream.stream.publisher import Publisher
from placestream.stream.sink import Sink
from placestream.stream.source import Source
from placestream.stream.station import Station
from placestream.stream.versions import versions

log = logging.getLogger(__name__)

# A crash repeats at most this much traffic, beside the batches in flight.
_COMMIT_EVERY_S = 0.5
_SURVEY_EVERY_S = 2
_RELOAD_EVERY_S = 2


@contextlib.contextmanager
def load_worker(settings: WorkerSettings) -> Iterator[Worker]:
    """Loads the models and forks the lanes. Call it before any thread or event loop starts."""
    geoparser = Geoparser(settings)
    warm_up(geoparser)
    with Lanes(Station(geoparser, settings), lane_count(settings.lanes)) as lanes:
        yield Worker(geoparser, lanes)


async def until_signal(work: Awaitable[None]) -> None:
    """Runs `work`, and cancels it on SIGTERM or SIGINT. Later signals do not cut its cleaning up short."""
    task, loop = asyncio.ensure_future(work), asyncio.get_running_loop()

    def stop() -> None:
        if not task.cancelling():
            task.cancel()

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
    with contextlib.suppress(asyncio.CancelledError):
        await task


class Worker:
    def __init__(self, geoparser: Geoparser, lanes: Lanes[Station]) -> None:
        self.metrics = Metrics()
        self._stages = list(geoparser.stages)
        self._lanes = lanes.all
        self._versions = versions(geoparser)
        self._bad_file: str | None = None
        self.metrics.info.labels(**self._versions).set(1)
        self.metrics.files_ok.set(1)

    async def run(self, settings: WorkerSettings) -> None:
        """Runs until cancelled, then drains and commits. On a fault it commits only what was confirmed, and raises."""
        partitions = await wait_for_topics(settings, settings.topics)
        outputs = [partition for partition in partitions if partition.topic != settings.input_topic]
        ledger, sink = Ledger(), Sink(settings, settings.compression, settings.max_output_bytes)
        source = Source(settings, ledger, self.metrics)
        health = Health(settings, ledger, source, outputs, self.metrics)
        publisher = Publisher(settings, ledger, sink, self.metrics)
        faults: list[Exception] = []
        faulted = asyncio.Event()
        chores: list[asyncio.Task[None]] = []

        def stop_chores() -> None:
            for chore in chores:
                chore.cancel()

        def on_fault(error: Exception) -> None:
            stop_chores()
            if unfinished := ledger.unfinished():
                log.warning("giving up the batches in flight", extra={"event": "abandoned", "unfinished": unfinished})
            ledger.abandon()
            faults.append(error)
            faulted.set()

        app = WorkerApp(settings, self._lanes, self._stages, ledger, publisher, on_fault)
        try:
            # The stack unwinds in the order that stopping needs: reading, partitions, agents, then connections.
            async with contextlib.AsyncExitStack() as stack:
                stack.push_async_callback(source.close)
                stack.push_async_callback(sink.aclose)
                url = await stack.enter_async_context(serve_endpoints(settings, self.metrics, health))
                facts = {"event": "serving", "url": url, "lanes": len(self._lanes)} | self._versions
                log.info("metrics and health are at %s", url, extra=facts)
                await stack.enter_async_context(app)
                await sink.connect()
                await source.start()
                stack.push_async_callback(source.release)
                stack.callback(stop_chores)
                for chore, every_s in (
                    (lambda: app.intake(source, self.metrics), 0),
                    (source.commit, _COMMIT_EVERY_S),
                    (health.survey, _SURVEY_EVERY_S),
                    (self._reload, _RELOAD_EVERY_S),
                ):
                    chores.append(asyncio.create_task(_repeat(chore, every_s, on_fault)))
                await faulted.wait()
        except KafkaError as error:
            raise PlacestreamError(f"cannot work with Kafka at {settings.bootstrap_servers}: {error}") from None
        finally:
            if faults:
                raise faults[0]

    async def _reload(self) -> None:
        """Has each lane re-read the user's files if they changed. This is also how an idle lane's death is seen."""
        answers = await asyncio.gather(*(asyncio.wrap_future(lane.submit(Station.reload)) for lane in self._lanes))
        if errors := [str(answer) for answer in answers if isinstance(answer, PlacestreamError)]:
            if errors[0] != self._bad_file:
                log.error("keeping the old file: %s", errors[0], extra={"event": "reload_failed", "reason": errors[0]})
            self._bad_file = errors[0]
        elif any(answers):
            log.info("reloaded the area, places and block list", extra={"event": "reloaded"})
            self._bad_file = None
        self.metrics.files_ok.set(self._bad_file is None)


async def _repeat(chore: Callable[[], Awaitable[Any]], every_s: float, on_fault: Callable[[Exception], None]) -> None:
    try:
        while True:
            await chore()
            await asyncio.sleep(every_s)
    except Exception as error:
        on_fault(error)
