"""Other feeds, whose fields the settings name."""

from dataclasses import replace
from typing import Any

from placestream.posts import values
from placestream.posts.post import Post
from placestream.posts.times import parse_time
from placestream.posts.values import Json
from placestream.settings.posts import PostSettings


def field(record: Json, path: str | None) -> Any:
    """The value under a key, or else at a dotted path in which a number counts into a list from 0."""
    if path is None:
        return None
    if path in record:
        return record[path]
    value: Any = record
    for step in path.split("."):
        if isinstance(value, list) and step.isdecimal():
            value = value[int(step)] if int(step) < len(value) else None
        else:
            value = values.dig(value, step)
    return value


def read_post(record: Json, settings: PostSettings) -> Post:
    """A record that has `text_field`. Fields that the settings leave out are looked for under their plain names."""
    return Post(
        id="" if settings.id_field else values.post_id(record.get("id_str") or record.get("id")),
        text=values.post_text(field(record, settings.text_field)),
        created_at=parse_time(record.get("created_at")),
        repost_of=values.post_id(record.get("repost_of")) or None,
        lang_hint=values.language(record.get("lang")),
        gps=values.gps(record.get("lat"), record.get("lon")),
    )


def names_fields(settings: PostSettings) -> bool:
    return bool(
        settings.id_field
        or settings.time_field
        or settings.time_format
        or settings.lang_field
        or settings.repost_field
        or settings.lat_field
        or settings.lon_field
    )


def with_named_fields(post: Post, record: Json, settings: PostSettings) -> Post:
    """Fields that the settings name, where the record has them, replace what its format gave."""
    return replace(
        post,
        id=values.post_id(field(record, settings.id_field)) or post.id,
        created_at=parse_time(field(record, settings.time_field or "created_at"), settings.time_format)
        or post.created_at,
        repost_of=values.post_id(field(record, settings.repost_field)) or post.repost_of,
        lang_hint=values.language(field(record, settings.lang_field)) or post.lang_hint,
        gps=values.gps(field(record, settings.lat_field or "lat"), field(record, settings.lon_field or "lon"))
        or post.gps,
    )
