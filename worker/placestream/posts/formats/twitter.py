"""Tweets of the v1.1 and v2 APIs, their notices, and plain {"id", "text"}, which is a tweet with nothing else."""

from dataclasses import replace
from typing import Any

from placestream.places import Point
from placestream.posts import values
from placestream.posts.post import Deletion, Item, PlaceTag, Post, Skip, SkipReason
from placestream.posts.times import parse_time
from placestream.posts.values import Json, dig

TEXT_KEYS = frozenset({"text", "full_text", "extended_tweet", "note_tweet", "retweeted_status"})

# Keys of the messages that the streaming APIs (v1.1, v2 and Gnip) send between tweets.
_NOTICE_KEYS = frozenset(
    {"limit", "warning", "disconnect", "control", "errors", "error", "info", "warn"}
    | {"scrub_geo", "status_withheld", "user_withheld", "withheld", "drop", "undrop", "tweet_edit"}
    | {"user_delete", "user_undelete", "user_protect", "user_unprotect", "user_suspend", "user_unsuspend"}
)
# Keys that together mark an event, a profile, a space or a count. One alone could be another feed's post.
_OTHER_KEYS = (
    {"event", "source", "target"},
    {"screen_name", "followers_count", "statuses_count"},
    {"id", "state", "host_ids"},
    {"start", "tweet_count"},
)
_OTHER_MESSAGES = frozenset({"friends", "friends_str", "direct_message"})


class Includes:
    """The tweets, places and users that a v2 response lists beside its data, by id."""

    def __init__(self, includes: Any = None) -> None:
        self._by_id = {
            (section, item["id"]): item
            for section in ("tweets", "places", "users")
            for item in values.objects(dig(includes, section))
            if isinstance(item.get("id"), str)
        }

    def get(self, section: str, key: Any) -> Json | None:
        return self._by_id.get((section, key)) if isinstance(key, str) else None


_NO_INCLUDES = Includes()


def read_tweet(tweet: Json, includes: Includes = _NO_INCLUDES) -> Post:
    original = tweet.get("retweeted_status")
    original_id = dig(original, "id_str") or dig(original, "id") or tweet.get("repost_of")
    for reference in values.objects(tweet.get("referenced_tweets")):
        if reference.get("type") == "retweeted":
            original_id = reference.get("id")
            original = includes.get("tweets", original_id) or reference
    # A retweet's own text is cut short and its geotag empty, so all but its id and time come from the original.
    source = original if isinstance(original, dict) and not TEXT_KEYS.isdisjoint(original) else tweet
    author = source.get("user") or source.get("author") or includes.get("users", source.get("author_id"))
    return Post(
        id=values.post_id(tweet.get("id_str") or tweet.get("id")),
        text=values.post_text(
            dig(source, "note_tweet", "text"),
            dig(source, "extended_tweet", "full_text"),
            source.get("full_text"),
            source.get("text"),
        ),
        created_at=parse_time(tweet.get("created_at") or tweet.get("timestamp_ms")),
        repost_of=values.post_id(original_id) or None,
        lang_hint=values.language(source.get("lang") or tweet.get("lang")),
        gps=_gps(source),
        place_tag=_place_tag(source, includes),
        profile_location=values.label(dig(author, "location")),
    )


def read_graphql(result: Json) -> Post:
    """A tweet as X's own apps receive it: a v1.1 tweet under `legacy`, with the long text and author beside it."""
    tweet = _from_graphql(result)
    shared = dig(result, "legacy", "retweeted_status_result", "result")
    shared = dig(shared, "tweet") or shared
    post = read_tweet(tweet | {"retweeted_status": _from_graphql(shared)} if dig(shared, "legacy") else tweet)
    return post if post.repost_of else replace(post, repost_of=values.post_id(dig(shared, "rest_id")) or None)


def read_other(record: Json) -> Item | None:
    """What a record without text stands for, or None if it is not one of Twitter's."""
    if isinstance(notice := record.get("delete"), dict):
        if (tweet := notice.get("status", notice.get("tweet"))) is None:
            return Skip(SkipReason.NOT_A_POST)  # a like or a direct message was deleted
        return Deletion(values.required_id(dig(tweet, "id_str") or dig(tweet, "id")))
    if "action" in record and "id" in record and "reason" in record:  # the result of a compliance job
        return Deletion(values.required_id(record["id"])) if record["action"] == "delete" else Skip(SkipReason.NOTICE)
    # A skip is gone for good, so what only resembles a notice is left to be refused, and kept, as unreadable.
    sections = {key for key, value in record.items() if value and isinstance(value, dict | list)}
    if "connection_issue" in record or ("id" not in record and sections & _NOTICE_KEYS):
        return Skip(SkipReason.NOTICE)
    if (record and record.keys() <= _OTHER_MESSAGES) or any(keys <= record.keys() for keys in _OTHER_KEYS):
        return Skip(SkipReason.NOT_A_POST)
    return Skip(SkipReason.EMPTY) if dig(record, "meta", "result_count") == 0 else None


def _from_graphql(result: Json) -> Json:
    legacy, user = result["legacy"], dig(result, "core", "user_results", "result")
    return (legacy if isinstance(legacy, dict) else {}) | {
        "id": result.get("rest_id"),
        "note_tweet": dig(result, "note_tweet", "note_tweet_results", "result"),
        "user": dig(user, "location") or dig(user, "legacy"),
    }


def _gps(tweet: Json) -> Point | None:
    geo = dig(tweet, "geo", "coordinates")
    return (
        values.gps_lon_lat(dig(tweet, "coordinates", "coordinates"))
        or values.gps_lon_lat(dig(geo, "coordinates"))  # v2
        or values.gps_lat_lon(geo)  # v1.1's older field
        or (values.gps(tweet["lat"], tweet.get("lon")) if "lat" in tweet else None)
    )


def _place_tag(tweet: Json, includes: Includes) -> PlaceTag | None:
    # twarc's flattened form merges the place into `geo`.
    place = tweet.get("place") or includes.get("places", dig(tweet, "geo", "place_id")) or tweet.get("geo")
    if not isinstance(place, dict):
        return None
    return values.place_tag(
        place.get("full_name") or place.get("name"),
        place.get("country_code"),
        place.get("place_type"),
        dig(place, "bounding_box", "coordinates") or dig(place, "geo", "bbox"),
    )
