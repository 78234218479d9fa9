"""Each fault strikes a real worker process in mid-stream, and every id fed in must come out.

`pytest -s` prints the counts that docs/operations.md lists.
"""

import contextlib
import json
import os
import signal
import time

import psutil
import pytest
from tests.stream.harness import Topics, wait_until

from placestream.stream.broker import EmbeddedBroker

PRODUCE, OFFSET_COMMIT = 0, 8  # Kafka's API keys
NOT_LEADER, REQUEST_TIMED_OUT, NOT_ENOUGH_REPLICAS, UNKNOWN_PRODUCER, OUT_OF_SEQUENCE = 6, 7, 19, 59, 45
TOO_LARGE, TOPIC_FORBIDDEN, REBALANCING = 10, 29, 27
DROP_CONNECTION = -195  # librdkafka's own code


class Run:
    """Feeds numbered posts and checks them off."""

    def __init__(self, topics, name):
        self.topics, self.name, self.fed = topics, name, 0

    def feed(self, count):
        numbers, self.fed = range(self.fed, self.fed + count), self.fed + count
        self.topics.feed(json.dumps({"id": str(n), "text": "Flooding in Houston, Texas"}).encode() for n in numbers)

    def start(self, faults="slow", **settings):
        return self.topics.start_worker(faults, **{"session_timeout_s": 6, "lanes": 2, "batch_size": 50} | settings)

    def mid_stream(self, worker, count=1500):
        """Feeds `count` posts and returns once some are out and the rest are on their way."""
        worker.ready()
        before = len(self.topics.published)
        self.feed(count)
        worker.wait_for(lambda: len(self.topics.published) > before + 100, "posts come out")

    def duplicates(self):
        """Asserts that nothing was lost."""
        self.topics.settle()
        ids = self.topics.ids()
        lost, duplicated = {str(n) for n in range(self.fed)} - ids.keys(), ids.total() - len(ids)
        print(f"\n{self.name}: fed {self.fed}, lost {len(lost)}, duplicated {duplicated}")
        assert not lost
        return duplicated


@pytest.fixture
def run(topics, request):
    return Run(topics, request.node.name)


def push_errors(broker, api, *codes):
    broker.control("push_request_errors", api, len(codes), *codes)


def test_repeated_kill_loses_nothing_and_leaves_no_lane_behind(run):
    for _ in range(3):
        worker = run.start()
        run.mid_stream(worker)
        lanes = psutil.Process(worker.process.pid).children()
        worker.kill()
        assert len(lanes) == 2
        wait_until(lambda lanes=lanes: not any(map(is_alive, lanes)), "the lanes to end")
    run.start()
    run.duplicates()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_sigterm_drains_so_nothing_is_lost_or_duplicated(run):
    for lanes in (1, 2):
        worker = run.start(lanes=lanes)
        run.mid_stream(worker, 3000)
        for lane in psutil.Process(worker.process.pid).children():  # as systemd signals the whole group
            lane.terminate()
        assert worker.terminate() == 0
        assert run.topics.lag() > 0
    run.start()
    assert run.duplicates() == 0


def test_second_worker_joining_and_leaving_loses_nothing(run):
    first = run.start("slow,shares", lanes=1).ready()
    second = run.start("slow,shares", lanes=1)

    def keep_busy_until(condition, what):
        def fed_and_met():
            if run.fed - len(run.topics.ids()) < 500:
                run.feed(500)
            return condition()

        first.wait_for(fed_and_met, what)

    keep_busy_until(lambda: second.logged("serving") and second.metric("placestream_records_total") > 100, "it shares")
    assert second.terminate() == 0
    keep_busy_until(lambda: first.metric("placestream_partitions") == 4, "the first has all partitions again")
    run.duplicates()
    assert first.process.poll() is None


def test_dead_lane_ends_the_worker_and_loses_nothing(run):
    worker = run.start()
    run.mid_stream(worker)
    os.kill(psutil.Process(worker.process.pid).children()[0].pid, signal.SIGKILL)
    assert worker.wait() == 1
    assert "a process running the models ended with status -9" in worker.logged("fatal")[0]["message"]
    run.start()
    run.duplicates()


def test_broker_outage_is_waited_out_alive_but_not_ready(run, broker):
    worker = run.start(stall_timeout_s=8)
    run.mid_stream(worker, 3000)
    broker.control("broker_set_down", 1)
    assert "cannot reach Kafka" in worker.wait_for_event("broker_down")["message"]
    down_since = time.monotonic()
    while time.monotonic() - down_since < 12:  # past both the session and the stall timeout
        assert (worker.get("/healthz")[0], worker.get("/readyz")[0]) == (200, 503)
        time.sleep(0.5)
    assert worker.metric("placestream_broker_up") == 0
    broker.control("broker_set_up", 1)
    run.feed(500)
    run.duplicates()
    worker.wait_for(lambda: worker.get("/readyz")[0] == 200, "it is ready again")


