"""What a post's language says about places."""

from functools import cache
from typing import Any

from babel.languages import get_territory_language_info

_SECOND_LANGUAGE_USE = 0.3  # most Germans know English, and few post in it


@cache
def speakers(lang: str | None, country: str | None) -> float:
    """The share of a country's people who use a language. A sea or a continent has no language against it."""
    if lang is None or country is None:
        return 1.0
    languages: dict[str, dict[str, Any]] = get_territory_language_info(country)
    shares = [
        info["population_percent"] / 100 * (1 if info["official_status"] else _SECOND_LANGUAGE_USE)
        for code, info in languages.items()
        if code.partition("_")[0] == lang
    ]
    return float(max(shares, default=0.0))
