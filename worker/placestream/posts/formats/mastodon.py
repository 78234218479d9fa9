"""Mastodon's statuses, and the events of its streaming API."""

import html
import re

from placestream.posts import values
from placestream.posts.post import Deletion, Item, Post, Skip, SkipReason
from placestream.posts.times import parse_time
from placestream.posts.values import Json, dig

_STATUS_KEYS = frozenset({"account", "reblog", "spoiler_text", "visibility"})
_EVENTS_WITH_A_STATUS = ("update", "status.update")

# Servers sanitise a status's HTML, so "<" always opens a tag. These patterns take linear time on any input, which
# html.parser does not.
_BLOCK_END = re.compile(r"(?:</(?:p|blockquote|pre|ul|ol|h[1-6])>\s*)+", re.IGNORECASE)
_LINE_END = re.compile(r"<br\s?/?>|</li>", re.IGNORECASE)
_TAG = re.compile(r"<[a-zA-Z/][^<>]*>")
_ENTITY = re.compile(r"&#?\w{1,32};")


def is_status(record: Json) -> bool:
    return "content" in record and not _STATUS_KEYS.isdisjoint(record)


def read_status(status: Json) -> Post:
    boosted = status.get("reblog")
    source = boosted if isinstance(boosted, dict) else status
    return Post(
        id=values.post_id(status.get("id")),
        text=_plain_text(values.first_string(source.get("content"))),
        created_at=parse_time(status.get("created_at")),
        repost_of=values.post_id(dig(boosted, "id")) or None,
        lang_hint=values.language(source.get("language")),
        edited=bool(status.get("edited_at")),
    )


def read_event(record: Json) -> Item | None:
    """None unless the record is a streaming event whose payload is something other than a status."""
    event = record.get("event")
    if event == "delete" and not isinstance(record.get("payload"), dict):
        return Deletion(values.required_id(record.get("payload")))
    return Skip(SkipReason.NOT_A_POST) if "stream" in record and event and event not in _EVENTS_WITH_A_STATUS else None


def _plain_text(markup: str) -> str:
    text = _TAG.sub("", _LINE_END.sub("\n", _BLOCK_END.sub("\n\n", markup))).rstrip("\n")
    return values.valid_unicode(_ENTITY.sub(lambda entity: html.unescape(entity[0]), text))
