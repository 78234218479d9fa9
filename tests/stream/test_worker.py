"""Posts through the broker and the real worker process."""

import base64
import json
import random
import socket
import time
from pathlib import Path

import confluent_kafka
import jsonschema
import pytest
from tests.stream.front import Front
from tests.stream.harness import Topics

from placestream.posts.post import UnreadableReason
from placestream.stream.metrics import Metrics
from placestream.stream.results import Failed

ROOT = Path(__file__).parents[2]
UNKNOWN_TOPIC, TOPIC_FORBIDDEN, GROUP_FORBIDDEN = 3, 29, 30
FIND_COORDINATOR = 10


def schema(name):
    return jsonschema.Draft202012Validator(json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text()))


def post(post_id, text="Flooding in Houston, Texas", **more):
    return json.dumps({"id": post_id, "text": text} | more).encode()


def published(topics):
    return {record.key.decode(): record.value and json.loads(record.value) for record in topics.published}


def test_every_record_ends_published_skipped_or_dead_lettered_and_is_counted(topics):
    junk = b"\xff\xfe not json"
    page = {"data": [{"id": "p1", "text": "Fire near Denver, Colorado"}, {"id": "p2", "text": "Snow in Chicago"}]}
    topics.feed(
        [
            post("en", created_at="2017-08-27T14:02:11Z"),
            post("es", "Se ha desbordado el río y hay calles inundadas en Valencia"),
            post("nowhere", "I am so tired of this rain"),
            post("empty", ""),
            json.dumps(page).encode(),
            b'{"limit": {"track": 3}}',
        ]
    )
    topics.feed([None], key=b"null value")
    [junk_at] = topics.feed([junk], key=b"k", headers=[("trace", b"\x00\x01")])
    topics.feed([post("9"), b'{"delete": {"status": {"id_str": "9"}}}'], partition=0)
    worker = topics.start_worker()
    topics.settle()

    records = published(topics)
    assert records.keys() == {"en", "es", "p1", "p2", "9"}
    assert [record.value is None for record in topics.published if record.key == b"9"] == [False, True]
    assert (records["en"]["extractor"], records["en"]["location"]["name"]) == ("gazpne2", "Houston")
    assert (records["es"]["extractor"], records["es"]["places"][0]["text"]) == ("crf", "Valencia")
    for record in filter(None, records.values()):
        schema("located-post").validate(record)

    [letter] = [json.loads(record.value) for record in topics.dead_letters]
    schema("dead-letter").validate(letter)
    assert (base64.b64decode(letter["value"]), letter["reason"]) == (junk, "invalid_json")
    assert (letter["topic"], letter["partition"], letter["offset"]) == (
        junk_at.topic,
        junk_at.partition,
        junk_at.offset,
    )

    def ended(**labels):
        return worker.metric("placestream_records_total", **labels)

    assert worker.metric("placestream_consumed_total") == worker.metric("placestream_latency_seconds_count") == 10
    assert (ended(outcome="published", language="en"), ended(outcome="published", language="es")) == (4, 1)
    assert [ended(reason=reason) for reason in ("no_place", "notice", "empty", "invalid_json")] == [2, 1, 1, 1]
    assert (ended(outcome="tombstone"), ended()) == (1, 11)
    assert worker.metric("placestream_places_total", kind="city", resolved="true") >= 4
    assert worker.metric("placestream_post_age_seconds_count") == 1
    for stage in ("read", "route", "classify", "disambiguate", "crf", "resolve", "encode", "publish"):
        assert worker.metric("placestream_stage_seconds_count", stage=stage) > 0
    assert worker.metric("placestream_info", disambiguator="distilled") == 1
    worker.wait_for(lambda: worker.get("/metrics")[1].count("placestream_lag_records{") == 4, "lag is known")
    worker.wait_for(lambda: worker.metric("placestream_lag_records") == 0, "lag is 0")

    assert worker.logged("serving")[0]["url"].startswith("http://127.0.0.1:")
    assert (worker.get("/healthz"), worker.get("/readyz")) == ((200, "ok\n"), (200, "ok\n"))
    assert worker.terminate() == 0
    assert {json.loads(line)["level"] for line in worker.output.splitlines()} <= {"info", "warning"}
    assert "Houston" not in worker.output


def test_compressed_topics_are_read(topics):
    codecs = ("gzip", "snappy", "lz4", "zstd")
    for codec in codecs:
        topics.feed([post(f"{codec}-{number}") for number in range(20)], codec)
    topics.start_worker(compression="zstd")
    topics.settle()
    assert topics.ids() == {f"{codec}-{number}": 1 for codec in codecs for number in range(20)}


def test_aborted_transactions_are_not_published_and_their_offsets_are_passed(broker):
    broker.create_topic("transactions")
    options = {"bootstrap.servers": broker.bootstrap_servers, "transactional.id": "feed", "log_level": 0}
    producer = confluent_kafka.Producer(options)
    producer.init_transactions()
    for post_id in ("first", "aborted", "last", "aborted too"):  # at offsets 0, 2, 4 and 6, each with a marker after
        producer.begin_transaction()
        producer.produce("transactions", post(post_id))
        producer.flush()
        producer.abort_transaction() if "aborted" in post_id else producer.commit_transaction()
    del producer
    front = Front(broker, aborted=(2, 6))
    topics = Topics(front.address, broker.create_topic, input_topic="transactions", partitions=1)
    try:
        topics.start_worker()
        topics.settle()
    finally:
        topics.close()
        front.close()
    assert topics.ids() == {"first": 1, "last": 1}


