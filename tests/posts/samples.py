"""Raw records written for these tests, in the shape that each platform sends, with what each must give."""

import json
from dataclasses import replace
from datetime import UTC, datetime

from placestream.places import Kind, Point
from placestream.posts.post import Deletion, PlaceTag, Post, Skip, SkipReason

CUT, RAW, TEXT = "Roads &amp; bridges shut in…", "Roads &amp; bridges shut in Spring", "Roads & bridges shut in Spring"
ISO, V1_TIME = "2017-08-27T14:02:11.000Z", "Sun Aug 27 14:02:11 +0000 2017"
RING = [[[-95.5, 30.0], [-95.5, 30.1], [-95.3, 30.1], [-95.3, 30.0]]]
TAG = PlaceTag("Spring, TX", "US", Kind.CITY, (-95.5, 30.0, -95.3, 30.1))

BARE = Post("901", TEXT, datetime(2017, 8, 27, 14, 2, 11, tzinfo=UTC), lang_hint="en")
POST = replace(BARE, gps=Point(30.08, -95.42), place_tag=TAG, profile_location="Texas")
REPOST = replace(POST, id="902", repost_of="901", created_at=datetime(2017, 8, 28, tzinfo=UTC))

PLACE = {"full_name": "Spring, TX", "country_code": "US", "place_type": "city"}
V1 = {
    "id": 900,  # as JavaScript rounded it
    "id_str": "901",
    "created_at": V1_TIME,
    "text": CUT,
    "extended_tweet": {"full_text": RAW},
    "lang": "en",
    "coordinates": {"type": "Point", "coordinates": [-95.42, 30.08]},
    "place": PLACE | {"bounding_box": {"type": "Polygon", "coordinates": RING}},
    "user": {"location": "Texas"},
}
V1_RETWEET = {
    "id_str": "902",
    "created_at": "Mon Aug 28 00:00:00 +0000 2017",
    "text": f"RT @county: {CUT}",
    "truncated": False,
    "user": {"location": "Ohio"},
}

V2_PLACE = PLACE | {"id": "p1", "geo": {"type": "Feature", "bbox": [-95.5, 30.0, -95.3, 30.1]}}
V2 = {
    "id": "901",
    "created_at": ISO,
    "author_id": "7",
    "text": CUT,
    "note_tweet": {"text": RAW},
    "lang": "en",
    "geo": {"place_id": "p1", "coordinates": {"type": "Point", "coordinates": [-95.42, 30.08]}},
}
V2_FLAT = V2 | {"author": {"location": "Texas"}, "geo": V2["geo"] | V2_PLACE}
V2_RETWEET = {
    "id": "902",
    "created_at": "2017-08-28T00:00:00.000Z",
    "text": f"RT @county: {CUT}",
    "referenced_tweets": [{"type": "retweeted", "id": "901"}],
}
INCLUDES = {"tweets": [V2], "places": [V2_PLACE], "users": [{"id": "7", "location": "Texas"}]}

GNIP = {
    "id": "tag:search.twitter.com,2005:901",
    "verb": "post",
    "postedTime": ISO,
    "body": CUT,
    "long_object": {"body": RAW},
    "twitter_lang": "en",
    "geo": {"type": "Point", "coordinates": [30.08, -95.42]},
    "location": {
        "displayName": "Spring, TX",
        "country_code": "United States",
        "twitter_country_code": "US",
        "twitter_place_type": "city",
        "geo": {"type": "Polygon", "coordinates": RING},
    },
    "actor": {"location": {"displayName": "Texas"}},
}
GNIP_SHARE = {"id": "tag:search.twitter.com,2005:902", "verb": "share", "postedTime": "2017-08-28T00:00:00Z"}

GRAPHQL = {
    "__typename": "Tweet",
    "rest_id": "901",
    "legacy": {key: V1[key] for key in ("created_at", "lang", "coordinates", "place")} | {"full_text": CUT},
    "note_tweet": {"note_tweet_results": {"result": {"text": TEXT}}},
    "core": {"user_results": {"result": {"location": {"location": "Texas"}}}},
}


def graphql_retweet(result):
    return {"rest_id": "902", "legacy": V1_RETWEET | {"full_text": CUT, "retweeted_status_result": {"result": result}}}


def jetstream(operation, collection, **record):
    commit = {"operation": operation, "collection": f"app.bsky.{collection}", "rkey": "3k", "record": record}
    return {"did": "did:plc:abc", "time_us": 1503842531000000, "kind": "commit", "commit": commit}


AT_URI = "at://did:plc:abc/app.bsky.feed.post/3k"
TOOT = {"id": "901", "created_at": ISO, "language": "en", "account": {}, "content": f"<p>{RAW}</p>", "reblog": None}
BOOST = {"id": "902", "created_at": "2017-08-28T00:00:00Z", "account": {}, "content": "", "reblog": TOOT}
TWITTER4J = {
    "Id": 901,
    "Text": RAW,
    "CreatedAt": 1503842531000,
    "Lang": "en",
    "GeoLocation": {"Latitude": 30.08, "Longitude": -95.42},
    "Place": {"FullName": "Spring, TX", "CountryCode": "US", "PlaceType": "city"},
    "User": {"Location": "Texas"},
}

EMPTY, NOTICE, OTHER = [Skip(SkipReason.EMPTY)], [Skip(SkipReason.NOTICE)], [Skip(SkipReason.NOT_A_POST)]

