"""Topics on a cluster, and real worker processes on them. The tests and benchmarks/worker.py share it."""

import asyncio
import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import urllib.error
import urllib.request
import uuid
from collections import Counter
from pathlib import Path

from aiokafka import AIOKafkaConsumer, AIOKafkaProducer, TopicPartition
from prometheus_client.parser import text_string_to_metric_families

from placestream.settings.kafka import KafkaSettings
from placestream.stream.connection import client_options, consumer_options

DEADLINE_S = 120
FAULTY_WORKER = Path(__file__).with_name("faulty_worker.py")
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def wait_until(condition, what="a condition", deadline_s=DEADLINE_S, every_s=0.1):
    deadline = time.monotonic() + deadline_s
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(every_s)
    return found


class Topics:
    """An input, an output and a dead-letter topic of their own, with all that is published on them collected."""

    def __init__(self, bootstrap_servers, create_topic, partitions=4, fetch_wait_ms=50, input_topic=None):
        name = f"placestream-test-{uuid.uuid4().hex[:8]}"
        self.settings = KafkaSettings(
            bootstrap_servers=bootstrap_servers,
            input_topic=input_topic or f"{name}-in",
            output_topic=f"{name}-out",
            dead_letter_topic=f"{name}-dead",
            group=name,
        )
        for topic in self.settings.topics:
            create_topic(topic, partitions)
        self.inputs, outputs, dead = ([TopicPartition(t, n) for n in range(partitions)] for t in self.settings.topics)
        self._outputs = outputs + dead
        self.published, self.dead_letters = [], []
        self.on_published = self.published.append
        self._read_to = Counter()
        self._workers, self._producers = [], {}
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()
        self.run(self._start(fetch_wait_ms))

    def run(self, coroutine, deadline_s=DEADLINE_S):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(deadline_s)

    def feed(self, values, codec=None, **how):
        """Sends to the input topic and waits for confirmation. `how` is passed to aiokafka's `send`."""
        return self.run(self.send(values, codec, **how))

    async def send(self, values, codec=None, topic=None, **how):
        if codec not in self._producers:
            options = {"compression_type": codec, "enable_idempotence": True, "max_request_size": 2**26}
            self._producers[codec] = AIOKafkaProducer(**client_options(self.settings), **options)
            await self._producers[codec].start()
        send, topic = self._producers[codec].send, topic or self.settings.input_topic
        return await asyncio.gather(*[await send(topic, value, **how) for value in values])

    def lag(self):
        """Input records that the workers' group has not committed."""
        ends = self.run(self._onlooker.end_offsets(self.inputs))
        return sum(end - (self.run(self._onlooker.committed(partition)) or 0) for partition, end in ends.items())

    def commit(self, partition, offset):
        """As if a worker had read that far."""

        async def commit():
            consumer = AIOKafkaConsumer(**consumer_options(self.settings), group_id=self.settings.group)
            consumer.assign([self.inputs[partition]])
            async with consumer:
                await consumer.commit({self.inputs[partition]: offset})

        self.run(commit())

    def settle(self):
        """Waits until all input is committed and all output collected."""
        running = next((worker for worker in self._workers if worker.process.poll() is None), self._workers[-1])
        running.wait_for(lambda: self.lag() == 0, "the input is committed")
        self.collect()

    def collect(self):
        ends = self.run(self._onlooker.end_offsets(self._outputs))
        wait_until(lambda: all(self._read_to[partition] >= end for partition, end in ends.items()), "the output")

    def ids(self):
        return Counter(record.key.decode() for record in list(self.published))

    def flags(self, **settings):
        named = self.settings.model_dump(include=self.settings.model_fields_set - _from_environment()) | settings
        return [
            f"--{name.replace('_', '-')}" + ("" if value is True else f"={value}")
            for name, value in named.items()
            if value is not None
        ]

    def start_worker(self, faults="", env=None, **settings):
        """`placestream run` as a user starts it or, given `faults`, by way of faulty_worker.py."""
        program = [str(FAULTY_WORKER), faults] if faults else ["-m", "placestream"]
        worker = WorkerProcess([sys.executable, *program, "run", *self.flags(**{"http_port": 0} | settings)], env)
        self._workers.append(worker)
        return worker

    def close(self):
        for worker in self._workers:
            worker.kill()
        self.run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)

    async def _start(self, fetch_wait_ms):
        options = consumer_options(self.settings)
        # It names the workers' group to read their commits, but never joins it.
        self._onlooker = AIOKafkaConsumer(**options, group_id=self.settings.group)
        self._collector = AIOKafkaConsumer(**options | {"fetch_max_wait_ms": fetch_wait_ms})
        await self._onlooker.start()
        await self._collector.start()
        self._collector.assign(self._outputs)
        self._collecting = asyncio.create_task(self._collect())

    async def _collect(self):
        while True:
            for partition, records in (await self._collector.getmany(timeout_ms=1000)).items():
                keep = self.on_published if partition.topic == self.settings.output_topic else self.dead_letters.append
                for record in records:
                    keep(record)
                self._read_to[partition] = records[-1].offset + 1

    async def _stop(self):
        self._collecting.cancel()
        clients = [self._onlooker, self._collector, *self._producers.values()]
        await asyncio.wait([asyncio.create_task(client.stop()) for client in clients], timeout=5)
        if left := asyncio.all_tasks() - {asyncio.current_task()}:
            for task in left:
                task.cancel()
            await asyncio.wait(left, timeout=5)


def _from_environment():
    """Settings such as a real cluster's login, which reach the worker the same way and need no flag."""
    prefix = "PLACESTREAM_"
    named = {name.removeprefix(prefix).lower() for name in os.environ if name.startswith(prefix)}
    return named - {"bootstrap_servers", "input_topic", "output_topic", "dead_letter_topic", "group"}


class WorkerProcess:
    def __init__(self, command, env):
        self._log = tempfile.NamedTemporaryFile(suffix=".log")  # noqa: SIM115
        self.process = subprocess.Popen(command, stdout=self._log, stderr=self._log, env=os.environ | (env or {}))

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def logged(self, event):
        lines = (json.loads(line) for line in self.output.split("\n")[:-1] if line.startswith("{"))
        return [line for line in lines if line.get("event") == event]

    def wait_for(self, condition, what):
        def met():
            ended = self.process.poll() is not None
            found = condition()
            assert found or not ended, f"the worker ended before {what}:\n{self.output}"
            return found

        try:
            return wait_until(met, what)
        except AssertionError as error:
            error.add_note(self.output)
            raise

    def wait_for_event(self, event, count=1):
        return self.wait_for(lambda: self.logged(event)[count - 1 :], f"{count} of {event}")[0]

    def ready(self):
        self.wait_for_event("assigned")
        return self

    def get(self, path):
        try:
            with _DIRECT.open(self.wait_for_event("serving")["url"] + path, timeout=DEADLINE_S) as response:
                return response.status, response.read().decode()
        except urllib.error.HTTPError as error:
            return error.code, error.read().decode()

    def metric(self, name, **labels):
        """The sum of the samples with that name and those labels."""
        samples = (s for family in text_string_to_metric_families(self.get("/metrics")[1]) for s in family.samples)
        return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())

    def wait(self):
        return self.process.wait(DEADLINE_S)

    def terminate(self):
        self.process.send_signal(signal.SIGTERM)
        return self.wait()

    def kill(self):
        self.process.kill()
        self.wait()