def test_records_that_expired_unread_are_reported_and_the_rest_go_through(topics, broker):
    topics.feed([post("0")], partition=0)
    topics.commit(partition=0, offset=1)
    topics.feed([post(f"old {number}", "x" * 900_000) for number in range(7)], partition=0)  # past the broker's 5 MiB
    topics.feed([post("new")], partition=0)
    worker = topics.start_worker()
    topics.settle()
    assert topics.ids() == {"new": 1}
    assert worker.logged("offsets_expired")[0]["level"] == "error"


def test_huge_unreadable_record_is_dead_lettered_within_the_size_limit(topics):
    junk = random.Random(1).randbytes(990_000)
    topics.feed([junk, post("after")], partition=0)
    topics.start_worker()
    topics.settle()
    letters = [json.loads(record.value) for record in topics.dead_letters]
    assert max(len(record.value) for record in topics.dead_letters) < 1_000_000
    assert b"".join(base64.b64decode(letter["value"]) for letter in letters) == junk
    assert topics.ids() == {"after": 1}


def test_worker_stops_and_says_why_when_nearly_everything_fails(topics):
    topics.feed([b'{"message": "a feed with other field names"}'] * 5000)
    worker = topics.start_worker()
    assert worker.wait() == 1
    topics.collect()
    assert "most for no_text" in worker.logged("fatal")[0]["message"]
    assert 500 <= 5000 - topics.lag() <= len(topics.dead_letters) < 2500
    assert len(worker.logged("dead_letter")) == 1


def test_changed_files_are_reloaded_in_every_lane_and_bad_ones_are_not(topics, tmp_path):
    places = tmp_path / "places.csv"
    places.write_text("name,lat,lon\nDepot Seven,29.7,-95.3\n")
    worker = topics.start_worker(places=places, publish="all", lanes=2, batch_size=1).ready()

    def latitudes():
        topics.published.clear()
        topics.feed([post(str(number), "We are out of blankets at Depot Seven") for number in range(20)])
        topics.settle()
        return {record["location"]["point"]["lat"] for record in published(topics).values()}

    def save(text):
        (draft := tmp_path / "draft").write_text(text)
        draft.replace(places)

    assert latitudes() == {29.7}
    save("name,lat,lon\nDepot Seven,30.5,-95.3\n")
    worker.wait_for_event("reloaded")
    worker.wait_for(lambda: latitudes() == {30.5}, "both lanes have the new file")
    save("name,lat,lon\nDepot Seven,north,-95.3\n")
    assert "places.csv" in worker.wait_for_event("reload_failed")["message"]
    assert latitudes() == {30.5}
    assert worker.metric("placestream_files_ok") == 0
    save("name,lat,lon\nDepot Seven,31.5,-95.3\n")
    worker.wait_for(lambda: worker.metric("placestream_files_ok") == 1, "the mended file is taken")


def test_idle_worker_and_one_with_no_partitions_stay_live(broker):
    topics = Topics(broker.bootstrap_servers, broker.create_topic, partitions=1)
    try:
        workers = [topics.start_worker("shares", stall_timeout_s=1, session_timeout_s=6, lanes=1) for _ in range(2)]
        workers[0].wait_for(lambda: all(worker.logged("assigned") for worker in workers), "both have joined")
        watch_until = time.monotonic() + 5  # over two surveys and the stall timeout
        while time.monotonic() < watch_until:
            assert [worker.get("/healthz")[0] for worker in workers] == [200, 200]
            time.sleep(0.5)
        workers[0].wait_for(lambda: sum(worker.metric("placestream_partitions") for worker in workers) == 1, "one idle")
    finally:
        topics.close()


def last_words(worker):
    assert worker.wait() == 1
    [line] = [line for line in map(json.loads, worker.output.splitlines()) if line["level"] == "critical"]
    return line["message"]


def test_unreachable_broker_is_one_line(topics, unused_port):
    address = f"127.0.0.1:{unused_port}"
    worker = topics.start_worker(bootstrap_servers=address, connect_timeout_s=1)
    assert last_words(worker) == f"cannot reach Kafka ({address}: connection refused)"
    assert len(worker.output.splitlines()) == 1


@pytest.mark.parametrize(("code", "complaint"), [(UNKNOWN_TOPIC, "does not exist"), (TOPIC_FORBIDDEN, "no rights")])
def test_missing_or_forbidden_topic_is_one_line(topics, broker, code, complaint):
    broker.control("topic_set_error", b"absent", code)
    worker = topics.start_worker(input_topic="absent", connect_timeout_s=1)
    assert complaint in last_words(worker)
    assert "absent" in worker.output
    assert len(worker.output.splitlines()) == 1


def test_forbidden_group_is_named(topics, broker):
    broker.control("push_request_errors", FIND_COORDINATOR, 5, *[GROUP_FORBIDDEN] * 5)
    assert (
        last_words(topics.start_worker()) == f"this login has no rights to the consumer group {topics.settings.group}"
    )


def test_busy_http_port_is_named(topics):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert "--http-port" in last_words(topics.start_worker(http_port=busy.getsockname()[1]))


def test_schema_and_manual_hold_to_the_code():
    reasons = {*UnreadableReason, *Failed}
    assert set(schema("dead-letter").schema["properties"]["reason"]["enum"]) == reasons
    manual = (ROOT / "docs" / "operations.md").read_text()
    names = {family.name for family in Metrics().registry.collect() if family.name.startswith("placestream")}
    assert [name for name in names | reasons if f"`{name}" not in manual] == []
