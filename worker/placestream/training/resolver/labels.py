"""Posts whose places have coordinates."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from placestream.gazetteer.entry import Entry
from placestream.places import Kind, Mention
from placestream.resolve.geometry import Box, distance_km
from placestream.text.tokens import name_key
from placestream.training.corpus import held_out, read_lines

NEAR_KM = 161  # 100 miles, the field's usual bar for a right answer
# Whole events that are never fitted on: about a fifth of the mentions, from four continents.
HELD_OUT_EVENTS = frozenset(
    {
        "hurricane_florence_2018",
        "hurricane_maria_2017",
        "kaikoura_earthquake_2016",
        "pakistan_earthquake_2019",
        "italy_earthquake_aug_2016",
        "ecuador_earthquake_2016",
        "2012_Guatemala_earthquake",
        "2020_Puerto_Rico_earthquakes",
    }
)
# Corpora of everyday posts have no events, so this share of their names is held out.
_HELD_OUT_NAMES = 0.25
_COORDINATES = Path(__file__).with_name("coordinates.tsv")
_EVERYDAY = "everyday"
_EVERYDAY_CORPORA = ("wnut16", "wnut17", "neel2016")
_FINE_KINDS = {
    "street": Kind.STREET,
    "Road/street": Kind.STREET,
    "building": Kind.BUILDING,
    "Human-made Point-of-Interest": Kind.BUILDING,
}
_LEVELS = {"Country": Kind.COUNTRY, "State": Kind.STATE, "Continent": Kind.CONTINENT}


@dataclass(frozen=True, slots=True)
class Truth:
    lat: float
    lon: float
    country: str | None
    level: Kind | None  # only where the label says country, state or continent
    box: Box | None = None

    def is_met_by(self, entry: Entry) -> bool:
        if self.level is entry.kind is Kind.COUNTRY:
            return entry.country == self.country
        if self.box and self.level is entry.kind:
            west, south, east, north = self.box
            if south <= entry.lat <= north and west <= entry.lon <= east:
                return True
        return distance_km(self, entry) <= NEAR_KM

    def lies_in(self, entry: Entry) -> bool:
        """No two sources agree on the point of a sea or a region, so fitting does not hold that against one."""
        same_country = not entry.country or not self.country or entry.country == self.country
        return self is not NOWHERE and same_country and distance_km(self, entry) <= entry.radius_km


NOWHERE = Truth(-90.0, 0.0, None, None)  # the South Pole, which no pin comes near


@dataclass(frozen=True, slots=True)
class GeocodedPost:
    text: str
    lang: str
    event: str
    mentions: tuple[Mention, ...]
    truths: dict[int, Truth]  # by where the mention starts

    def held_out(self, mention: Mention) -> bool:
        if self.event == _EVERYDAY:
            return held_out(name_key(self.text[mention.start : mention.end]), _HELD_OUT_NAMES)
        return self.event in HELD_OUT_EVENTS


def read_geocoded(data: Path) -> dict[str, list[GeocodedPost]]:
    """By corpus."""
    table = _read_coordinates()
    everyday = [data / "en" / "train" / f"{name}.jsonl" for name in _EVERYDAY_CORPORA]
    return {
        "idrisi": list(_posts(data / "en" / "train" / "idrisi_geocoding.jsonl", "en", {})),
        "spanish": list(_posts(data / "es" / "train" / "disasters.jsonl", "es", table)),
        "everyday": [post for path in everyday for post in _posts(path, "en", table)],
    }


def _read_coordinates() -> dict[tuple[str, str], Truth]:
    table, event = {}, ""
    with _COORDINATES.open(encoding="utf-8", newline="") as lines:
        for row in csv.reader((line for line in lines if not line.startswith("#")), delimiter="\t"):
            if len(row) == 1:
                (event,) = row
            elif row[1:] == ["-"]:
                table.update({(event, name): NOWHERE for name in row[0].split("|")})
            elif row:
                names, lat, lon, country, *level = row
                truth = Truth(float(lat), float(lon), country or None, Kind(level[0]) if level else None)
                table.update({(event, name): truth for name in names.split("|")})
    return table


def _posts(path: Path, lang: str, table: dict[tuple[str, str], Truth]) -> Iterator[GeocodedPost]:
    for row in read_lines(path):
        text, event = row["text"], row.get("event") or _EVERYDAY
        mentions, truths = [], {}
        for place in sorted(row["places"], key=lambda place: place["start"]):
            start, end = place["start"] + (text[place["start"]] == "#"), place["end"]
            if place.get("kind") == "maybe":
                continue
            mentions.append(Mention(start, end, _FINE_KINDS.get(place.get("kind"), Kind.OTHER), 1.0))
            if truth := _own_truth(place) or table.get((event, name_key(text[start:end]))):
                truths[start] = truth
        if truths:
            yield GeocodedPost(text, lang, event, tuple(mentions), truths)


def _own_truth(place: dict[str, Any]) -> Truth | None:
    if "bbox" not in place:
        return None
    south, north, west, east = place["bbox"]
    level = _LEVELS.get(place.get("kind", ""))
    return Truth(place["lat"], place["lon"], place.get("country"), level, (west, south, east, north))
