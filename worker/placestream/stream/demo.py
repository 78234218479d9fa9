"""The real worker on the in-memory broker, fed sample posts, with each result shown and mapped."""

import asyncio
import contextlib
from datetime import UTC, datetime, timedelta
from pathlib import Path
from string import Template
from typing import Any

import ujson
from rich.console import Console
from rich.text import Text

from placestream.errors import PlacestreamError
from placestream.files.show import highlighted
from placestream.map.server import serve_map
from placestream.settings.demo import DemoSettings
from placestream.settings.geoparser import GeoparserSettings
from placestream.settings.worker import WorkerSettings
from placestream.stream.broker import EmbeddedBroker
from placestream.stream.follow import follow
from placestream.stream.results import Outcome
from placestream.stream.sink import Message, Sink
from placestream.stream.worker import Worker, load_worker, until_signal

_SAMPLES = Path(__file__).with_name("samples.tsv")
_BETWEEN_POSTS_S = 0.12  # slow enough to see them arrive
_CHECK_EVERY_S = 0.05


def sample_records(now: datetime) -> list[bytes]:
    """The raw samples, dated over the hour before `now`."""
    records = []
    for line in _SAMPLES.read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            minutes, record = line.split("\t")
            then = now - timedelta(minutes=int(minutes))
            times = {
                "iso": then.strftime("%Y-%m-%dT%H:%M:%SZ"),
                "twitter": then.strftime("%a %b %d %H:%M:%S +0000 %Y"),
                "millis": round(1000 * then.timestamp()),
            }
            records.append(Template(record).substitute(times).encode())
    return records


def run_demo(settings: DemoSettings, once: bool) -> None:
    # Built without the environment, whose Kafka settings are meant for a real cluster.
    chosen = {name: getattr(settings, name) for name in GeoparserSettings.model_fields}
    worker_settings = WorkerSettings.model_construct(**chosen, lanes=1, http_port=0)
    with load_worker(worker_settings) as worker, EmbeddedBroker() as broker:
        worker_settings = worker_settings.model_copy(update={"bootstrap_servers": broker.bootstrap_servers})
        for topic in worker_settings.topics:
            broker.create_topic(topic)
        asyncio.run(until_signal(_Demo(worker, worker_settings).run(settings, once)))


class _Demo:
    def __init__(self, worker: Worker, settings: WorkerSettings) -> None:
        self._worker = worker
        self._settings = settings
        self._console = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
        self._shown = 0

    async def run(self, map_settings: DemoSettings, once: bool) -> None:
        say = self._console.print
        try:
            async with (
                serve_map(map_settings, lambda: follow(self._settings), title="demo") as url,
                asyncio.TaskGroup() as tasks,
            ):
                say(f"Made-up posts go through the worker on an in-memory Kafka. The live map is at {url}\n")
                running = [tasks.create_task(self._worker.run(self._settings)), tasks.create_task(self._show())]
                say(await self._feed())
                if once:
                    for task in running:
                        task.cancel()
                else:
                    say(f"The map is at {url} until you press Ctrl-C.", style="bold")
        except* PlacestreamError as errors:
            raise errors.exceptions[0] from None

    async def _feed(self) -> str:
        """Sends the samples, waits until all have ended and been shown, and sums up how they ended."""
        records = sample_records(datetime.now(UTC))
        sink = Sink(self._settings, "none", self._settings.max_output_bytes)
        async with contextlib.aclosing(sink):
            for record in records:
                await sink.deliver([Message(self._settings.input_topic, None, record)])
                await asyncio.sleep(_BETWEEN_POSTS_S)
        while True:
            published, tombstones, skipped, dead = ended = [self._count(outcome) for outcome in Outcome]
            if sum(ended) >= len(records) and self._shown >= published + tombstones:
                return (
                    f"\n{len(records)} records: {published} published, {skipped} skipped (no place, or not a post), "
                    f"{tombstones} deleted, {dead} unreadable and kept as a dead letter."
                )
            await asyncio.sleep(_CHECK_EVERY_S)

    def _count(self, outcome: Outcome) -> int:
        [family] = self._worker.metrics.records.collect()
        return round(sum(sample.value for sample in family.samples if sample.labels["outcome"] == outcome))

    async def _show(self) -> None:
        async with contextlib.aclosing(follow(self._settings)) as updates:
            async for key, value in updates:
                if value is None:
                    self._console.print(
                        f"--  Post {(key or b'').decode()} was deleted, and leaves the map.", style="dim"
                    )
                else:
                    self._console.print(self._describe(ujson.loads(value)))
                self._shown += 1

    def _describe(self, record: dict[str, Any]) -> Text:
        spans = [(place["start"], place["end"], place["match"] is not None) for place in record["places"]]
        pin = "no pin"
        if location := record["location"]:
            point = location["point"]
            pin = f"{location['name'] or 'GPS'} ({point['lat']:.3f}, {point['lon']:.3f})"
        repost = f", a repost of {record['repost_of']}" if record["repost_of"] else ""
        text = highlighted(record["text"], spans, self._console)
        return Text.assemble(f"{record['lang']}  ", text, (f"\n    -> {pin}{repost}", "cyan"))
