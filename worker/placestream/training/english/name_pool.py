"""Real and realistic names, of places and of what is mistaken for them, to put into training posts."""

import itertools
import random
import re
import string
from collections import defaultdict
from pathlib import Path

from placestream.gazetteer.entry import MINOR_PROMINENCE
from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.usage import Usage, names_by_usage
from placestream.places import Kind
from placestream.text.fold import fold
from placestream.training.english.name_files import listed_names
from placestream.training.english.words import ABBREVIATIONS, WORDS

SLOT_KINDS = {
    "street": Kind.STREET,
    "stem": Kind.STREET,
    "address": Kind.STREET,
    "highway": Kind.STREET,
    "road_number": Kind.STREET,
    "town": Kind.CITY,
    "namesake": Kind.CITY,
    "state": Kind.STATE,
    "code": Kind.STATE,
    "country": Kind.COUNTRY,
    "nation": Kind.COUNTRY,
    "county": Kind.COUNTY,
    "county_stem": Kind.COUNTY,
    "neighbourhood": Kind.NEIGHBOURHOOD,
    "building": Kind.BUILDING,
    "water": Kind.NATURAL,
    "land": Kind.NATURAL,
    "region": Kind.REGION,
}
OTHER_SLOTS = {
    "person": Usage.PERSON,
    "celebrity": Usage.FULL_NAME,
    "brand": Usage.ORGANISATION,
    "body": Usage.BODY,
    "team": Usage.TEAM,
    "work": Usage.TITLE,
}
_ENGLISH_SPEAKING = {"US", "GB", "CA", "AU", "NZ", "IE", "IN", "PH", "ZA", "PK", "NG", "KE"}
_LISTED_SLOTS = {
    **dict.fromkeys(("stream", "lake", "reservoir", "canal", "bay", "beach"), "water"),
    **dict.fromkeys(("summit", "valley", "island", "ridge", "range"), "land"),
    **dict.fromkeys(("school", "hospital", "place_of_worship", "park", "hotel"), "building"),
    **dict.fromkeys(("populated_place", "postal_locality"), "neighbourhood"),
    **dict.fromkeys(("street", "unknown"), "street"),
}
_PLAIN_NAME = re.compile(r"[^\W\d_]{2,}\.?(?:[ '-][^\W\d_]+){0,4}")
_STREET_WORDS = {word.lower() for word in WORDS["street_word"]}


class NamePool:
    def __init__(self, gazetteer: Gazetteer, data: Path, rng: random.Random) -> None:
        self._rng, self._others = rng, names_by_usage()
        self._names: dict[str, list[str]] = defaultdict(list)
        weights: dict[str, list[float]] = defaultdict(list)
        slots = {Kind.CITY: "town", Kind.STATE: "state", Kind.COUNTRY: "country", Kind.COUNTY: "county_stem"}
        for entry in gazetteer.entries():
            if entry.kind in slots and entry.prominence >= MINOR_PROMINENCE and _PLAIN_NAME.fullmatch(entry.name):
                slot, english = slots[entry.kind], entry.country in _ENGLISH_SPEAKING
                name = entry.name if entry.name.isascii() or rng.random() < 0.2 else fold(entry.name).title()
                self._names[slot].append(re.sub(r" (County|Parish|District|Province)$", "", name))
                # Large places and those in English-speaking countries are posted about more, but not in proportion.
                weights[slot].append(4**entry.prominence * (6 if english and slot != "country" else 1))
        self._weights = {slot: list(itertools.accumulate(values)) for slot, values in weights.items()}
        self._names.update(code=WORDS["code"], nation=WORDS["nation"])
        for name, kind, country in listed_names(data):
            if kind in _LISTED_SLOTS and country in _ENGLISH_SPEAKING and _PLAIN_NAME.fullmatch(name):
                self._add_listed(_LISTED_SLOTS[kind], string.capwords(name), country)

    def _add_listed(self, slot: str, name: str, country: str) -> None:
        stem, _, last = name.rpartition(" ")
        if slot == "street":
            if stem and last.lower() in _STREET_WORDS:
                self._names["stem"].append(stem)
        elif country != "IN" or self._rng.random() < 0.1:
            self._names[slot].append(name)

    def draw(self, slot: str) -> str:
        """A name for a slot of `SLOT_KINDS`, as someone might type it."""
        rng = self._rng
        if slot == "street":
            stem = self._listed("stem") if rng.random() < 0.9 else _ordinal(rng.randint(1, 150))
            lead = f"{rng.choice(WORDS['direction'])} " if rng.random() < 0.15 else ""
            word = rng.choice(WORDS["street_word"][: rng.choice([4, 8, None])])
            return lead + self._shortened(f"{stem} {word}", 0.6)
        if slot == "address":
            number = rng.randint(1, 10 ** rng.randint(2, 4) * 2)
            return f"{number} {self.draw('street' if rng.random() < 0.85 else 'stem')}"
        if slot == "highway":
            return rng.choice(WORDS["road_prefix"]) + self.draw("road_number")
        if slot == "road_number":
            return str(rng.randint(1, rng.choice([99, 99, 700, 2000])))
        if slot == "namesake":
            return self.surname()
        if slot == "region":
            return f"{rng.choice(WORDS['part'])} {self._listed(rng.choice(['state', 'state', 'country', 'town']))}"
        if slot == "county":
            word = rng.choice(WORDS["county_word"][: rng.choice([1, None])])
            return f"{self._listed('county_stem')} {word}"
        if f"{slot}_word" in WORDS and rng.random() < (0.8 if slot == "building" else 0.4):
            stem = self._listed(rng.choice(["stem", "town"]))
            return self._shortened(f"{stem} {rng.choice(WORDS[f'{slot}_word'])}", 0.1)
        return self._shortened(self._listed(slot), 0.1)

    def other(self, usage: Usage) -> str:
        """A name that is no place's."""
        words = self._rng.choice(self._others[usage]).split()
        return " ".join(word if word in ("of", "the", "and", "in") else word.capitalize() for word in words)

    def surname(self) -> str:
        """A surname that is also a place's name, as counties and streets are called after people."""
        return self._listed(self._rng.choice(["stem", "stem", "county_stem"])).split()[-1]

    def _listed(self, slot: str) -> str:
        return self._rng.choices(self._names[slot], cum_weights=self._weights.get(slot))[0]

    def _shortened(self, name: str, chance: float) -> str:
        words = name.split()
        for i, word in enumerate(words):
            if len(words) > 1 and word.lower() in ABBREVIATIONS and self._rng.random() < chance:
                words[i] = self._rng.choice(ABBREVIATIONS[word.lower()]).title()
        return " ".join(words)


def run_together(name: str) -> str:
    return re.sub(r"\W", "", name)


def _ordinal(number: int) -> str:
    return f"{number}{'th' if 10 < number % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"
