"""Streaming the real names in a data folder's gazetteer/names/."""

import gzip
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from placestream.errors import PlacestreamError


class ListedName(NamedTuple):
    name: str
    kind: str  # the file's own word
    country: str


def listed_names(data: Path) -> Iterator[ListedName]:
    folder = data / "gazetteer" / "names"
    paths = sorted(folder.glob("*.tsv.gz"))
    if not paths:
        raise PlacestreamError(f"{folder} holds no *.tsv.gz files: docs/training.md describes the data folder")
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as lines:
            next(lines)
            for line in lines:
                yield ListedName(*line.rstrip("\n").split("\t")[:3])
