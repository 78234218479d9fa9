"""What a post carries besides names: a GPS fix, a place tag, the profile's location and typed coordinates."""

import re
from dataclasses import replace
from functools import lru_cache

from placestream.gazetteer.entry import Entry
from placestream.places import Kind, Location, Mention, Point, Source
from placestream.posts.post import Post
from placestream.resolve.area import Area, in_area
from placestream.resolve.ballots import BallotMaker
from placestream.resolve.coordinates import TypedPoint
from placestream.resolve.geometry import box_circle, distance_km
from placestream.resolve.links import read_links
from placestream.resolve.ranking import Ranker
from placestream.resolve.relations import QUALIFIERS
from placestream.resolve.surroundings import Hint

_GPS_RADIUS_KM = 0.05  # a phone's fix among buildings
_SMALLEST_TAG_RADIUS_KM = 0.1  # a point of interest is tagged with an empty box
# Two bare numbers with few decimals are coordinates if they fall this near a place that the post names.
_CONFIRMING_KM = 300.0
_TYPED_CONFIDENCE = 0.95  # a dropped minus sign is the usual slip
_CACHED_LABELS = 4096
_LONGEST_LABEL = 100  # characters; no platform allows a longer profile location
_LABEL_PART = re.compile(r"[^\W\d_](?:(?:[\w .'’-])*\w)?")


class Metadata:
    def __init__(self, maker: BallotMaker, ranker: Ranker) -> None:
        self._maker, self._ranker = maker, ranker
        self._labelled = lru_cache(_CACHED_LABELS)(self._read_label)

    def whereabouts(self, post: Post, lang: str | None) -> list[Hint]:
        """Where the post was sent from. A tag adds only its country to a GPS fix."""
        tag = post.place_tag
        if post.gps:
            return [Hint("GPS", post.gps, 0.0, (tag.country,) if tag else ())]
        if not tag:
            return []
        tagged = self.location(post, lang, None)
        point, radius_km = (tagged.point, tagged.radius_km) if tagged else (None, 0.0)
        country = tag.country or (tagged.country if tagged else None)
        return [Hint("place tag", point, radius_km, (country,))]

    def home(self, post: Post, lang: str | None) -> list[Hint]:
        """The profile's location, where it names a place."""
        found = post.profile_location and self._labelled(post.profile_location[:_LONGEST_LABEL], lang, None)
        if not found:
            return []
        entry, _ = found
        return [Hint("profile", Point(entry.lat, entry.lon), entry.radius_km, (entry.country,))]

    def location(self, post: Post, lang: str | None, area: Area | None) -> Location | None:
        """The pin for a post whose text gives none."""
        tag = post.place_tag
        if post.gps:
            inside, country = in_area(area, post.gps), tag.country if tag else None
            return Location(None, Kind.OTHER, post.gps, _GPS_RADIUS_KM, 1.0, Source.GPS, None, country, inside)
        if not tag:
            return None
        # A country's box takes in its far islands, so that the middle may be at sea or on another continent.
        by_name = not tag.box or tag.kind in QUALIFIERS
        found = self._labelled(tag.name[:_LONGEST_LABEL], lang, tag.country) if tag.name and by_name else None
        if found and (not tag.box or found[0].kind is tag.kind):
            entry, confidence = found
            point, inside = Point(entry.lat, entry.lon), in_area(area, entry)
            return Location(
                entry.name,
                entry.kind,
                point,
                entry.radius_km,
                round(confidence, 3),
                Source.PLACE_TAG,
                entry.admin1,
                entry.country,
                inside,
            )
        if tag.box:
            centre, radius_km = box_circle(tag.box)
            radius_km, inside = max(_SMALLEST_TAG_RADIUS_KM, round(radius_km, 2)), in_area(area, centre)
            return Location(tag.name, tag.kind, centre, radius_km, 1.0, Source.PLACE_TAG, None, tag.country, inside)
        return None

    def _read_label(self, label: str, lang: str | None, country: str | None) -> tuple[Entry, float] | None:
        """The first place in words such as "Houston, TX", and the confidence in it."""
        mentions = [Mention(*part.span(), Kind.OTHER, 1.0) for part in _LABEL_PART.finditer(label)]
        ballots = [ballot for ballot in self._maker.ballots(label, lang, mentions) if not ballot.hidden]
        self._ranker.weigh(label, ballots, read_links(label, ballots))
        for ballot in ballots:
            if country:
                ballot.keep_to(country)
            ballot.decide()
        return next(((ballot.entry, ballot.confidence) for ballot in ballots if ballot.entry), None)


def typed_location(typed: TypedPoint, named: Location | None, area: Area | None) -> Location | None:
    """Typed coordinates, unless a named place is more exact or they may be other numbers."""
    point, radius_km, certain = typed
    if named is None:
        confirmed = False
    else:
        reach_km = named.radius_km + _CONFIRMING_KM
        # People write 95.36 for 95.36 W. The place that they name shows which hemispheres they meant.
        mirrored = (Point(lat, lon) for lat in (point.lat, -abs(point.lat)) for lon in (point.lon, -abs(point.lon)))
        meant = next((other for other in mirrored if distance_km(other, named.point) <= reach_km), None)
        confirmed, point = meant is not None, meant or point
        if confirmed and named.radius_km <= radius_km:
            return named
    if not certain and not confirmed:
        return named
    location = Location(None, Kind.OTHER, point, radius_km, _TYPED_CONFIDENCE, Source.TEXT)
    return replace(location, in_area=in_area(area, point))
