"""What the page asks for, and the posts that answer to it. The map, the feed and the downloads all select here."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import BaseModel, BeforeValidator, Field, FiniteFloat

from placestream.map.story import fold_words
from placestream.map.table import Column, Selection


class Box(NamedTuple):
    """`west` may lie below -180 and `east` above 180, when the map is panned across the date line."""

    west: FiniteFloat
    south: FiniteFloat
    east: FiniteFloat
    north: FiniteFloat

    def unwrap(self, lon: Any) -> Any:
        """The copy of the longitude, or of each in a column, that is nearest the middle of the box."""
        edge = (self.west + self.east) / 2 - 180
        return edge + (lon - edge) % 360

    def holds(self, lat: Column, lon: Column) -> Column:
        inside: Column = (self.south <= lat) & (lat <= self.north) & ((lon - self.west) % 360 <= self.east - self.west)
        return inside


WORLD = Box(-180, -90, 180, 90)
BoxParameter = Annotated[Box, BeforeValidator(lambda text: text.split(",") if isinstance(text, str) else text)]


class Query(BaseModel):
    minutes: float = Field(0, ge=0, allow_inf_nan=False)  # 0 for all
    lang: str = ""
    kind: str = ""  # kinds of place, with commas between
    confidence: float = Field(0, ge=0, le=1)
    text: str = Field("", max_length=200)

    box: BoxParameter = WORLD
    zoom: float = Field(2, ge=0, le=22)

    # The feed and the downloads can be narrowed to one marker, or turned to the posts that have no pin.
    focus: BoxParameter | None = None
    focus_kind: str = ""  # of an area; empty for pins
    unpinned: bool = False

    limit: int = Field(50, ge=1, le=1000)
    until: int | None = None  # holds the feed still: later arrivals are counted but not listed

    def matching(self, posts: Selection) -> Selection:
        """Those that pass the filters other than time, wherever they are."""
        if self.lang:
            posts = posts.where(posts["lang"] == hash(self.lang))
        if self.kind:
            posts = posts.where(np.isin(posts["kind"], [hash(kind) for kind in self.kind.split(",")]))
        if self.confidence:
            posts = posts.where(posts["confidence"] >= self.confidence)
        for word in set(fold_words(self.text).split()):
            posts = posts.where(np.array([word in story.searchable for story in posts], bool))
        return posts

    def recent(self, posts: Selection, clock: float) -> Selection:
        return posts.where(posts["time"] >= clock - self.minutes * 60) if self.minutes else posts
