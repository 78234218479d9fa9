import gzip
import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from tests.posts.test_reader_properties import seeded

from placestream.files.entries import Problem, UnreadableFile
from placestream.files.posts import read_entries
from placestream.files.rows import post_columns
from placestream.files.source import open_source
from placestream.places import Point
from placestream.posts.post import Post, UnreadableRecord
from placestream.posts.reader import read_record
from placestream.settings.locate import LocateSettings

TEXTS = ["[URGENTE] Cañada, cortada", "{sic} Katy"]
RECORDS = [{"id": "1", "text": TEXTS[0]}, {"id": "2", "text": TEXTS[1]}]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
TABLE = f'id,text\n1,"{TEXTS[0]}"\n2,{TEXTS[1]}\n'
DEFAULTS = LocateSettings()


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("posts")

    def each(content, name, settings):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        with open_source(folder / name, settings.encoding) as source:
            for entry in read_entries(source, settings):
                try:
                    is_raw = isinstance(entry.content, bytes)
                    yield from read_record(entry.content, settings, entry.fallback_id) if is_raw else [entry.content]
                except UnreadableRecord as error:
                    yield Problem(entry.say(str(error)))

    return lambda content, name="posts", **options: list(
        each(content, name, LocateSettings(**options) if options else DEFAULTS)
    )


FILES = {
    "lines": LINES,
    "lines with a mark, CRLF and gaps": "\ufeff\r\n" + LINES.replace("\n", "\r\n\r\n"),
    "array": json.dumps(RECORDS),
    "indented array": json.dumps(RECORDS, indent=2),
    "array of texts": json.dumps(TEXTS),
    "indented page": json.dumps({"data": RECORDS}, indent=2),
    "indented records": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "records wrapped by hand": LINES.replace(', "text"', ',\n "text"'),
    "text": "\n".join(TEXTS),
    "table": TABLE,
    "X archive": f"window.YTD.tweets.part0 = {json.dumps([{'tweet': record} for record in RECORDS], indent=2)}",
    "tables joined, each with a mark": f'\ufeffid,text\n1,"{TEXTS[0]}"\n\ufeffid,text\n2,{TEXTS[1]}\n',
    "table under a title": f"Export\n\nTweet ID\tTexto\n1\t{TEXTS[0]}\n2\t{TEXTS[1]}\n",
}


@pytest.mark.parametrize("zipped", [False, True])
@pytest.mark.parametrize("content", FILES.values(), ids=FILES)
def test_every_form_is_told_by_its_content_and_gives_the_same_posts(read, content, zipped):
    assert read(gzip.compress(content.encode()) if zipped else content) == [Post("1", TEXTS[0]), Post("2", TEXTS[1])]


@pytest.mark.parametrize("first", ['{"id": "0", "text": "cut', '{"id": "0",', "curl: retrying", "\0\1", "[1, 2]", "[]"])
def test_a_bad_first_line_does_not_change_how_the_rest_is_read(read, first):
    bad, *good = read(f"{first}\n{LINES}")
    assert not isinstance(bad, Post)
    assert good[-2:] == read(LINES)


@pytest.mark.parametrize("first", ["Send help, text", "Text me", "[1] Spring", '["Go"] he said'])
def test_a_post_that_looks_a_little_like_a_header_or_json_is_a_post(read, first):
    assert [post.text for post in read(f"{first}\nKaty\n")] == [first, "Katy"]


def test_records_that_are_not_quite_json_are_not_taken_for_text(read):
    assert "not valid JSON" in read(repr(RECORDS[0]))[0].cause


def test_a_stray_null_does_not_make_a_file_binary(read):
    assert read("Flooding in Spring and Katy\0\n") == [Post("1", "Flooding in Spring and Katy\0")]


def test_the_format_can_be_named(read):
    assert [post.text for post in read(TABLE, input_format="text")] == TABLE.splitlines()


def test_a_line_over_the_limit_is_refused_and_the_next_is_read(read):
    long, *rest = read(json.dumps({"text": "a" * 300_000}) + "\n" + LINES, max_record_bytes=100)
    assert "line 1: the record is over 100 bytes" in long.cause
    assert rest == read(LINES)


def test_a_table_gives_time_language_repost_and_gps(read):
    table = "Tweet ID;User ID;Text;Created at;Language;retweet_id;Latitude;Longitude\n9;7;a b;{};es;{};{};{}\n"
    full = Post("9", "a b", datetime(2017, 8, 27, tzinfo=UTC), "8", "es", Point(30.08, -95.42))
    assert read(table.format("27/08/2017", "8.0", "30,08", "-95,42")) == [full]
    assert read(table.format("NA", "NA", "NA", "NA")) == [Post("9", "a b", lang_hint="es")]


