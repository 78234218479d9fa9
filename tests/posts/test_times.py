from datetime import UTC, datetime

import pytest

from placestream.posts.times import parse_time

TIME = datetime(2017, 8, 27, 14, 2, 11, tzinfo=UTC)


@pytest.mark.parametrize(
    "written",
    [
        "2017-08-27T14:02:11.000Z",
        "2017-08-27T16:02:11+02:00",
        " 2017-08-27 14:02:11 ",
        "2017-08-27 14:02:11 UTC",
        "2017/08/27 14:02:11",
        "2017-08-27 09:02:11 UTC-05:00",
        "27.08.2017 17:02:11 UTC+3",
        "Sun Aug 27 2017 09:02:11 GMT-0500 (Central Daylight Time)",
        "Sun Aug 27 14:02:11 +0000 2017",
        "Sun, 27 Aug 2017 09:02:11 -0500",
        "27/08/2017 14:02:11",
        "8/27/2017 2:02:11 PM",
        "August 27, 2017 14:02:11",
        1503842531,
        1503842531000,
        "1503842531000000",
        1.503842531e18,
        20170827140211,
        {"$date": 1503842531000},
        datetime(2017, 8, 27, 14, 2, 11),
    ],
)
def test_a_time_with_one_reading_is_read_in_utc(written):
    assert parse_time(written) == TIME


@pytest.mark.parametrize(
    "written",
    ["01/02/2024", "14:02", "August 2017", "2017-08-27 14:02 CST", "17/08/27", "soon", "", 42974.58, True, 10**400, []],
    ids=str,
)
def test_a_time_that_needs_a_guess_is_none(written):
    assert parse_time(written) is None


def test_a_year_first_date_is_never_read_with_day_before_month():
    assert parse_time("2024/01/02") == datetime(2024, 1, 2, tzinfo=UTC)


def test_a_pattern_settles_the_order():
    assert parse_time("01/02/2024", "%d/%m/%Y") == datetime(2024, 2, 1, tzinfo=UTC)


def test_a_pattern_applies_to_a_number_too():
    assert parse_time(2024010208, "%Y%m%d%H") == datetime(2024, 1, 2, 8, tzinfo=UTC)