def test_losing_the_outputs_broker_is_waited_out_until_another_leads():
    with EmbeddedBroker(brokers=2) as broker:

        def lead(topic, leader):
            broker.control("partition_set_leader", topic.encode(), 0, leader)

        def create_topic(topic, partitions):
            broker.create_topic(topic, partitions)
            lead(topic, 2 if topic.endswith("out") else 1)

        with contextlib.closing(Topics(broker.bootstrap_servers, create_topic, partitions=1)) as topics:
            broker.control("coordinator_set", b"group", topics.settings.group.encode(), 1)
            run = Run(topics, "test_losing_the_outputs_broker")
            worker = run.start(stall_timeout_s=1)
            run.mid_stream(worker, 3000)
            broker.control("broker_set_down", 2)
            assert "the leader of a partition" in worker.wait_for_event("broker_down")["message"]
            assert worker.get("/healthz")[0] == 200
            lead(topics.settings.output_topic, 1)
            run.duplicates()


def test_sigterm_during_an_outage_ends_the_worker_and_loses_nothing(run, broker):
    worker = run.start(drain_timeout_s=1)
    run.mid_stream(worker)
    broker.control("broker_set_down", 1)
    assert worker.terminate() == 0
    broker.control("broker_set_up", 1)
    run.start()
    run.duplicates()


def test_retriable_produce_errors_lose_and_duplicate_nothing(run, broker):
    worker = run.start()
    run.mid_stream(worker, 3000)
    push_errors(broker, PRODUCE, *[NOT_LEADER, REQUEST_TIMED_OUT, NOT_ENOUGH_REPLICAS, DROP_CONNECTION] * 3)
    assert run.duplicates() == 0
    assert "NotLeaderForPartitionError" in worker.output


def test_forgotten_producer_is_replaced_and_loses_nothing(run, broker):
    worker = run.start()
    run.mid_stream(worker, 3000)
    push_errors(broker, PRODUCE, UNKNOWN_PRODUCER, OUT_OF_SEQUENCE)
    run.duplicates()
    assert worker.logged("resend")


def test_fatal_produce_errors_end_the_worker_with_the_cause_and_lose_nothing(run, broker):
    for code, cause in ((TOPIC_FORBIDDEN, "TopicAuthorizationFailed"), (TOO_LARGE, "--max-output-bytes")):
        worker = run.start()
        run.mid_stream(worker, 3000)
        push_errors(broker, PRODUCE, code)
        assert worker.wait() == 1
        assert cause in worker.logged("fatal")[0]["message"]
        assert run.topics.lag() >= run.fed - len(run.topics.ids()) > 0
    run.start()
    run.duplicates()


def test_refused_commit_is_counted_and_loses_nothing(run, broker):
    worker = run.start()
    run.mid_stream(worker, 3000)
    push_errors(broker, OFFSET_COMMIT, REBALANCING, REBALANCING)
    run.duplicates()
    assert worker.metric("placestream_commit_failures_total") >= 1


def test_slow_output_holds_reading_back_and_loses_nothing(run, broker):
    worker = run.start(faults="")
    worker.ready()
    for _ in range(6):
        broker.control("broker_push_request_error_rtts", 1, PRODUCE, 1, 0, 1000)
    run.feed(3000)

    def caught_up():
        consumed = worker.metric("placestream_consumed_total")
        confirmed = worker.metric("placestream_records_total")
        assert consumed - confirmed <= 6 * 50  # the batches that two lanes may have in flight
        return confirmed == run.fed

    worker.wait_for(caught_up, "all is out")
    assert run.duplicates() == 0
    assert worker.metric("placestream_stage_seconds_sum", stage="publish") > 1


def test_model_that_raises_on_one_post_dead_letters_that_post_alone(run):
    run.feed(500)
    run.topics.feed([b'{"id": "bad", "text": "POISON in Houston, Texas"}'])
    run.feed(500)
    worker = run.start("raises")
    assert run.duplicates() == 0
    [letter] = [json.loads(record.value) for record in run.topics.dead_letters]
    assert letter["reason"] == "stage_failed"
    assert letter["detail"].startswith("disambiguate raised ValueError at faulty_worker.py")
    assert "bad" not in run.topics.ids()
    assert worker.logged("dead_letter")[0]["offset"] == letter["offset"]
    assert "POISON" not in worker.output


@pytest.mark.parametrize("lanes", [1, 2])
def test_hung_model_fails_liveness_and_nothing_behind_it_is_committed(run, lanes):
    worker = run.start("hangs", lanes=lanes, stall_timeout_s=2, drain_timeout_s=1).ready()
    [stuck] = run.topics.feed([b'{"id": "stuck", "text": "POISON in Houston, Texas"}'])
    worker.wait_for(lambda: worker.metric("placestream_consumed_total") == 1, "it takes the post")
    run.feed(500)
    worker.wait_for(lambda: worker.get("/healthz")[0] == 503, "liveness fails")
    assert "nothing was committed" in worker.get("/healthz")[1]
    assert worker.logged("stalled")[0]["unfinished"][str(stuck.partition)][0] == stuck.offset
    assert run.topics.lag() == 501
    assert worker.terminate() == 0
    run.start(faults="")
    assert run.duplicates() == 0
    assert "stuck" in run.topics.ids()
