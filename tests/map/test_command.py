"""`placestream map` as a process, on a file and on the broker."""

import contextlib
import gzip
import json
import re
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest
from confluent_kafka import Producer
from tests.map.records import KATY, record

from placestream.errors import PlacestreamError
from placestream.map.query import Query
from placestream.map.results import open_results
from placestream.map.view import View
from placestream.stream.broker import EmbeddedBroker


@contextlib.contextmanager
def running(towns, *arguments):
    command = [sys.executable, "-m", "placestream", "map", "--map-port", "0", "--gazetteer", towns, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http\S+", process.stdout.readline())[0]
        finally:
            process.terminate()
    assert process.returncode == 0


def view_once(url, condition):
    deadline = time.monotonic() + 90
    while not condition(view := json.load(urlopen(url + "api/view"))):
        assert time.monotonic() < deadline, view
        time.sleep(0.2)
    return view


def test_topic_is_followed_from_its_backlog_through_an_outage(towns):
    with EmbeddedBroker() as broker:
        broker.create_topic("located-tweets", 3)
        producer = Producer({"bootstrap.servers": broker.bootstrap_servers, "log_level": 0})

        def publish(key, value):
            producer.produce("located-tweets", value, key)
            assert producer.flush(60) == 0

        publish("1", record(1))
        with running(towns, "--bootstrap-servers", broker.bootstrap_servers) as url:
            view_once(url, lambda view: view["held"] == 1)
            broker.control("broker_set_down", 1)
            assert "cannot reach Kafka" in view_once(url, lambda view: view["source"]["trouble"])["source"]["trouble"]
            broker.control("broker_set_up", 1)
            publish("2", record(2, KATY))
            publish("1", None)
            view_once(
                url, lambda view: [post["id"] for post in view["feed"]] == ["2"] and not view["source"]["trouble"]
            )


def test_gzipped_result_is_served_as_a_file(towns, tmp_path):
    path = tmp_path / "located.jsonl.gz"
    path.write_bytes(gzip.compress(b"\xef\xbb\xbf" + record(1, age_s=None) + b"\r\n\r\n" + record(2, KATY)))
    with running(towns, path) as url:
        view = json.load(urlopen(url + "api/view"))
    assert (view["listed"], view["source"]["live"], view["source"]["title"]) == (2, False, "located.jsonl.gz")


def test_bad_lines_and_posts_beyond_the_window_are_named(tmp_path):
    path, said = tmp_path / "cut.jsonl", []
    path.write_bytes(b"\n".join([record(0)[40:], record(1), record(2), record(3), record(4)[:40]]))
    feed = open_results([path], 2, said.append)
    assert (list(feed.window.stories), feed.unreadable) == (["2", "3"], 2)
    assert said[:2] == [f"{path}, line 1: not a JSON object", f"{path}, line 5: not a JSON object"]
    assert "leaves out 1 " in said[2]


@pytest.mark.parametrize("ages_s", [[None] * 20, range(0, 900, 10)], ids=["undated", "steady"])
def test_nothing_rises_against_the_silence_before_a_file(tmp_path, ages_s):
    (tmp_path / "a.jsonl").write_bytes(b"\n".join(record(n, age_s=age_s) for n, age_s in enumerate(ages_s)))
    window = open_results([tmp_path / "a.jsonl"], 1000, print).window
    assert View(window, Query(), None).summary()["rising"]["places"] == []


def test_two_files_may_give_one_id_to_different_posts(tmp_path):
    first, second = tmp_path / "a.jsonl", tmp_path / "b.jsonl"
    first.write_bytes(record(1, text="one in {}") + b"\n" + record(2, text="two in {}"))
    second.write_bytes(record(1, text="another in {}") + b"\n" + record(2, text="two in {}"))
    with second.open("ab") as more:
        more.writelines(b"\n" + record(n + 2, text="RT {}", repost_of=n) for n in (1, 2))
    stories = open_results([first, second], 10, print).window.stories
    assert {key: story.reposts for key, story in stories.items()} == {"1": 0, "2": 1, f"{second}:1": 1}


@pytest.mark.parametrize("content", ['{"id": "1", "text": "a raw post"}\n' * 50, "id,text\n1,a table\n"])
def test_file_that_is_not_a_result_is_refused_with_the_command_that_makes_one(tmp_path, content):
    path = tmp_path / "posts"
    path.write_text(content)
    with pytest.raises(PlacestreamError, match=r"line 1: .*placestream locate"):
        open_results([path], 10, print)
