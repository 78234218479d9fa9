"""The settings of `placestream demo`, which brings its own broker."""

from placestream.settings.geoparser import GeoparserSettings
from placestream.settings.map import MapSettings


class DemoSettings(GeoparserSettings, MapSettings):
    pass
