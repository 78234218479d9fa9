"""The located post: what the geoparser returns and the worker publishes."""

from dataclasses import dataclass
from enum import StrEnum

from placestream.places import Location, Place
from placestream.posts.post import Post


class Extractor(StrEnum):
    """The path that a post takes."""

    GAZPNE2 = "gazpne2"
    CRF = "crf"
    TRANSLATED = "translated"


@dataclass(frozen=True, slots=True)
class LocatedPost:
    post: Post
    lang: str | None
    extractor: Extractor | None
    disambiguator: str | None
    places: tuple[Place, ...]
    location: Location | None
