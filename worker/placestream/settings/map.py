"""Settings of the live map."""

import re

from pydantic import Field, field_validator

from placestream.settings.kafka import KafkaSettings, split_address
from placestream.settings.resolution import GazetteerSettings

DEFAULT_MAP_PORT = 8077

# The origin goes into the content security policy, so it is held to the characters of a host and a port.
_TILE_ORIGIN = re.compile(r"https?://(\{s\}\.)?[a-z0-9.-]+(:\d+)?(?=/)", re.ASCII | re.IGNORECASE)


class MapSettings(GazetteerSettings):
    map_host: str = "127.0.0.1"
    """The address that the map listens on. It has no login: whoever can reach the address can read the posts."""

    map_port: int = Field(DEFAULT_MAP_PORT, ge=0, le=65535)
    """The map's port; 0 picks a free one. So does the default, when it is taken."""

    map_allowed_hosts: str = ""
    """Host names that the map is reached by, with commas between. localhost and IP addresses need no listing."""

    map_window: int = Field(50_000, ge=1, le=500_000)
    """How many posts the map holds, not counting reposts. The oldest make way."""

    map_tiles: str | None = None
    """A tile server to draw in place of the built-in outlines, as in https://tiles.example.org/{z}/{x}/{y}.png."""

    map_tiles_credit: str = ""
    """The credit that the tile server asks for, as plain text."""

    @field_validator("map_allowed_hosts", mode="before")
    @classmethod
    def _bare_hosts(cls, given: object) -> object:
        """A list is as good as commas, and a scheme or port is passed over."""
        hosts = given.replace(",", " ").split() if isinstance(given, str) else given
        if not isinstance(hosts, list):
            return given
        return ",".join(split_address(str(host)).hostname or "" for host in hosts)

    @field_validator("map_tiles")
    @classmethod
    def _check_tiles(cls, url: str | None) -> str | None:
        if url is not None:
            fields = set(re.findall(r"\{(.*?)\}", url.replace("{-y}", "{y}"))) - {"s", "r"}
            if not _TILE_ORIGIN.match(url) or fields != {"z", "x", "y"}:
                raise ValueError("give an http or https address with {z}, {x} and {y} in it")
        return url

    @property
    def tile_origin(self) -> str | None:
        found = _TILE_ORIGIN.match(self.map_tiles or "")
        return found[0].replace("{s}", "*") if found else None


class MapCommandSettings(KafkaSettings, MapSettings):
    """The settings of `placestream map`."""