RECORDS = {
    "plain": ({"id": 901, "text": RAW}, [Post("901", TEXT)]),
    "plain and empty": ({"id": "1", "text": ""}, [Post("1", "")]),
    "plain with all its keys": (
        {"id": "1", "text": "", "created_at": ISO, "lang": "en-US", "repost_of": 5, "lat": "30.08", "lon": -95.42},
        [replace(BARE, id="1", text="", repost_of="5", gps=POST.gps)],
    ),
    "v1.1 stream": (V1, [POST]),
    "v1.1 extended": (V1 | {"extended_tweet": None, "full_text": RAW}, [POST]),
    "v1.1 geo is lat,lon": (V1 | {"coordinates": None, "geo": {"coordinates": [30.08, -95.42]}}, [POST]),
    "v1.1 retweet": (V1_RETWEET | {"retweeted_status": V1}, [REPOST]),
    "v1.1 quote keeps its own text": ({"id": 3, "text": "Look", "quoted_status": V1}, [Post("3", "Look")]),
    "v1.1 search page": ({"statuses": [V1, V1_RETWEET | {"retweeted_status": V1}]}, [POST, REPOST]),
    "v1.1 timeline": ([V1, V1], [POST, POST]),
    "v1.1 empty page": ({"statuses": [], "search_metadata": {}}, EMPTY),
    "v1.1 deletion": ({"delete": {"status": {"id": 900, "id_str": "901"}}}, [Deletion("901")]),
    "v1.1 deleted like": ({"delete": {"favorite": {"tweet_id_str": "901"}}}, OTHER),
    "v1.1 limit": ({"limit": {"track": 5}}, NOTICE),
    "v1.1 event": ({"event": "favorite", "source": {}, "target": {}, "target_object": V1}, OTHER),
    "v1.1 direct message": ({"direct_message": {"id": 1, "text": "private"}}, OTHER),
    "archive": ({"tweet": V1 | {"coordinates": {"coordinates": ["-95.42", "30.08"]}}}, [POST]),
    "v2 stream": ({"data": V2, "includes": INCLUDES}, [POST]),
    "v2 page": ({"data": [V2_RETWEET, V2], "includes": INCLUDES, "errors": [{}]}, [REPOST, POST]),
    "v2 flat": (V2_FLAT, [POST]),
    "v2 flat retweet": (V2_RETWEET | {"referenced_tweets": [V2_FLAT | {"type": "retweeted"}]}, [REPOST]),
    "v2 retweet without its original": (
        {"data": V2_RETWEET},
        [Post("902", "RT @county: Roads & bridges shut in…", REPOST.created_at, "901")],
    ),
    "v2 counts": ({"data": [{"start": ISO, "tweet_count": 3}, {"start": ISO, "tweet_count": 0}]}, OTHER),
    "v2 users": ({"data": [{"id": "7", "name": "County", "username": "county"}]}, OTHER),
    "v2 no results": ({"meta": {"result_count": 0}}, EMPTY),
    "v2 error": ({"errors": [{"title": "operational-disconnect"}]}, NOTICE),
    "v2 compliance stream": ({"data": {"delete": {"tweet": {"id": "901"}}}}, [Deletion("901")]),
    "v2 compliance job": ({"id": "901", "action": "delete", "reason": "protected"}, [Deletion("901")]),
    "gnip": (GNIP, [POST]),
    "gnip share": (GNIP_SHARE | {"body": CUT, "object": GNIP}, [REPOST]),
    "gnip deletion": ({"verb": "delete", "object": {"id": GNIP["id"]}}, [Deletion("901")]),
    "graphql": (GRAPHQL, [POST]),
    "graphql retweet": (graphql_retweet(GRAPHQL), [REPOST]),
    "graphql retweet of a limited tweet": (graphql_retweet({"tweet": GRAPHQL}), [REPOST]),
    "graphql tombstone": ({"__typename": "TweetTombstone"}, OTHER),
    "bluesky": (
        jetstream("create", "feed.post", text=TEXT, createdAt="2017-08-27T09:02:11-05:00", langs=["en-US", "es"]),
        [replace(BARE, id=AT_URI)],
    ),
    "bluesky edit without time or language": (
        jetstream("update", "feed.post", text=TEXT),
        [replace(BARE, id=AT_URI, lang_hint=None, edited=True)],
    ),
    "bluesky deletion": (jetstream("delete", "feed.post"), [Deletion(AT_URI)]),
    "bluesky unfollow": (jetstream("delete", "graph.follow"), OTHER),
    "bluesky identity": ({"did": "did:plc:abc", "kind": "identity", "identity": {}}, OTHER),
    "mastodon": (TOOT, [BARE]),
    "mastodon boost": (BOOST, [replace(BARE, id="902", repost_of="901", created_at=REPOST.created_at)]),
    "mastodon stream": ({"stream": ["public"], "event": "update", "payload": json.dumps(TOOT)}, [BARE]),
    "mastodon deletion": ({"stream": ["public"], "event": "delete", "payload": "901"}, [Deletion("901")]),
    "mastodon notification": ({"stream": ["user"], "event": "notification", "payload": "{}"}, OTHER),
    "connect": ({"schema": {"type": "struct"}, "payload": V1}, [POST]),
    "connect string": ({"schema": {"type": "string"}, "payload": json.dumps(V1)}, [POST]),
    "connect capitals": ({"schema": {}, "payload": TWITTER4J}, [replace(POST, place_tag=replace(TAG, box=None))]),
    "connect deletion": ({"payload": {"StatusId": 901, "UserId": 7}}, [Deletion("901")]),
    "connect null": ({"schema": None, "payload": None}, EMPTY),
}
