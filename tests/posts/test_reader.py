import json
from datetime import UTC, datetime

import pytest
from tests.posts.samples import POST, RECORDS, TOOT, V1

from placestream.places import Point
from placestream.posts.post import Post, Skip, SkipReason, UnreadableRecord
from placestream.posts.reader import as_posts, read_record
from placestream.settings.posts import PostSettings


def read(record, **settings):
    return read_record(record if isinstance(record, bytes) else json.dumps(record).encode(), PostSettings(**settings))


def refusal(record, **settings):
    with pytest.raises(UnreadableRecord) as raised:
        read(record, **settings)
    return raised.value


@pytest.mark.parametrize(("record", "expected"), RECORDS.values(), ids=RECORDS)
def test_each_format_gives_its_posts_deletions_or_skip(record, expected):
    assert read(record) == expected


@pytest.mark.parametrize("raw", [None, b"", b" \r\n", b"null"])
def test_a_null_or_blank_value_is_a_skip(raw):
    assert read_record(raw, PostSettings()) == [Skip(SkipReason.EMPTY)]


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("a &lt;b&gt; &amp; c", "a <b> & c"),
        ("&amp;lt; is decoded once", "&lt; is decoded once"),
        (" &quot;others&#39; stay\r\n", " &quot;others&#39; stay\r\n"),
        ("cut emoji \ud83d in Spring", "cut emoji \ufffd in Spring"),
    ],
)
def test_text_has_three_entities_decoded_and_is_valid_unicode(written, text):
    assert read({"id": 1, "text": written})[0].text == text


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("<p>One<br />two</p><p>Three</p>", "One\ntwo\n\nThree"),
        ('<p><a href="https://m.example/tags/dana">#<span>DANA</span></a> en L&#39;Horta</p>', "#DANA en L'Horta"),
        ("<p>&lt;b&gt; &amp;lt;</p>", "<b> &lt;"),
        ("<ul><li>Spring</li><li>Katy</li></ul>", "Spring\nKaty"),
        ("&#" + "9" * 5000 + ";", "&#" + "9" * 5000 + ";"),
    ],
    ids=range(5),
)
def test_mastodon_html_becomes_plain_text(content, text):
    assert read(TOOT | {"content": content})[0].text == text


@pytest.mark.parametrize("pair", [[0, 0], [30, 95], [float("nan"), 1], [1e999, 1], [10**400, 1], [True, 1], [1], "x"])
def test_a_post_with_impossible_gps_is_kept_without_it(pair):
    assert read({"id": 1, "text": "", "coordinates": {"coordinates": pair}}) == [Post("1", "")]


def test_a_box_across_the_antimeridian_keeps_west_and_east():
    [post] = read({"id": 1, "text": "", "geo": {"name": "Fiji", "geo": {"bbox": [176.9, -20.7, -178.2, -12.5]}}})
    assert post.place_tag.box == (176.9, -20.7, -178.2, -12.5)


@pytest.mark.parametrize(
    ("written", "expected"), [(2**70, str(2**70)), (0, "0"), (901.0, "901"), ({"$numberLong": "901"}, "901")]
)
def test_an_id_becomes_an_exact_string(written, expected):
    assert read({"id": written, "text": ""})[0].id == expected


def test_a_post_without_an_id_gets_one_that_survives_redelivery():
    first, again, other = (read({"text": "Help", "user": user})[0].id for user in ("a", "a", "b"))
    assert first == again != other


def test_posts_of_one_page_get_different_fallback_ids():
    posts = read_record(b'[{"text": "a"}, {"text": "a"}]', PostSettings(), "7")
    assert [post.id for post in posts] == ["7", "7.1"]


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        (b'{"id": 1, "text": "secret', "invalid_json"),
        (b'{"id": 1, "text": "secret \xff"}', "invalid_json"),
        (b'{"id": ' + b"9" * 5000 + b', "text": "secret"}', "invalid_json"),
        ({"id": 1, "message": "secret"}, "no_text"),
        ({"data": {"id": 1, "message": "secret"}}, "no_text"),
        ({"id": 1, "message": "secret", "error": None, "info": "x"}, "no_text"),
        ({"id": 1, "message": "secret", "data": None, "results": []}, "no_text"),
        ({"id": 1, "text": ["secret"]}, "no_text"),
        ("secret", "no_text"),
        ({"id": 9.01e17, "text": "secret"}, "bad_id"),
        ({"id": "secret" * 100, "text": ""}, "bad_id"),
        ({"delete": {"status": {}}}, "bad_id"),
        ({"id": 1, "text": "secret" * 20_000}, "text_too_long"),
        (b"[" * 100_000, "too_deep"),
        (b'{"payload":' * 100 + b"1" + b"}" * 100, "too_deep"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_record_gives_its_reason_without_quoting_the_post(record, reason):
    error = refusal(record)
    assert error.reason == reason
    assert "secret" not in str(error)


def test_limits_admit_what_is_at_them_and_name_their_flag_past_them():
    raw = b'{"id": 1, "text": "abc"}'
    assert read(raw, max_record_bytes=len(raw), max_text_chars=3) == [Post("1", "abc")]
    assert "--max-record-bytes" in str(refusal(raw, max_record_bytes=len(raw) - 1))
    assert "--max-text-chars" in str(refusal(raw, max_text_chars=2))


def test_the_longest_post_that_x_allows_is_read_whole():
    assert read({"id": 1, "text": "🌊" * 25_000})[0].text == "🌊" * 25_000


def test_named_fields_read_another_feed():
    record = {"sms": {"parts": ["Help"], "n": 12}, "text": "no", "at": "01/02/2024", "fix": [30.08, -95.42], "l": "ES"}
    fields = {"text": "sms.parts.0", "id": "sms.n", "time": "at", "lat": "fix.0", "lon": "fix.1", "lang": "l"}
    posts = read(record, time_format="%d/%m/%Y", **{f"{name}_field": path for name, path in fields.items()})
    assert posts == [Post("12", "Help", datetime(2024, 2, 1, tzinfo=UTC), lang_hint="es", gps=Point(30.08, -95.42))]


def test_named_fields_leave_known_formats_readable_and_are_named_when_missing():
    assert read(V1, text_field="message", id_field="key") == [POST]
    assert "message" in str(refusal({"mesage": "Help"}, text_field="message"))


def test_the_original_is_kept_only_when_asked_and_as_strict_json():
    record = {"id": 1, "text": "", "user": {"name": "a\ud83d", "score": float("nan")}}
    assert read(record)[0].original is None
    assert read(record, keep_original=True)[0].original == record | {"user": {"name": "a\ufffd", "score": None}}


def test_the_library_takes_texts_records_and_posts_together():
    items = ["a &amp; b", {"limit": {"track": 1}}, V1, b'{"text": "c"}', Post("x", "&amp;")]
    assert list(as_posts(items, PostSettings())) == [Post("0", "a & b"), POST, Post("3", "c"), Post("x", "&amp;")]


def test_the_library_names_an_item_of_another_type():
    with pytest.raises(TypeError, match=r"item 1 .* float"):
        list(as_posts(["a", float("nan")], PostSettings()))
