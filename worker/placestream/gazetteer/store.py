"""The memory-mapped files of one gazetteer folder."""

import json
import mmap
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from placestream.errors import PlacestreamError
from placestream.gazetteer import layout
from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.key_trie import NO_KEY, KeyTrie
from placestream.gazetteer.layout import FORM_BITS, FORM_MASK, KINDS, PER_DEGREE, PER_KM, PER_PROMINENCE, RECORD
from placestream.gazetteer.loose import MARK
from placestream.gazetteer.phrases import Phrases
from placestream.places import Kind

_FORMS = tuple(Form)


class Store:
    """Keys to postings and postings to entries. A posting is an entry's id and the form of one of its names."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.manifest = _read_manifest(folder)
        self.starts = memoryview(_map(folder / layout.STARTS)).cast("I")
        self.all_postings = memoryview(_map(folder / layout.POSTINGS)).cast("I")
        self._records = _map(folder / layout.RECORDS)
        self._details = _map(folder / layout.DETAILS)
        self.towns = np.frombuffer(_map(folder / layout.TOWNS), np.uint32).reshape(2, -1)
        self.codes: dict[str, int] = json.loads((folder / layout.CODES).read_bytes())
        self.records = np.frombuffer(self._records, layout.RECORD_DTYPE)
        trie = KeyTrie(folder / layout.KEYS, self.starts, self.all_postings)
        self.keys = trie.keys
        self.finder: KeyTrie | Phrases = trie
        if layout.PHRASES in self.manifest["bytes"]:
            table, sieve = _map_whole(folder / layout.PHRASES), _map_whole(folder / layout.SIEVE)
            self.finder = Phrases(table, sieve, _map(folder / layout.WIDE_SETS), trie)
        self.has_loose_keys = self.begins_a_key(MARK)

    def postings(self, key: str) -> memoryview:
        """Likeliest first."""
        key_id = self.finder.key_id(key)
        if key_id == NO_KEY:
            return self.all_postings[:0]
        return self.all_postings[self.starts[key_id] : self.starts[key_id + 1]]

    def begins_a_key(self, prefix: str) -> bool:
        return self.finder.begins_a_key(prefix)

    def likeliest_postings(self) -> NDArray[np.uint32]:
        """By key id."""
        return np.frombuffer(self.all_postings, np.uint32).take(np.frombuffer(self.starts, np.uint32)[:-1])

    def keys_from(self, min_prominence: float) -> Iterator[tuple[str, int]]:
        """Each key whose likeliest entry is that prominent, with its posting."""
        likeliest = self.likeliest_postings()
        prominence = self.records["prominence"][likeliest >> FORM_BITS] / PER_PROMINENCE
        for key_id in map(int, np.flatnonzero(prominence >= min_prominence)):
            yield self.keys.restore_key(key_id), int(likeliest[key_id])

    def entry(self, posting: int) -> Entry:
        entry_id = posting >> FORM_BITS
        lat, lon, radius, geonames_id, at, _, size, name_count, prominence, kind = RECORD.unpack_from(
            self._records, entry_id * RECORD.size
        )
        name, country, admin1_code, admin1, admin2_code = self._details[at : at + size].decode().split("\t")
        return Entry(
            entry_id,
            name,
            KINDS[kind],
            lat / PER_DEGREE,
            lon / PER_DEGREE,
            radius / PER_KM,
            prominence / PER_PROMINENCE,
            country or None,
            admin1_code or None,
            admin1 or None,
            admin2_code or None,
            geonames_id or None,
            _FORMS[posting & FORM_MASK],
            name_count,
        )

    def summary(self, posting: int) -> tuple[Kind, float, Form]:
        prominence, kind = RECORD.unpack_from(self._records, (posting >> FORM_BITS) * RECORD.size)[-2:]
        return KINDS[kind], prominence / PER_PROMINENCE, _FORMS[posting & FORM_MASK]

    def shape(self, entry_id: int) -> bytes:
        at, shape_bytes, text_bytes = RECORD.unpack_from(self._records, entry_id * RECORD.size)[4:7]
        return self._details[at + text_bytes : at + text_bytes + shape_bytes]


def _map(path: Path) -> mmap.mmap | bytes:
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if path.stat().st_size else b""


def _map_whole(path: Path) -> mmap.mmap | bytes:
    """For a file that is probed at random. A few thousand posts reach all of it, and reading it in order is quicker."""
    mapped = _map(path)
    _ = mapped[:: mmap.PAGESIZE]
    return mapped


def _read_manifest(folder: Path) -> dict[str, Any]:
    """Raises unless this release can read the folder and every file in it is whole."""
    manifest: dict[str, Any] = {}
    try:
        manifest |= json.loads((folder / layout.MANIFEST).read_bytes())
        if manifest["format"] != layout.FORMAT:
            fault = f"has format {manifest['format']}, and this release reads format {layout.FORMAT}"
        elif cut := [name for name, size in manifest["bytes"].items() if (folder / name).stat().st_size != size]:
            fault = f"is damaged: {cut[0]} is not the size it was written at"
        else:
            return manifest
    except (OSError, ValueError, KeyError, TypeError) as error:
        fault = f"cannot be read ({error})" if (folder / layout.MANIFEST).exists() else "does not exist"
    arguments = shlex.join(["--out", str(folder), *manifest.get("arguments", ["FILE..."])])
    raise PlacestreamError(f"the gazetteer {folder} {fault}. Build it with: placestream gazetteer build {arguments}")
