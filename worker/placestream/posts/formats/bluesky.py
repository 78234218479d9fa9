"""Events of Bluesky's Jetstream."""

from placestream.posts import values
from placestream.posts.post import Deletion, Item, Post, Skip, SkipReason
from placestream.posts.times import parse_time
from placestream.posts.values import Json, dig

_POSTS = "app.bsky.feed.post"


def is_event(record: Json) -> bool:
    return "did" in record and ("kind" in record or "commit" in record)


def read_event(event: Json) -> Item:
    commit = event.get("commit")
    # A repost is skipped with the rest: its event names the original but does not carry its text.
    if dig(commit, "collection") != _POSTS:
        return Skip(SkipReason.NOT_A_POST)
    uri = values.post_id(f"at://{values.required_id(event['did'])}/{_POSTS}/{values.required_id(dig(commit, 'rkey'))}")
    if dig(commit, "operation") == "delete":
        return Deletion(uri)
    record = dig(commit, "record")
    langs = dig(record, "langs")
    return Post(
        id=uri,
        text=values.post_text(dig(record, "text")),
        created_at=parse_time(dig(record, "createdAt")) or parse_time(event.get("time_us")),
        lang_hint=values.language(langs[0]) if isinstance(langs, list) and langs else None,
        edited=dig(commit, "operation") == "update",
    )
