"""Settings of `placestream locate`."""

from typing import Literal

from pydantic import field_validator

from placestream.settings.geoparser import GeoparserSettings
from placestream.settings.lanes import LaneSettings


class LocateSettings(GeoparserSettings, LaneSettings):
    format: Literal["auto", "jsonl", "geojson", "csv"] = "auto"
    """What to write. auto goes by the ending of --output, and is otherwise jsonl."""

    input_format: Literal["auto", "jsonl", "json", "csv", "text"] = "auto"
    """What the files hold: a record a line, a JSON array or document, a table, or a post's text a line."""

    encoding: str = "utf-8"
    """The files' character encoding, such as cp1252 or utf-16."""

    @field_validator("encoding")
    @classmethod
    def _is_known(cls, encoding: str) -> str:
        try:
            "text".encode(encoding)
        except LookupError:
            raise ValueError(f"there is no encoding called {encoding}") from None
        return encoding
