"""Real names, from the gazetteer and the name files, for the Spanish templates and for swapping into labelled posts."""

import itertools
import random
import re
from collections import defaultdict
from pathlib import Path

from babel import Locale

from placestream.crf.pack import load_pack, written_words
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind
from placestream.text.tokens import name_key
from placestream.training.corpus import Span
from placestream.training.english.name_files import listed_names

_PLAIN_NAME = re.compile(r"[^\W\d_]{2,}(?:[ '-][^\W\d_]+){0,4}")
_DIVISION_WORDS = re.compile(r"(?i)^(provincia|departamento|estado|región)( del?)? | (department|province|region)$")
_STREET = re.compile(r"(Calle|Avenida|Paseo|Pasaje|Camino|Carretera|Carrer|Avinguda|Rúa|Puente|Ronda|Jirón) (.*)")
_NUMBERS = {
    "digit": (1, 9),
    "day": (1, 30),
    "n": (2, 60),
    "block": (1, 170),
    "house": (100, 2500),
}
# Large places and those where Spanish is spoken are posted about more, though not in proportion to their size.
_WEIGHT_PER_PROMINENCE, _WEIGHT_AT_HOME = 4, 12
_FAMOUS = 5.0


class SpanishNames:
    def __init__(self, gazetteer: Gazetteer, data: Path) -> None:
        self._gazetteer = gazetteer
        home = load_pack("es").home_countries
        self._names: dict[str, list[str]] = defaultdict(list)
        weights: dict[str, list[float]] = defaultdict(list)
        for entry in gazetteer.entries():
            slots = {Kind.CITY: ["city"], Kind.STATE: ["state"]}.get(entry.kind, [])
            if entry.country == "ES" and entry.kind in (Kind.CITY, Kind.COUNTY):
                slots.append("iberian_town" if entry.kind is Kind.CITY else "state")
            if slots and _PLAIN_NAME.fullmatch(name := _DIVISION_WORDS.sub("", entry.name)):
                for slot in slots:
                    self._names[slot].append(name)
                    weight = _WEIGHT_PER_PROMINENCE**entry.prominence
                    weights[slot].append(weight * (_WEIGHT_AT_HOME if entry.country in home else 1))
        self._weights = {slot: list(itertools.accumulate(values)) for slot, values in weights.items()}
        for code, name in Locale("es").territories.items():
            if code.isalpha() and _PLAIN_NAME.fullmatch(name) and gazetteer.lookup(name_key(name)):
                self._names["country"] += [name] * (4 if code in home else 1)
        for name, kind, country in listed_names(data):
            if country in home and _PLAIN_NAME.fullmatch(name) and not name.isupper():
                self._add_listed(name, kind)
        self._names["given"] = [word.title() for word in written_words("es", "given_name")]
        self._names["surname"] = [word.title() for word in written_words("es", "surname")]
        self._names["road_letter"] = [word.upper() for word in written_words("es", "road")]

    def _add_listed(self, name: str, kind: str) -> None:
        if kind == "postal_locality":
            self._names["village"].append(name)
        elif kind == "street" and (street := _STREET.fullmatch(name)):
            self._names["real_street"].append(name)
            if street[2][0].isupper() and street[2].count(" ") < 3:
                self._names["stem"].append(street[2])

    def draw(self, slot: str, rng: random.Random) -> str:
        if slot in _NUMBERS:
            return str(rng.randint(*_NUMBERS[slot]))
        if slot == "magnitude":
            return f"{rng.uniform(3, 8):.1f}"
        return rng.choices(self._names[slot], cum_weights=self._weights.get(slot))[0]

    def is_toponym(self, text: str, span: Span) -> bool:
        """Whether a marked place is one word or in the gazetteer, and follows no word such as "calle" or "río"."""
        name = name_key(text[span.start : span.end])
        before = name_key(text[: span.start]).split()[-2:]
        return not any(map(_is_indicator, before)) and (" " not in name or bool(self._gazetteer.lookup(name)))

    def holds_place(self, name: str) -> bool:
        """Whether a run of capitalised words opens with an indicator, or ends in a famous place's name."""
        first, last = name_key(name.split()[0]), name_key(re.split(r" del? ", name)[-1])
        return _is_indicator(first) or any(entry.prominence >= _FAMOUS for entry in self._gazetteer.lookup(last)[:1])


def _is_indicator(key: str) -> bool:
    return not {"building", "street", "feature"}.isdisjoint(load_pack("es").classes.get(key, ()))
