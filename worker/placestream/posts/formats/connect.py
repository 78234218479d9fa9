"""Tweets from the Kafka Connect source that names its keys after Twitter4J's getters: Text, Id, CreatedAt."""

from placestream.posts import values
from placestream.posts.post import Post
from placestream.posts.times import parse_time
from placestream.posts.values import Json, dig


def read_status(status: Json) -> Post:
    original = status.get("RetweetedStatus")
    source = original if isinstance(original, dict) and "Text" in original else status
    place = source.get("Place")
    return Post(
        id=values.post_id(status.get("Id", status.get("ID"))),
        text=values.post_text(source["Text"]),
        created_at=parse_time(status.get("CreatedAt")),
        repost_of=values.post_id(dig(original, "Id")) or None,
        lang_hint=values.language(source.get("Lang")),
        gps=values.gps(dig(source, "GeoLocation", "Latitude"), dig(source, "GeoLocation", "Longitude")),
        place_tag=values.place_tag(
            dig(place, "FullName") or dig(place, "Name"), dig(place, "CountryCode"), dig(place, "PlaceType"), None
        ),
        profile_location=values.label(dig(source, "User", "Location")),
    )
