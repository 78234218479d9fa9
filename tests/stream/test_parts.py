"""The worker's parts on their own, without a process of their own."""

import asyncio
import contextlib
import json
import logging
from collections import Counter

import pytest
from aiokafka import ConsumerRecord, TopicPartition

from placestream.errors import PlacestreamError
from placestream.geoparser import Geoparser
from placestream.settings.worker import WorkerSettings
from placestream.stream.cluster import check_topics
from placestream.stream.follow import follow
from placestream.stream.guards import BatchLimit, FailureWatch
from placestream.stream.ledger import Ledger
from placestream.stream.logs import JsonLines, Repeats
from placestream.stream.results import Reject, Results
from placestream.stream.station import Station

PARTITION = TopicPartition("in", 0)


def ledger_with(*batches):
    ledger = Ledger()
    ledger.starts_at(PARTITION, 0)
    records = [[ConsumerRecord("in", 0, at, 0, 0, None, b"", None, 0, 0, ()) for at in batch] for batch in batches]
    return ledger, [ledger.open(batch, lanes=2) for batch in records]


def test_finished_batch_waits_for_the_one_before_it():
    ledger, (first, second) = ledger_with([0, 1], [2, 7])
    assert (first.lane, second.lane) == (0, 1)
    second.results = Results()
    ledger.pass_over(PARTITION, 8)
    assert (ledger.ready(), ledger.uncommitted()) == ([], {})
    first.results = Results()
    ledger.ack(ticket for ticket, _ in ledger.ready())
    assert ledger.uncommitted() == {PARTITION: 8}


def test_batch_from_before_a_rebalance_is_not_acked_after_it():
    ledger, tickets = ledger_with([0, 1])
    ledger.disown()
    ledger.starts_at(PARTITION, 0)
    ledger.ack(tickets)
    assert ledger.uncommitted() == {}


def test_after_a_fault_only_earlier_acks_are_committed():
    ledger, (first, second) = ledger_with([0], [1])
    ledger.ack([first])
    ledger.abandon()
    ledger.ack([second])
    ledger.pass_over(PARTITION, 2)
    assert ledger.uncommitted() == {PARTITION: 1}


@pytest.mark.parametrize(
    ("record_s", "record_bytes", "settles_at"), [(0.0004, 5000, 256), (0.25, 5000, 2), (3, 500, 1), (0, 2**20, 4)]
)
def test_batches_shrink_for_slow_or_large_records(record_s, record_bytes, settles_at):
    limit = BatchLimit(256)
    for _ in range(5):
        limit.observe(limit.records, limit.records * record_bytes, limit.records * record_s)
    assert limit.records == settles_at


def results(through, failed):
    return through, [Reject(0, "no_text", "no text field")] * failed


def test_much_junk_is_borne_but_nearly_all_junk_is_not():
    watch = FailureWatch(100)
    for _ in range(50):
        watch.observe(*results(through=2, failed=18))
        watch.observe(*results(through=0, failed=0))
    with pytest.raises(PlacestreamError, match=r"of the last 100 posts .* no_text \(no text field\)"):
        for _ in range(5):
            watch.observe(*results(through=0, failed=20))
    FailureWatch(0).observe(*results(through=0, failed=1000))


POSTS = [
    {"id": "texas", "text": "Flooding in Houston, Texas"},
    {"id": "france", "text": "Flooding in Paris, France"},
    {"id_str": "gps", "text": "so much rain", "coordinates": {"type": "Point", "coordinates": [-95.4, 29.8]}},
    {"id": "nowhere", "text": "so much rain"},
    {"id_str": "repost", "text": "RT", "retweeted_status": {"id_str": "1", "text": "Flooding in Houston, Texas"}},
]


