import operator
import os
import signal

import pytest

from placestream.lanes.calls import InParent
from placestream.lanes.isolation import Failure, locate_each
from placestream.lanes.pool import LaneDied, Lanes
from placestream.posts.post import Post


def divide(dividend, divisor):
    return dividend // divisor, os.getpid()


def die(_):
    os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize("count", [1, 3])
def test_each_lane_answers_from_a_process_of_its_own(count):
    with Lanes(600, count) as lanes:
        results = [lane.submit(divide, 2).result() for lane in lanes.all]
    assert [quotient for quotient, _ in results] == [300] * count
    assert len({pid for _, pid in results}) == count


def test_a_lane_hands_back_what_must_run_in_the_parent():
    with Lanes(InParent(divide), 2) as lanes:
        with pytest.raises(ZeroDivisionError, match="in divide"):
            lanes.all[0].submit(operator.call, 6, 0).result()
        futures = [lane.submit(operator.call, 6, divisor) for divisor in (2, 3) for lane in lanes.all]
        assert [future.result() for future in futures] == [(quotient, os.getpid()) for quotient in (3, 3, 2, 2)]


def test_exception_reaches_the_caller_and_the_lane_carries_on():
    with Lanes(6, 2) as lanes:
        with pytest.raises(ZeroDivisionError, match="in divide"):
            lanes.all[0].submit(divide, 0).result()
        assert lanes.all[0].submit(divide, 2).result()[0] == 3


def test_dead_lane_fails_its_calls():
    with Lanes(6, 2) as lanes:
        for future in [lanes.all[0].submit(die), lanes.all[0].submit(divide, 1)]:
            with pytest.raises(LaneDied, match="status -9"):
                future.result()


def test_only_the_posts_that_raise_fail(geoparser, monkeypatch):
    def resolve(batch, real=geoparser.stages["resolve"]):
        if bad := [post.text for post in batch.posts if post.id in ("3", "4")]:
            raise KeyError(bad[0])
        real(batch)

    posts = [Post(str(number), f"Flooding in Houston, Texas, day {number}") for number in range(9)]
    expected = geoparser.locate(posts)
    monkeypatch.setitem(geoparser.stages, "resolve", resolve)
    results = locate_each(geoparser, posts)
    assert results[:3] + results[5:] == expected[:3] + expected[5:]
    assert [type(result) for result in results[3:5]] == [Failure, Failure]
    assert results[3].where.startswith("resolve raised KeyError at test_lanes.py:")
    assert "day 3" in results[3].message
