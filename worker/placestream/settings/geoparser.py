"""The settings of `Geoparser`, which `run` and `locate` share."""

from pydantic import NonNegativeInt

from placestream.settings.english import EnglishSettings
from placestream.settings.language import LanguageSettings
from placestream.settings.masked_lm import MaskedLmSettings
from placestream.settings.posts import PostSettings
from placestream.settings.resolution import ResolutionSettings
from placestream.settings.spanish import SpanishSettings


class GeoparserSettings(
    ResolutionSettings, SpanishSettings, MaskedLmSettings, EnglishSettings, LanguageSettings, PostSettings
):
    repeat_cache: NonNegativeInt = 10_000
    """How many recent texts keep their model output, so that reposts skip the models. 0 turns the cache off."""
