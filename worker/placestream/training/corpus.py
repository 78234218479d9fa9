"""Labelled and unlabelled posts, as training reads them."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import ujson

from placestream.errors import PlacestreamError


@dataclass(frozen=True, slots=True)
class Span:
    start: int
    end: int
    kind: str | None = None  # the corpus's own word


@dataclass(frozen=True, slots=True)
class LabelledPost:
    text: str
    places: tuple[Span, ...] = ()
    event: str | None = None


def read_lines(path: Path) -> Iterator[dict[str, Any]]:
    """The objects of a JSON Lines file of training data."""
    if not path.is_file():
        raise PlacestreamError(f"{path} is missing: docs/training.md describes the data folder")
    with path.open("rb") as lines:
        for number, line in enumerate(lines, 1):
            if line.strip():
                try:
                    yield ujson.loads(line)
                except ValueError as error:
                    raise PlacestreamError(f"{path}, line {number}: not JSON ({error})") from None


def corpus_file(data: Path, lang: str, name: str) -> Path:
    return data / lang / "train" / f"{name}.jsonl"


def read_corpus(path: Path) -> list[LabelledPost]:
    return [
        LabelledPost(
            row["text"],
            tuple(Span(place["start"], place["end"], place.get("kind")) for place in row.get("places", ())),
            row.get("event"),
        )
        for row in read_lines(path)
    ]


def written_span(written: str) -> Span:
    """From the form in the tables of model labels: start-end, and the first letter of a kind."""
    start, end = map(int, written[:-1].split("-"))
    return Span(start, end, {"t": "toponym", "s": "street", "b": "building", "m": "maybe"}[written[-1]])


def held_out(text: str, share: float) -> bool:
    """Whether a text is in the development split. It depends on the text alone, so every run agrees."""
    return zlib.crc32(text.encode(errors="replace")) % 1000 < share * 1000
