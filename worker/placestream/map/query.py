"""What the page asks for, and the posts that answer to it. The map, the feed and the downloads all select here."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from pydantic import BaseModel, BeforeValidator, Field, FiniteFloat

from placestream.map.story import Story, fold_words


class Box(NamedTuple):
    """`west` may lie below -180 and `east` above 180, when the map is panned across the date line."""

    west: FiniteFloat
    south: FiniteFloat
    east: FiniteFloat
    north: FiniteFloat

    def unwrap(self, lon: float) -> float:
        """The copy of the longitude that is nearest the middle of the box."""
        edge = (self.west + self.east) / 2 - 180
        return edge + (lon - edge) % 360

    def holds(self, lat: float, lon: float) -> bool:
        return self.south <= lat <= self.north and (lon - self.west) % 360 <= self.east - self.west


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

    def matching(self, stories: Iterable[Story]) -> list[Story]:
        """Those that pass the filters other than time, wherever they are."""
        found = list(stories)
        if self.lang:
            found = [story for story in found if story.lang == self.lang]
        if self.kind:
            kinds = set(self.kind.split(","))
            found = [story for story in found if story.spot and story.spot.kind in kinds]
        if self.confidence:
            found = [story for story in found if story.confidence >= self.confidence]
        for word in set(fold_words(self.text).split()):
            found = [story for story in found if word in story.searchable]
        return found

    def recent(self, stories: list[Story], clock: float) -> list[Story]:
        since = clock - self.minutes * 60
        return [story for story in stories if story.time >= since] if self.minutes else stories