@pytest.mark.parametrize(
    ("headings", "cells", "pattern"),
    [
        ("date,time", "2017-08-27,14:00", None),
        ("date,time", "2017-08-27 00:00:00,14:00:00", None),
        ("date,time", "20170827,2 PM", None),
        ("date,time", "2017-08-27,1899-12-30 14:00:00", None),
        ("time", "2017-08-27T14:00Z", None),
        ("fecha,hora", "27/08/17,14:00", "%d/%m/%y"),
        ("fecha,hora", "27/08/17,14h", "%d/%m/%y %Hh"),
        ("timestamp,time", "1503842400,9:00", None),
        ("Date (UTC-5)", "2017-08-27 09:00", None),
        ("Date,Time (GMT+5:30)", "2017-08-27,19:30", None),
    ],
)
def test_a_time_may_be_split_over_columns_and_its_zone_be_in_a_heading(read, headings, cells, pattern):
    [post] = read(f"text,{headings}\na,{cells}\n", time_format=pattern)
    assert post.created_at == datetime(2017, 8, 27, 14, tzinfo=UTC)


def test_a_column_headed_time_is_not_its_own_time_of_day(read):
    assert read("text,time\na,2017-08-27T19:00-05:00\n")[0].created_at == datetime(2017, 8, 28, tzinfo=UTC)


def test_a_heading_gives_the_hemisphere_and_zero_is_no_repost(read):
    assert read("text,retweet_id,Lat (N),Lon (W)\na,0,30.08,95.42\n") == [Post("2", "a", gps=Point(30.08, -95.42))]


@pytest.mark.parametrize("table", ["Date,Type,Description\n1,Photo,a\n2,Text,b\n3,Link,c\n", ",Date,Type\n0,1,tweet\n"])
def test_a_cell_that_reads_like_a_heading_is_not_the_header(read, table):
    with pytest.raises(UnreadableFile, match=r"no column for text .*Date, Type"):
        read(table, "posts.csv")


def test_a_title_may_have_as_many_cells_as_the_header(read):
    assert read("Made on Jan 2, 2024\nAuthor,Message\nbob,a\n", "posts.csv") == [Post("3", "a")]
    assert read("Floods,Texas\nAuthor,Said\nbob,a\n", "posts.csv", text_field="said") == [Post("3", "a")]


@pytest.mark.parametrize(
    ("heading", "cell", "said"),
    [("id", "9.01E+17", "rounded"), ("date", "01/02/2024", "--time-format"), ("lat,lon", "95,30", "latitude")],
)
def test_an_unclear_detail_is_said_once_and_costs_no_post(read, heading, cell, said):
    problem, *posts = read(f"text,{heading}\na,{cell}\nb,{cell}\n")
    assert said in problem.cause
    assert not problem.lost
    assert posts == [Post("2", "a"), Post("3", "b")]


def test_the_manual_lists_the_headings_that_are_looked_for():
    page = (Path(__file__).parents[2] / "docs/input-output.md").read_text(encoding="utf-8")
    for headings in post_columns(DEFAULTS)[0].values():
        assert f"| {', '.join(headings)} |" in page


def test_a_column_can_be_named_and_the_message_says_so(read):
    table = "n,text (translated),Reporte\n1,no,Katy\n"
    assert read(table, text_field="reporte", id_field="n") == [Post("1", "Katy")]
    with pytest.raises(UnreadableFile, match=r"'n, Reporte'.*--text-field"):
        read("n,Reporte\n1,Katy\n", "posts.csv")


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_another_encoding_is_read_once_named(read, encoding):
    assert read(TABLE.encode(encoding), encoding=encoding) == read(TABLE)


def test_another_encoding_is_never_misread(read):
    bad, good = read(TABLE.encode("cp1252"))
    assert "--encoding" in bad.cause
    assert good.text == TEXTS[1]
    with pytest.raises(UnreadableFile, match="--encoding utf-16"):
        read(TABLE.encode("utf-16"))


@seeded
@given(
    st.sampled_from([content.encode() for content in FILES.values()] + [gzip.compress(LINES.encode(), mtime=0)]),
    st.integers(0, 150),
    st.integers(0, 20),
    st.binary(max_size=3),
)
def test_a_damaged_file_gives_items_or_one_clear_error(read, content, start, length, patch):
    try:
        items = read(content[:start] + patch + content[start + length :])
    except UnreadableFile as error:
        assert "posts" in str(error)
    else:
        assert all(post.id.encode() + post.text.encode() for post in items if isinstance(post, Post))
