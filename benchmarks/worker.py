"""The real worker process through the in-memory broker: rate, latency and memory.

    python -m benchmarks.worker throughput|latency|memory POSTS.jsonl

POSTS holds one raw record a line. Only the worker's own processes are charged; the broker runs in this one.
"""

import argparse
import asyncio
import contextlib
import itertools
import json
import math
import os
import statistics
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import psutil
from tests.stream.harness import Topics, WorkerProcess, wait_until

from placestream.stream.broker import EmbeddedBroker

# The broker drops a partition's oldest records past 5 MiB, so a backlog is spread to stay well under that.
_BACKLOG_BYTES_A_PARTITION = 2_000_000
_LONGEST_RUN_S = 3600


@dataclass(frozen=True)
class Throughput:
    posts: int
    lanes: int
    per_cpu_s: float
    per_wall_s: float
    outside_stages_us: float  # CPU a post in the event loop's thread: Kafka, Faust and metrics


@dataclass(frozen=True)
class Latency:
    posts: int
    p50_ms: float
    p99_ms: float
    max_ms: float
    cpu_share: float  # of one core


@dataclass(frozen=True)
class Memory:
    posts: int
    lanes: int
    # Proportional set size summed over the worker's processes, which counts a shared page once.
    pss_mb_by_tenth: list[int]
    peak_pss_mb: int
    peak_summed_rss_mb: int


def throughput(posts: Path, cores: set[int] | None = None, **settings: Any) -> Throughput:
    """A backlog of all the posts, with the repeat cache off, on `cores` (by default all), start-up left out."""
    records = _records(posts)
    partitions = max(4, math.ceil(sum(map(len, records)) / _BACKLOG_BYTES_A_PARTITION))
    with _running(partitions, cores, **{"repeat_cache": 0} | settings) as (topics, worker):
        last_out = [0.0]
        topics.on_published = lambda _: last_out.__setitem__(0, time.perf_counter())
        main = psutil.Process(worker.process.pid)
        main.suspend()
        topics.feed(records)
        cpu_s, loop_s, started = _cpu_s(worker), _loop_cpu_s(worker), time.perf_counter()
        main.resume()
        _wait_for_lag(topics, 0)
        cpu_s, loop_s = _cpu_s(worker) - cpu_s, _loop_cpu_s(worker) - loop_s
        topics.collect()
        count = round(worker.metric("placestream_records_total"))
        assert count >= len(records), "the broker dropped part of the backlog"
        return Throughput(count, _lanes(worker), count / cpu_s, count / (last_out[0] - started), 1e6 * loop_s / count)


def latency(posts: Path, rate: float = 300, seconds: float = 30, **settings: Any) -> Latency:
    """From when each post was due to be sent until a consumer of the output has it. Every post is published."""
    texts = itertools.cycle(json.loads(record)["text"] for record in _records(posts))
    records = [json.dumps({"id": str(n), "text": next(texts)}).encode() for n in range(round(rate * seconds))]
    with _running(4, None, fetch_wait_ms=5, **{"repeat_cache": 0, "publish": "all"} | settings) as (topics, worker):
        took_ms: list[float] = []
        cpu_s, started = _cpu_s(worker), time.perf_counter()
        topics.on_published = lambda out: took_ms.append(1000 * (time.perf_counter() - started - int(out.key) / rate))

        async def feed() -> None:
            async with asyncio.TaskGroup() as sends:
                for number, record in enumerate(records):
                    await asyncio.sleep(started + number / rate - time.perf_counter())
                    sends.create_task(topics.send([record]))

        topics.run(feed(), deadline_s=_LONGEST_RUN_S)
        share = (_cpu_s(worker) - cpu_s) / (time.perf_counter() - started)
        topics.settle()
        percentiles = statistics.quantiles(took_ms, n=100)
        return Latency(len(took_ms), percentiles[49], percentiles[98], max(took_ms), share)


def memory(posts: Path, total: int = 100_000, **settings: Any) -> Memory:
    """`total` posts, going round the file, with a backlog waiting all the while."""
    records, partitions = _records(posts), 8
    backlog = min(total // 10, partitions * _BACKLOG_BYTES_A_PARTITION * len(records) // sum(map(len, records)))
    source, samples = itertools.islice(itertools.cycle(records), total), []
    with _running(partitions, None, **settings) as (topics, worker):
        topics.on_published = lambda _: None
        while chunk := list(itertools.islice(source, backlog // 2)):
            topics.feed(chunk)
            _wait_for_lag(topics, backlog // 2)
            sizes = [process.memory_full_info() for process in _processes(worker)]
            samples.append((sum(size.pss for size in sizes) // 10**6, sum(size.rss for size in sizes) // 10**6))
        _wait_for_lag(topics, 0)
        pss, rss = zip(*samples, strict=True)
        by_tenth = [pss[len(pss) * tenth // 10 - 1] for tenth in range(1, 11)]
        return Memory(round(worker.metric("placestream_consumed_total")), _lanes(worker), by_tenth, max(pss), max(rss))


@contextlib.contextmanager
def _running(
    partitions: int, cores: set[int] | None, fetch_wait_ms: int = 50, **settings: Any
) -> Iterator[tuple[Topics, WorkerProcess]]:
    with (
        EmbeddedBroker() as broker,
        contextlib.closing(Topics(broker.bootstrap_servers, broker.create_topic, partitions, fetch_wait_ms)) as topics,
    ):
        own = os.sched_getaffinity(0)
        os.sched_setaffinity(0, cores or own)  # for the worker to inherit
        try:
            worker = topics.start_worker(**settings)
        finally:
            os.sched_setaffinity(0, own)
        worker.wait_for(lambda: "placestream_lag_records{" in worker.get("/metrics")[1], "it is reading")
        yield topics, worker


def _records(posts: Path) -> list[bytes]:
    return [line for line in posts.read_bytes().splitlines() if line.strip()]


def _wait_for_lag(topics: Topics, most: int) -> None:
    wait_until(lambda: topics.lag() <= most, "the worker to catch up", _LONGEST_RUN_S, every_s=0.2)


def _lanes(worker: WorkerProcess) -> int:
    return int(worker.logged("serving")[0]["lanes"])


def _processes(worker: WorkerProcess) -> list[psutil.Process]:
    main = psutil.Process(worker.process.pid)
    return [main, *main.children()]


def _cpu_s(worker: WorkerProcess) -> float:
    return float(sum(sum(process.cpu_times()[:2]) for process in _processes(worker)))


def _loop_cpu_s(worker: WorkerProcess) -> float:
    threads = psutil.Process(worker.process.pid).threads()
    return float(next(each.user_time + each.system_time for each in threads if each.id == worker.process.pid))


def main() -> None:
    measures: dict[str, Any] = {"throughput": throughput, "latency": latency, "memory": memory}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("posts", type=Path)
    parser.add_argument("options", nargs="*", metavar="NAME=VALUE", help="such as total=1000000, rate=300 or lanes=1")
    arguments = parser.parse_args()
    pairs = (option.split("=", 1) for option in arguments.options)
    options = {name: int(value) if value.isdigit() else value for name, value in pairs}
    for name, value in asdict(measures[arguments.measure](arguments.posts, **options)).items():
        print(f"{name}: {round(value, 2) if isinstance(value, float) else value}")


if __name__ == "__main__":
    main()