@pytest.mark.parametrize(
    ("chosen", "ids", "reasons"),
    [
        ({}, "texas france repost", {"no_place": 2}),
        ({"publish": "pinned"}, "texas france gps repost", {"no_location": 1}),
        ({"publish": "all", "drop_reposts": True}, "texas france gps nowhere", {"repost": 1}),
        ({"publish": "all", "area": "US-TX", "area_mode": "only"}, "texas gps repost", {"outside_area": 2}),
    ],
)
def test_settings_choose_what_is_published_and_the_rest_is_counted(geoparser, chosen, ids, reasons):
    settings = WorkerSettings(**chosen)
    done = through_station(Geoparser(settings) if settings.area else geoparser, settings, POSTS)
    assert [key.decode() for key, _ in done.messages] == ids.split()
    skipped = Counter(ending.reason for ending in done.endings.elements() if ending.outcome == "skipped")
    assert skipped == reasons


@pytest.mark.parametrize(("publish", "expected"), [("named", []), ("pinned", None)])
def test_an_edit_that_drops_the_place_replaces_the_earlier_record(geoparser, publish, expected):
    edit = {"id": "7", "account": {}, "content": "<p>We are safe now</p>", "edited_at": "2027-01-02T10:00:00Z"}
    [(key, value)] = through_station(geoparser, WorkerSettings(publish=publish), [edit]).messages
    assert (key, value and json.loads(value)["places"]) == (b"7", expected)


def test_located_record_too_large_to_publish_is_a_dead_letter(geoparser):
    posts = [{"id": "long", "text": "Flooding in Houston, Texas. " * 200}, POSTS[0]]
    done = through_station(geoparser, WorkerSettings(max_output_bytes=20_000), posts)
    assert [(reject.position, reject.reason) for reject in done.rejects] == [(0, "output_too_large")]
    assert [key for key, _ in done.messages] == [b"texas"]


def through_station(geoparser, settings, posts):
    station = Station(geoparser, settings)
    station.read(0, [json.dumps(post).encode() for post in posts])
    for stage in geoparser.stages:
        station.run_stage(0, stage)
    return station.finish(0)


def test_follower_shares_its_backlog_among_the_partitions(topics):
    output = topics.settings.output_topic
    topics.feed([b"lone"], topic=output, partition=0)
    topics.feed([b"%d" % n for n in range(10)], topic=output, partition=1)
    topics.feed([None], topic=output, partition=1, key=b"gone")

    async def first(count):
        updates = follow(topics.settings, backlog=count)
        found = {await anext(updates) for _ in range(count)}
        await updates.aclose()
        return found

    assert topics.run(first(4)) == {(None, b"lone"), (None, b"8"), (None, b"9"), (b"gone", None)}


def test_follower_gives_its_backlog_oldest_first(topics):
    for n in range(8):
        topics.feed([b"%d" % n], topic=topics.settings.output_topic, partition=n % 2, timestamp_ms=1000 + n)

    async def backlog():
        async with contextlib.aclosing(follow(topics.settings, backlog=8)) as updates:
            return [int((await anext(updates))[1]) for _ in range(8)]

    assert topics.run(backlog()) == list(range(8))


def test_a_partition_without_a_leader_is_named_to_the_map(topics, broker):
    topic = topics.settings.output_topic
    broker.control("partition_set_leader", topic.encode(), 0, -1)
    with pytest.raises(PlacestreamError, match="has no leader"):
        asyncio.run(check_topics(topics.settings, [topic], led=True))


def test_broker_that_advertises_a_dead_address_is_named(topics, broker, unused_port):
    broker.control("broker_set_host_port", 1, b"127.0.0.1", unused_port)
    with pytest.raises(PlacestreamError, match=rf"advertised.listeners \(127.0.0.1:{unused_port}: connection refused"):
        asyncio.run(check_topics(topics.settings, topics.settings.topics))


def test_repeated_warning_is_held_back_and_counted():
    repeats = Repeats()
    records = [logging.makeLogRecord({"levelno": logging.WARNING, "created": at}) for at in (100, 101, 102, 131)]
    assert [repeats.filter(record) for record in records] == [True, False, False, True]
    assert records[-1].repeats == 2


def test_logged_exception_shows_where_but_not_its_message():
    text = "a post's " + "words"
    try:
        raise KeyError(text)
    except KeyError as error:
        line = JsonLines().format(logging.makeLogRecord({"levelname": "ERROR", "exc_info": (KeyError, error, None)}))
    assert json.loads(line)["exception"] == "KeyError"
    assert "test_parts.py" in line
    assert text not in line
