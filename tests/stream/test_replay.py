import json
import random

from aiokafka import AIOKafkaConsumer, ConsumerRecord
from click.testing import CliRunner

from placestream.cli.main import main
from placestream.stream.connection import consumer_options
from placestream.stream.dead_letters import REPLAYED, dead_letter
from placestream.stream.results import Reject

LIMIT = 20_000


def replay(topics, *flags):
    return CliRunner().invoke(main, ["replay", *topics.flags(), *flags], catch_exceptions=False)


def parts_of(topics, offset, value, key=None, headers=(), message=""):
    record = ConsumerRecord(topics.settings.input_topic, 0, offset, 0, 0, key, value, None, 0, len(value), headers)
    return dead_letter(record, Reject(0, "invalid_json", "not JSON", message), "", LIMIT)


def bury(topics, values):
    topics.feed(values, topic=topics.settings.dead_letter_topic, partition=0)


def input_records(topics):
    async def read():
        async with AIOKafkaConsumer(**consumer_options(topics.settings)) as consumer:
            consumer.assign(topics.inputs)
            count = sum((await consumer.end_offsets(topics.inputs)).values())
            return [await consumer.getone() for _ in range(count)]

    return topics.run(read())


def inputs(topics):
    return {(record.key, record.value, tuple(record.headers)) for record in input_records(topics)}


def test_posts_that_failed_are_published_after_the_mend_and_a_replay(topics):
    topics.feed([json.dumps({"id": str(n), "said": "Flooding in Houston, Texas"}).encode() for n in range(5)])
    worker = topics.start_worker()
    topics.settle()
    assert (worker.terminate(), len(topics.dead_letters)) == (0, 5)

    assert replay(topics, "--dry-run").output.endswith("Would send back 5 dead letters: 5 no_text.\n")
    assert topics.lag() == 0
    assert replay(topics).output == "Sent back 5 dead letters: 5 no_text.\n"
    assert replay(topics).output == "Sent back 0 dead letters.\n"
    assert replay(topics, "--dry-run", "--from-start").output.count("no_text: ") == 5
    topics.start_worker(text_field="said", group=topics.settings.group)
    topics.settle()
    assert topics.ids() == {str(n): 1 for n in range(5)}


def test_replayed_junk_does_not_stop_a_worker(topics):
    bury(topics, [parts_of(topics, offset, b"junk")[0].value for offset in range(40)])
    assert replay(topics).exit_code == 0
    worker = topics.start_worker(failure_window=10)
    topics.settle()
    assert (worker.terminate(), len(topics.dead_letters)) == (0, 80)


def test_bytes_key_and_headers_come_back_as_they_were(topics):
    large = random.Random(2).randbytes(3 * LIMIT)
    headers = (("trace", b"\x00\xff"), ("empty", None))
    parts = parts_of(topics, 1, b"\xff\x00", b"\xfe", headers) + parts_of(topics, 2, large)
    assert len(parts) == 7
    bury(topics, [part.value for part in parts])
    assert replay(topics).exit_code == 0
    assert inputs(topics) == {(b"\xfe", b"\xff\x00", (*headers, REPLAYED)), (None, large, (REPLAYED,))}


def test_letter_cut_short_by_a_crash_waits_for_its_rewriting(topics):
    large = random.Random(3).randbytes(LIMIT + 1)
    parts = [part.value for part in parts_of(topics, 1, large)]
    bury(topics, parts[:2])
    assert replay(topics).output == "Sent back 0 dead letters.\n"
    bury(topics, parts[:1] + parts)
    assert replay(topics).output == "Sent back 1 dead letter: 1 invalid_json.\n"
    assert inputs(topics) == {(None, large, (REPLAYED,))}


def test_a_letter_that_was_never_finished_does_not_hold_the_place_back(topics):
    orphan = parts_of(topics, 1, bytes(LIMIT))[0].value
    topics.feed([orphan], topic=topics.settings.dead_letter_topic, partition=0, timestamp_ms=1)
    bury(topics, [parts_of(topics, 2, b"small")[0].value])
    assert [replay(topics).output[:11] for _ in range(2)] == ["Sent back 1", "Sent back 0"]


def test_versions_of_a_post_come_back_in_their_order(topics):
    versions = [json.dumps({"id": "7", "said": f"Flooding in Houston, day {n}"}).encode() for n in range(8)]
    topics.feed(versions, key=b"7")
    worker = topics.start_worker()
    topics.settle()
    worker.terminate()
    assert replay(topics).exit_code == 0
    assert [record.value for record in input_records(topics)] == 2 * versions


def test_foreign_records_are_named_and_the_rest_go_back(topics):
    [good] = parts_of(topics, 1, b"good")
    later = json.dumps(json.loads(good.value) | {"schema_version": 2}).encode()
    bury(topics, [b"[]", b"\xff", later, good.value])
    result = replay(topics)
    assert result.exit_code == 1
    assert result.output.count("was passed over") == 3
    assert "upgrade placestream" in result.output
    assert inputs(topics) == {(None, b"good", (REPLAYED,))}


def test_no_part_outgrows_the_limit_whatever_the_key_headers_or_message(topics):
    for key in (b"k" * 1500, b"k" * LIMIT):
        parts = parts_of(topics, 1, bytes(5 * LIMIT), key, (("h", b"v"),), message="\0\ud800" * 5000)
        assert max(len(part.key) + len(part.value) for part in parts) < LIMIT
