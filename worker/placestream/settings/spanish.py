"""Settings of the CRF path: Spanish, and English when it is sent that way."""

from placestream.settings.base import Settings


class SpanishSettings(Settings):
    demonym_mentions: bool = False
    """On the CRF path, report words such as "argentinos" as places. Otherwise they only help to resolve other names."""
