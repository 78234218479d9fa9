"""Gnip's Activity Streams form of a tweet."""

from typing import Any

from placestream.posts import values
from placestream.posts.post import Deletion, Item, Post, Skip, SkipReason
from placestream.posts.times import parse_time
from placestream.posts.values import Json, dig


def is_activity(record: Json) -> bool:
    return "verb" in record or "postedTime" in record


def read_activity(activity: Json) -> Item:
    verb, target = activity.get("verb", "post"), activity.get("object")
    if verb == "delete":
        return Deletion(values.required_id(_bare_id(dig(target, "id"))))
    if verb not in ("post", "share"):
        return Skip(SkipReason.NOT_A_POST)
    shared = target if verb == "share" else None
    source = shared if isinstance(shared, dict) and "body" in shared else activity
    place = source.get("location")
    return Post(
        id=_bare_id(activity.get("id")),
        text=values.post_text(dig(source, "long_object", "body"), source.get("body")),
        created_at=parse_time(activity.get("postedTime")),
        repost_of=_bare_id(dig(shared, "id")) or None,
        lang_hint=values.language(source.get("twitter_lang")),
        gps=values.gps_lat_lon(dig(source, "geo", "coordinates")),
        place_tag=values.place_tag(
            dig(place, "displayName"),
            dig(place, "twitter_country_code"),
            dig(place, "twitter_place_type"),
            dig(place, "geo", "coordinates"),
        ),
        profile_location=values.label(dig(source, "actor", "location", "displayName")),
    )


def _bare_id(value: Any) -> str:
    """The 123 of tag:search.twitter.com,2005:123."""
    return values.post_id(value).rpartition(":")[2]
