"""A language's word lists, from packs/<language>/. With a model, they are all that differs between languages."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from placestream.errors import PlacestreamError
from placestream.places import Kind
from placestream.text.fold import fold
from placestream.text.tokens import name_key

PACKS = Path(__file__).parent / "packs"

_PART = re.compile(r"\{([a-z]+)\}")


class Pattern(NamedTuple):
    name: str
    kind: Kind
    trust: float
    regex: re.Pattern[str]


@dataclass(frozen=True, slots=True, eq=False)
class Pack:
    """Every word in it is folded, but for demonyms' endings and inflections."""

    lang: str
    elision: re.Pattern[str] | None  # finds the apostrophes that part two words: "d'Alzira"
    patterns: tuple[Pattern, ...]
    trigger: re.Pattern[str]  # no pattern can match symbols that this does not
    classes: dict[str, tuple[str, ...]]  # a word's lists, in the order of the files
    home_countries: frozenset[str]
    demonym_endings: tuple[str, ...]
    demonym_inflections: dict[str, str]
    name_endings: frozenset[str]  # what a place's name may add to its demonym's stem
    irregular_demonyms: dict[str, str]  # to the key of the place's name
    not_demonyms: frozenset[str]


def languages() -> list[str]:
    return sorted(folder.name for folder in PACKS.iterdir() if folder.is_dir())


@cache
def load_pack(lang: str) -> Pack:
    if lang not in languages():
        raise PlacestreamError(f"there is no word pack for {lang!r}; there are packs for {', '.join(languages())}")
    indicators, places = _read(lang, "indicators"), _read(lang, "places")
    classes: dict[str, tuple[str, ...]] = {}
    for name, words in _lists(lang).items():
        for word in dict.fromkeys(_folded(words)):
            classes[word] = (*classes.get(word, ()), name)
    demonyms = places["demonyms"]
    return Pack(
        lang=lang,
        elision=re.compile(indicators["elision"]) if "elision" in indicators else None,
        patterns=_patterns(_read(lang, "patterns")),
        trigger=re.compile(_read(lang, "patterns")["trigger"]),
        classes=classes,
        home_countries=frozenset(places["home_countries"].split()),
        demonym_endings=tuple(demonyms["endings"].split()),
        demonym_inflections=demonyms["inflections"],
        name_endings=frozenset({"", *_folded(demonyms["name_endings"])}),
        irregular_demonyms={fold(word): name_key(place) for word, place in demonyms["irregular"].items()},
        not_demonyms=frozenset(_folded(demonyms["ordinary"])),
    )


def written_words(lang: str, name: str) -> list[str]:
    """One of the pack's lists, with its accents."""
    return _lists(lang)[name].split()


def _lists(lang: str) -> dict[str, str]:
    return {**_read(lang, "indicators")["words"], **_read(lang, "context")["words"]}


@cache
def _read(lang: str, name: str) -> dict[str, Any]:
    return tomllib.loads((PACKS / lang / f"{name}.toml").read_text(encoding="utf-8"))


def _patterns(file: dict[str, Any]) -> tuple[Pattern, ...]:
    def expanded(source: str) -> str:
        return _PART.sub(lambda part: f"(?:{expanded(file['parts'][part[1]])})", source)

    return tuple(
        Pattern(row["name"], Kind(row["kind"]), row["trust"], re.compile(expanded(row["match"])))
        for row in file["patterns"]
    )


def _folded(words: str) -> list[str]:
    return [fold(word) for word in words.split()]
