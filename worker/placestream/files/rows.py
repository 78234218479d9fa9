"""Posts from the rows of a table."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, time

from placestream.errors import PlacestreamError
from placestream.files.entries import Problem, UnreadableFile
from placestream.posts import values
from placestream.posts.post import Post, UnreadableRecord
from placestream.posts.reader import read_text
from placestream.posts.times import parse_time, zone_in
from placestream.settings.posts import PostSettings
from placestream.tables.header import Columns
from placestream.tables.row import Row
from placestream.tables.table import Table

# The headings of common exports, best first. The setting `<field>_field` replaces them.
_HEADINGS = {
    "text": "full_text, text, tweet_text, post_text, raw_content, content, message, body, tweet, post, "
    "texto, mensaje, contenido, tuit",
    "id": "id_str, tweet_id, status_id, post_id, message_id, id",
    "time": "created_at, timestamp, datetime, date, time, created, posted_at, tweet_time, fecha_hora, fecha",
    "clock": "time, hora",  # the time of day, where the date has a column to itself
    "lang": "lang, language, idioma",
    "repost": "repost_of, retweet_id, retweeted_status_id, referenced_tweets.retweeted.id",
    "lat": "lat, latitude, latitud",
    "lon": "lon, lng, long, longitude, longitud",
}
# What a spreadsheet leaves of a long id: 9.01E+17, the same for many posts.
_ROUNDED_ID = re.compile(r"\d(?:[.,]\d+)?e\+\d+", re.IGNORECASE)
# pandas writes whole numbers as 901.0 in a column with gaps.
_WHOLE_FLOAT = re.compile(r"(?<=\d)\.0\Z")
# A spreadsheet may put a date of its own before it.
_TIME_OF_DAY = re.compile(r"(?<!\d)\d\d?(?::\d\d| ?[ap]\.?m).*", re.IGNORECASE)

UNDECODABLE = "not text in the expected encoding: save the file as UTF-8, or name its encoding with --encoding"


def post_columns(settings: PostSettings) -> tuple[Columns, list[str]]:
    """The headings to look for, and the fields that must be there: the text and any that a setting names."""
    named = {field: name for field in _HEADINGS if (name := getattr(settings, f"{field}_field", None))}
    columns = {field: [named[field]] if field in named else usual.split(", ") for field, usual in _HEADINGS.items()}
    return columns, list({"text": ""} | named)


def read_rows(
    lines: Iterable[str], name: str, settings: PostSettings, id_prefix: str
) -> Iterator[tuple[int, Post | Problem]]:
    """Each row's line and post. A kind of detail that cannot be read is reported for the first row that has it."""
    try:
        table = Table(lines, name, *post_columns(settings))
    except PlacestreamError as error:
        raise UnreadableFile(f"{error}. Flags such as --text-field name a table's columns") from None
    reported = set()
    for row in table:
        text = row.cells["text"]
        if row.problem or values.valid_unicode(text) != text:
            yield row.line, Problem(row.problem or UNDECODABLE)
            continue
        try:
            post = _post(row, settings, f"{id_prefix}{row.line}")
        except UnreadableRecord as error:
            yield row.line, Problem(str(error))
            continue
        for field, cause in _unread_details(row, post):
            if field not in reported:
                reported.add(field)
                yield row.line, Problem(cause, lost=False)
        yield row.line, post


def _post(row: Row, settings: PostSettings, fallback_id: str) -> Post:
    cells = zip(map(values.valid_unicode, row.header.headings), map(values.valid_unicode, row.all_cells), strict=False)
    return Post(
        id=_id(row, "id") or fallback_id,
        text=read_text(row.cells["text"], settings, fallback_id).text,
        created_at=_time(row, settings.time_format),
        repost_of=_original(row),
        lang_hint=values.language(row.value("lang")),
        gps=values.gps(row.angle("lat"), row.angle("lon")),
        original=dict(cells) if settings.keep_original else None,
    )


def _time(row: Row, pattern: str | None) -> datetime | None:
    """A date may have the time of day in a column beside it, and a heading may give the zone."""
    zone = zone_in(row.heading("time") + row.heading("clock"))
    date, clock = row.value("time"), _TIME_OF_DAY.search(row.value("clock"))
    if clock and clock[0] not in date and (day := parse_time(date, pattern)) and day.time() == time.min:
        return parse_time(f"{day.date()} {clock[0]}", None, zone)
    alone = parse_time(date, pattern, zone)
    if alone is None and pattern:  # it may be for both
        return parse_time(f"{date} {row.value('clock')}", pattern, zone)
    return alone


def _original(row: Row) -> str | None:
    """Exports from the platforms write 0 for none."""
    original = _id(row, "repost")
    return None if original == "0" and "tweet" in row.heading("repost").lower() else original or None


def _id(row: Row, field: str) -> str:
    cell = row.value(field)
    return "" if _ROUNDED_ID.fullmatch(cell) else values.post_id(_WHOLE_FLOAT.sub("", cell))


def _unread_details(row: Row, post: Post) -> Iterator[tuple[str, str]]:
    if _ROUNDED_ID.fullmatch(row.get("id")):
        yield "id", f"a spreadsheet has rounded the id to {row.get('id')}; such rows take their line number as id"
    if post.created_at is None and row.value("time"):
        shown = " ".join(dict.fromkeys((row.value("time"), row.value("clock")))).strip()
        yield "time", f"the time {shown!r:.64} is unclear; such rows have none unless --time-format says how to read it"
    lat, lon = row.angle("lat"), row.angle("lon")
    if lat and lon and None in (values.degrees(lat, 90), values.degrees(lon, 180)):
        yield "gps", f"{lat!r:.32}, {lon!r:.32} is not a latitude and longitude in degrees; such rows have no GPS"
