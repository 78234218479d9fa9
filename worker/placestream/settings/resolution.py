"""Settings of resolution: the gazetteer, and what the user knows about the ground."""

from pathlib import Path
from typing import Literal, Self

from pydantic import FilePath, field_validator, model_validator

from placestream.settings.base import Settings


class GazetteerSettings(Settings):
    gazetteer: Path | None = None
    """A folder written by `placestream gazetteer build`, to use in place of the default gazetteer."""


class ResolutionSettings(GazetteerSettings):
    area: str | None = None
    """The area of interest: a box (west,south,east,north), country or region codes (MX,US-TX) or a GeoJSON file."""

    area_mode: Literal["prefer", "only"] = "prefer"
    """prefer favours namesakes inside the area. With only, `run` and `locate` also drop posts not located in it."""

    places: FilePath | None = None
    """A CSV or GeoJSON file of your own places and their aliases. They are found whatever the models say."""

    block_list: FilePath | None = None
    """A text file of names never to pin, one a line."""

    explain: bool = False
    """List each mention's candidates with the evidence for them."""

    @field_validator("area", mode="before")
    @classmethod
    def _area_as_text(cls, given: object) -> object:
        """A TOML file or a program may give a list of numbers or codes, or a path."""
        if isinstance(given, list | tuple):
            return ",".join(map(str, given))
        return str(given.absolute()) if isinstance(given, Path) else given

    @model_validator(mode="after")
    def _only_needs_an_area(self) -> Self:
        if self.area_mode == "only" and not self.area:
            raise ValueError("--area-mode only needs an --area")
        return self
