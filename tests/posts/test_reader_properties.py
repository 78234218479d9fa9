"""Whatever arrives gives posts that can be published, deletions, a skip or an UnreadableRecord."""

import copy
import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tests.posts.samples import RECORDS

from placestream.posts.located import LocatedPost, encode
from placestream.posts.post import Deletion, Post, Skip, UnreadableRecord
from placestream.posts.reader import read_record
from placestream.settings.posts import PostSettings

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200, suppress_health_check=HealthCheck)

SETTINGS = [
    PostSettings(),
    PostSettings(keep_original=True, text_field="data.0.text", id_field="id", time_field="text", lat_field="geo"),
]
SAMPLES = [record for record, _ in RECORDS.values()]
AWKWARD = [None, True, 0, -1.5, float("nan"), float("inf"), 10**400, "", "\ud83d", "{", "9" * 30, [], [[]], [{}], {}]


def paths(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from paths(value[key], (*path, key))


def with_value(record, path, value):
    if not path:
        return value
    changed = copy.copy(record)
    changed[path[0]] = with_value(record[path[0]], path[1:], value)
    return changed


KEYS = sorted({path[-1] for sample in SAMPLES for path in paths(sample) if isinstance(path[-1], str)})
any_json = st.recursive(
    st.sampled_from(AWKWARD) | st.text(st.characters()) | st.floats() | st.integers(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=5),
    max_leaves=10,
)


def refuse(constant):
    raise AssertionError(f"{constant} is not JSON")


def check(raw):
    for post_settings in SETTINGS:
        try:
            items = read_record(raw, post_settings)
        except UnreadableRecord as error:
            assert str(error).encode()
            continue
        assert items
        for item in items:
            assert isinstance(item, Post | Deletion | Skip)
            if not isinstance(item, Skip):
                assert item.id.encode()
            if isinstance(item, Post):
                record = json.loads(encode(LocatedPost(item, None, None, None, (), None)), parse_constant=refuse)
                assert record["text"] == item.text
                assert item.gps is None or (abs(item.gps.lat) <= 90 and abs(item.gps.lon) <= 180)


@seeded
@given(st.binary())
def test_any_bytes(raw):
    check(raw)


@seeded
@given(any_json)
def test_any_json_with_the_platforms_keys(value):
    check(json.dumps(value).encode())


@seeded
@given(st.sampled_from(SAMPLES), st.integers(0, 2000), st.integers(0, 40), st.binary(max_size=4))
def test_a_real_record_with_bytes_cut_or_changed(sample, start, length, patch):
    raw = json.dumps(sample).encode()
    start %= len(raw)
    check(raw[:start] + patch + raw[start + length :])


def test_every_field_of_every_format_with_every_awkward_value():
    for sample in SAMPLES:
        for path in paths(sample):
            for value in AWKWARD:
                check(json.dumps(with_value(sample, path, value)).encode())


def test_every_depth_of_nesting_up_to_and_past_the_limit():
    for depth in (1, 199, 200, 201, 990, 1023, 1024, 1025):
        check(b'{"text": "", "user": ' + b"[" * depth + b"]" * depth + b"}")
