"""Finding the posts in a parsed record: opening envelopes and pages, and telling the formats apart."""

from collections.abc import Iterator
from typing import Any

import ujson

from placestream.posts import values
from placestream.posts.formats import bluesky, connect, gnip, mapped, mastodon, twitter
from placestream.posts.post import Deletion, Item, Skip, SkipReason, UnreadableReason, UnreadableRecord
from placestream.posts.values import Json
from placestream.settings.posts import PostSettings

# Keys that hold a record or a page of them: v2; Kafka Connect and Mastodon's stream; v1.1 search; premium search;
# X's archive and GraphQL wrappers; an Elasticsearch dump.
_ENVELOPES = ("data", "payload", "statuses", "results", "tweet", "_source")
_USER_OR_LIST_KEYS = frozenset({"username", "owner_id", "member_count", "follower_count"})
# The deepest in use is five: a string, in a Connect envelope, that holds a page, with a list, of tweets.
MAX_ENVELOPES = 16


def parse_json(raw: bytes | str) -> Any:
    try:
        return ujson.loads(raw)
    except ValueError as error:
        if "depth limit" in str(error):
            raise UnreadableRecord(UnreadableReason.TOO_DEEP, "the JSON is nested over 1,024 levels deep") from None
        cause = str(error).partition(";")[0]
        raise UnreadableRecord(UnreadableReason.INVALID_JSON, f"not valid JSON: {cause}") from None


def unpack(value: Any, settings: PostSettings, depth: int = 0) -> Iterator[tuple[Item, Any]]:
    """Each item in a record, with the JSON that it was read from. A post without an id has "" for one."""
    if depth > MAX_ENVELOPES:
        raise UnreadableRecord(UnreadableReason.TOO_DEEP, f"no post within {MAX_ENVELOPES} envelopes")
    if isinstance(value, dict):
        if (item := _read_single(value, settings)) is not None:
            yield item, value
        else:
            yield from _open(value, settings, depth)
    elif value is None or value == []:
        yield Skip(SkipReason.EMPTY), value
    elif isinstance(value, list):
        for member in value:
            yield from unpack(member, settings, depth + 1)
    elif isinstance(value, str) and value.lstrip().startswith(("{", "[")):
        yield from unpack(parse_json(values.valid_unicode(value)), settings, depth + 1)
    else:
        raise UnreadableRecord(UnreadableReason.NO_TEXT, "a post must be a JSON object")


def _read_single(record: Json, settings: PostSettings) -> Item | None:
    if mapped.field(record, settings.text_field) is not None:
        return mapped.read_post(record, settings)
    # These two come before the API's tweets, with which they share keys.
    if values.dig(record, "legacy", "full_text") is not None:
        return twitter.read_graphql(record)
    if mastodon.is_status(record):
        return mastodon.read_status(record)
    if not twitter.TEXT_KEYS.isdisjoint(record):
        return twitter.read_tweet(record)
    if bluesky.is_event(record):
        return bluesky.read_event(record)
    if gnip.is_activity(record):
        return gnip.read_activity(record)
    if "Text" in record:
        return connect.read_status(record)
    if "StatusId" in record:
        return Deletion(values.required_id(record["StatusId"]))
    if record.get("__typename") in ("TweetTombstone", "TweetUnavailable", "User"):
        return Skip(SkipReason.NOT_A_POST)
    return mastodon.read_event(record)


def _open(record: Json, settings: PostSettings, depth: int) -> Iterator[tuple[Item, Any]]:
    # With an id of its own and nothing inside, it is no empty page but a post of some other feed.
    envelope = next((key for key in _ENVELOPES if key in record and (record[key] or "id" not in record)), None)
    if envelope == "data":
        yield from _open_v2(record, settings, depth)
    elif envelope:
        yield from unpack(record[envelope], settings, depth + 1)
    elif (item := twitter.read_other(record)) is not None:
        yield item, record
    elif settings.text_field:
        raise UnreadableRecord(UnreadableReason.NO_TEXT, f"the record has no {settings.text_field} field")
    else:
        raise UnreadableRecord(
            UnreadableReason.NO_TEXT, "the record is in no known format: name the field with its text in --text-field"
        )


def _open_v2(response: Json, settings: PostSettings, depth: int) -> Iterator[tuple[Item, Any]]:
    data, includes = response["data"], twitter.Includes(response.get("includes"))
    for member in data if isinstance(data, list) and data else [data]:
        if not isinstance(member, dict) or mapped.field(member, settings.text_field) is not None:
            yield from unpack(member, settings, depth + 1)
        elif "text" in member:
            yield twitter.read_tweet(member, includes), member
        elif "id" in member and "name" in member and member.keys() & _USER_OR_LIST_KEYS:
            yield Skip(SkipReason.NOT_A_POST), member
        else:
            yield from unpack(member, settings, depth + 1)
