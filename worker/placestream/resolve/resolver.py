"""Mentions in, matched places and the post's location out."""

from collections.abc import Sequence

from placestream.gazetteer.entry import Entry
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind, Location, Match, Mention, Place, Point, Source
from placestream.posts.post import Post
from placestream.resolve.geometry import distance_km
from placestream.settings.resolution import ResolutionSettings
from placestream.text.tokens import name_key

_FINE = (Kind.STREET, Kind.BUILDING)


class Resolver:
    def __init__(self, gazetteer: Gazetteer, settings: ResolutionSettings) -> None:
        self._gazetteer = gazetteer

    def resolve(
        self, post: Post, lang: str | None, mentions: Sequence[Mention]
    ) -> tuple[tuple[Place, ...], Location | None]:
        names = [post.text[m.start : m.end] for m in mentions]
        options = [
            () if m.kind in _FINE else self._gazetteer.lookup(name_key(name))
            for m, name in zip(mentions, names, strict=True)
        ]
        chosen = [found[0] if found else None for found in options]
        for i in range(len(mentions) - 1):
            pairs = ((a, b) for a in options[i][:30] for b in options[i + 1][:30] if _inside(a, b))
            if mentions[i + 1].start - mentions[i].end <= 2 and (pair := next(pairs, None)):
                chosen[i], chosen[i + 1] = pair
        places = tuple(
            Place(name, m.start, m.end, e.kind if e else m.kind, m.confidence, _match(e, found) if e else None)
            for name, m, e, found in zip(names, mentions, chosen, options, strict=True)
        )
        return places, _location(post, places)

    def reload(self) -> bool:
        return False

    def admits(self, location: Location | None) -> bool:
        return True


def _inside(a: Entry, b: Entry) -> bool:
    if a.id == b.id or a.country != b.country:
        return False
    return b.kind is Kind.COUNTRY or (b.kind is Kind.STATE and a.admin1_code == b.admin1_code)


def _match(e: Entry, namesakes: Sequence[Entry]) -> Match:
    share = 10**e.prominence / sum(10**other.prominence for other in namesakes)
    return Match(e.name, e.admin1, e.country, e.geonames_id, e.lat, e.lon, e.radius_km, share)


def _location(post: Post, places: Sequence[Place]) -> Location | None:
    if matched := [(p.match, p.kind) for p in places if p.match]:
        m, kind = min(matched, key=lambda pair: pair[0].radius_km)
        return Location(m.name, kind, Point(m.lat, m.lon), m.radius_km, m.confidence, Source.TEXT)
    if post.gps:
        return Location(None, Kind.OTHER, post.gps, 0.1, 1.0, Source.GPS)
    if (tag := post.place_tag) and tag.box:
        west, south, east, north = tag.box
        centre = Point((south + north) / 2, (west + east) / 2)
        return Location(tag.name, tag.kind, centre, distance_km(centre, Point(south, west)), 1.0, Source.PLACE_TAG)
    return None
