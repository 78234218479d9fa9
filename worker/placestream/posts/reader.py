"""Raw records in; posts, deletions and skips out."""

import codecs
import hashlib
import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from placestream.posts import values
from placestream.posts.formats import mapped
from placestream.posts.post import Item, Post, Skip, SkipReason, UnreadableReason, UnreadableRecord
from placestream.posts.unpack import parse_json, unpack
from placestream.settings.posts import PostSettings

__all__ = ["UnreadableRecord", "as_posts", "read_parsed", "read_record", "read_text", "too_large"]

# The deepest real record, a GraphQL retweet of a quote, has about 20 levels. Copying one is recursive.
MAX_ORIGINAL_DEPTH = 200


def read_record(raw: bytes | None, settings: PostSettings, fallback_id: str | None = None) -> list[Item]:
    """What a record holds: at least one item, and one skip at most, for a record with nothing else.

    A post without an id takes `fallback_id`, or else a digest of its content, which is the same on redelivery.
    Raises UnreadableRecord, and nothing else whatever the bytes.
    """
    if raw and len(raw) > settings.max_record_bytes:
        raise too_large(settings)
    if not raw or not (raw := raw.removeprefix(codecs.BOM_UTF8).strip()):
        return [Skip(SkipReason.EMPTY)]
    return read_parsed(parse_json(raw), settings, fallback_id)


def read_parsed(record: Any, settings: PostSettings, fallback_id: str | None = None) -> list[Item]:
    """As `read_record`, for JSON that is already parsed."""
    items: list[Item] = []
    skips: list[Item] = []
    for item, source in unpack(record, settings):
        if isinstance(item, Post):
            place_in_page = f".{len(items)}" if items else ""
            items.append(_finish(item, source, settings, fallback_id and fallback_id + place_in_page))
        elif not isinstance(item, Skip):
            items.append(item)
        elif not skips:
            skips.append(item)
    return items or skips


def read_text(text: str, settings: PostSettings, post_id: str) -> Post:
    return _within_limit(Post(post_id, values.post_text(text)), settings)


def as_posts(items: Iterable[str | bytes | dict[str, Any] | Post], settings: PostSettings) -> Iterator[Post]:
    """The posts among texts, raw records and posts. One without an id takes its position, counted from 0."""
    for position, item in enumerate(items):
        if isinstance(item, Post):
            yield _within_limit(item, settings)
        elif isinstance(item, str):
            yield read_text(item, settings, str(position))
        elif isinstance(item, bytes):
            yield from (post for post in read_record(item, settings, str(position)) if isinstance(post, Post))
        elif isinstance(item, dict):
            yield from (post for post in read_parsed(item, settings, str(position)) if isinstance(post, Post))
        else:
            raise TypeError(f"item {position} is a {type(item).__name__}, not a text, a raw record or a Post")


def too_large(settings: PostSettings) -> UnreadableRecord:
    return UnreadableRecord(
        UnreadableReason.RECORD_TOO_LARGE,
        f"the record is over {settings.max_record_bytes:,} bytes (--max-record-bytes)",
    )


def _finish(post: Post, source: Any, settings: PostSettings, fallback_id: str | None) -> Post:
    _within_limit(post, settings)
    if mapped.names_fields(settings):
        post = mapped.with_named_fields(post, source, settings)
    if not post.id:
        post = replace(post, id=fallback_id or _digest(source))
    if settings.keep_original:
        post = replace(post, original=_strict_json(source, MAX_ORIGINAL_DEPTH))
    return post


def _within_limit(post: Post, settings: PostSettings) -> Post:
    if len(post.text) > settings.max_text_chars:
        raise UnreadableRecord(
            UnreadableReason.TEXT_TOO_LONG,
            f"the text has {len(post.text):,} characters; the limit is {settings.max_text_chars:,} (--max-text-chars)",
        )
    return post


def _digest(source: Any) -> str:
    return hashlib.blake2b(ascii(_strict_json(source, MAX_ORIGINAL_DEPTH)).encode(), digest_size=12).hexdigest()


def _strict_json(value: Any, levels_left: int) -> Any:
    """A copy that any JSON parser takes: no NaN, no infinity, no half of a surrogate pair."""
    if levels_left < 0:
        raise UnreadableRecord(UnreadableReason.TOO_DEEP, f"the post is nested over {MAX_ORIGINAL_DEPTH} levels deep")
    if isinstance(value, dict):
        return {values.valid_unicode(str(key)): _strict_json(inner, levels_left - 1) for key, inner in value.items()}
    if isinstance(value, list):
        return [_strict_json(inner, levels_left - 1) for inner in value]
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    return value if value is None or isinstance(value, int) else values.valid_unicode(str(value))
