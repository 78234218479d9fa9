"""Posts whose places have coordinates."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import batched
from pathlib import Path

from placestream.crf.parser import CrfGeoparser
from placestream.evaluation.compare import compare
from placestream.evaluation.labelled import Label, LabelledPost
from placestream.gazetteer.entry import Entry
from placestream.gazetteer.index import Gazetteer
from placestream.gazpne.extractor import GazPne
from placestream.places import Kind, Mention, Place, Point
from placestream.resolve.ballot import match
from placestream.resolve.geometry import distance_km
from placestream.settings.geoparser import GeoparserSettings
from placestream.text.tokens import name_key
from placestream.text.word_lists import read_list
from placestream.training import corpus
from placestream.training.corpus import Span, held_out, read_lines
from placestream.training.english.model_labels import fingerprint, relabelled_posts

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
_MARKED = re.compile(r"\[([^|\[\]]+)\|([^\[\]]+)\]")
_FINE_KINDS = {
    "street": Kind.STREET,
    "Road/street": Kind.STREET,
    "building": Kind.BUILDING,
    "Human-made Point-of-Interest": Kind.BUILDING,
}

_Finder = Callable[[list[str]], list[list[Mention]]]

NOWHERE = Label(start=0, end=1, lat=-90, lon=0)  # the South Pole, which no pin comes near


def is_met_by(label: Label, entry: Entry) -> bool:
    """By the rule that `placestream evaluate` scores with."""
    place = Place("", label.start, label.end, entry.kind, 1.0, match(entry, 1.0))
    return compare(LabelledPost.model_construct(text="", places=(label,)), [place]).tally.right > 0


def lies_in(label: Label, entry: Entry) -> bool:
    """No two sources agree on the point of a sea or a region, so fitting does not hold that against one."""
    same_country = not entry.country or not label.country or entry.country == label.country
    assert label.lat is not None and label.lon is not None
    return label is not NOWHERE and same_country and distance_km(Point(label.lat, label.lon), entry) <= entry.radius_km


@dataclass(frozen=True, slots=True)
class GeocodedPost:
    text: str
    lang: str
    event: str
    mentions: tuple[Mention, ...]
    truths: dict[int, Label]  # by where the mention starts

    def held_out(self, mention: Mention) -> bool:
        if self.event == _EVERYDAY:
            return held_out(name_key(self.text[mention.start : mention.end]), _HELD_OUT_NAMES)
        return self.event in HELD_OUT_EVENTS


def read_geocoded(data: Path, gazetteer: Gazetteer) -> dict[str, list[GeocodedPost]]:
    """By corpus."""
    table = _read_coordinates()
    everyday = [data / "en" / "train" / f"{name}.jsonl" for name in _EVERYDAY_CORPORA]
    relabelled = {fingerprint(post.text): post for _, post in relabelled_posts(data)}
    shipped = GeoparserSettings(models=None, device="cpu", disambiguator="distilled", demonym_mentions=False)
    finders: dict[str, _Finder] = {
        "en": GazPne(gazetteer, shipped).find,
        "es": partial(CrfGeoparser(gazetteer, shipped).find_all, pack="es"),
    }
    return {
        "idrisi": list(_posts(data / "en" / "train" / "idrisi_geocoding.jsonl", "en", {})),
        "spanish": list(_posts(data / "es" / "train" / "disasters.jsonl", "es", table)),
        "everyday": [post for path in everyday for post in _posts(path, "en", table)],
        "doubtful": list(_with_meanings(relabelled, "meanings.txt")),
        "sites": list(_with_meanings(relabelled, "sites.txt")),
        **{f"found {lang}": _as_found(list(_unlabelled(data, lang)), find) for lang, find in finders.items()},
        **{f"written {lang}": _as_found(list(_written(lang)), find) for lang, find in finders.items()},
    }


def _read_coordinates() -> dict[tuple[str, str], Label]:
    table, event = {}, ""
    with _COORDINATES.open(encoding="utf-8", newline="") as lines:
        for row in csv.reader((line for line in lines if not line.startswith("#")), delimiter="\t"):
            if len(row) == 1:
                (event,) = row
            elif row:
                table.update({(event, name): _written_label(*row[1:]) for name in row[0].split("|")})
    return table


def _written_label(lat: str, lon: str = "", country: str = "", level: str = "") -> Label:
    if lat == "-":
        return NOWHERE
    return Label(start=0, end=1, lat=float(lat), lon=float(lon), country=country or None, level=level)


def _read_meanings(table: str) -> dict[str, dict[int, Label]]:
    """By a post's fingerprint and where the name starts."""
    truths: dict[str, dict[int, Label]] = defaultdict(dict)
    for key, start, *cells in map(str.split, read_list(Path(__file__).with_name(table))):
        truths[key][int(start)] = _written_label(*cells)
    return truths


def _with_meanings(posts: Mapping[str, corpus.LabelledPost], table: str) -> Iterator[GeocodedPost]:
    truths = _read_meanings(table)
    for key, post in posts.items():
        if own := truths.get(key):
            yield GeocodedPost(post.text, "en", _EVERYDAY, _mentions(post.text, post.places), own)


def _as_found(posts: list[GeocodedPost], find: _Finder) -> list[GeocodedPost]:
    """With an extractor's mentions and confidences, mistakes and all."""
    found = find([post.text for post in posts]) if posts else []
    return [replace(post, mentions=tuple(mentions)) for post, mentions in zip(posts, found, strict=True)]


def _unlabelled(data: Path, lang: str) -> Iterator[GeocodedPost]:
    truths = _read_meanings("extracted.txt")
    for path in sorted(data.glob(f"{lang}/unlabelled/*.jsonl")):
        for row in read_lines(path):
            if own := truths.pop(fingerprint(row["text"]), None):
                event = row["event"] if row.get("event") in HELD_OUT_EVENTS else _EVERYDAY
                yield GeocodedPost(row["text"], lang, event, (), own)


def _written(lang: str) -> Iterator[GeocodedPost]:
    """The corpora are of a few events each, and have hardly a small place abroad that is meant."""
    for line in read_list(Path(__file__).with_name(f"written_{lang}.txt")):
        text, *parts = _MARKED.split(line)
        truths = {}
        for name, cells, rest in batched(parts, 3, strict=True):
            truths[len(text) + name.startswith("#")] = _written_label(*cells.split(","))
            text += name + rest
        yield GeocodedPost(text, lang, _EVERYDAY, (), truths)


def _mentions(text: str, spans: Iterable[Span]) -> tuple[Mention, ...]:
    return tuple(
        Mention(span.start + (text[span.start] == "#"), span.end, _FINE_KINDS.get(span.kind or "", Kind.OTHER), 1.0)
        for span in sorted(spans, key=lambda span: span.start)
        if span.kind != "maybe"
    )


def _posts(path: Path, lang: str, table: dict[tuple[str, str], Label]) -> Iterator[GeocodedPost]:
    for row in read_lines(path):
        text, event = row["text"], row.get("event") or _EVERYDAY
        mentions = _mentions(text, (Span(place["start"], place["end"], place.get("kind")) for place in row["places"]))
        # Only IDRISI's points come with a box and a level, without which a country cannot be judged.
        own = {place["end"]: Label.model_validate(place) for place in row["places"] if "bbox" in place}
        truths = {
            mention.start: truth
            for mention in mentions
            if (truth := own.get(mention.end) or table.get((event, name_key(text[mention.start : mention.end]))))
        }
        if truths:
            yield GeocodedPost(text, lang, event, mentions, truths)
