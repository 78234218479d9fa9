"""Writing the files of a gazetteer from a stream of rows."""

import hashlib
import json
import os
from array import array
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

import marisa_trie
import numpy as np

from placestream.gazetteer import layout
from placestream.gazetteer.entry import Form
from placestream.gazetteer.row import Row
from placestream.gazetteer.store import Store
from placestream.gazetteer.town_grid import write_town_grid

# What is taken off an entry's prominence, by form, when the entries of a name are put in order. A name is an
# alternate of a place about thirty times less often than it is the usual name of a place of that size.
_FORM_HANDICAP = {Form.PRIMARY: 0.0, Form.ALTERNATE: 1.5, Form.ABBREVIATION: 1.0}
_KIND_IDS = {kind: at for at, kind in enumerate(layout.KINDS)}
_MOST_NAME_COUNT = 255  # one byte
_LONGEST_TEXT = 500  # characters of one text field; keeps the four of them within the record's 16-bit length


class IndexWriter(ExitStack):
    """Holds six bytes a name in memory while rows stream through it. The keys wait in a file until `finish`."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.entries = 0
        self.folder = folder
        self._records = self.enter_context((folder / layout.RECORDS).open("wb"))
        self._details = self.enter_context((folder / layout.DETAILS).open("wb"))
        self._keys_path = folder / "keys.txt"
        self._keys = self.enter_context(self._keys_path.open("w+", encoding="utf-8", newline="\n"))
        self._details_at = 0
        self._codes: dict[str, int] = {}
        self._postings = array("I")
        self._ranks = array("h")  # lowest is likeliest

    def add(self, row: Row, keys: Mapping[str, Form]) -> None:
        fields = (row.name, row.country, row.admin1_code, row.admin1, row.admin2_code)
        text = "\t".join([field[:_LONGEST_TEXT].replace("\t", " ") if field else "" for field in fields]).encode()
        self._records.write(
            layout.RECORD.pack(
                round(row.lat * layout.PER_DEGREE),
                round(row.lon * layout.PER_DEGREE),
                max(1, round(row.radius_km * layout.PER_KM)),
                row.geonames_id or 0,
                self._details_at,
                len(row.shape),
                len(text),
                min(row.name_count, _MOST_NAME_COUNT),
                round(row.prominence * layout.PER_PROMINENCE),
                _KIND_IDS[row.kind],
            )
        )
        self._details_at += self._details.write(text + row.shape)
        for key, form in keys.items():
            self.add_key(key, self.entries, form, row.prominence)
        if row.iso_code:
            self._codes[row.iso_code] = self.entries
        self.entries += 1

    def add_key(self, key: str, entry_id: int, form: Form, prominence: float) -> None:
        self._keys.write(key + "\n")
        self._postings.append(entry_id << layout.FORM_BITS | form)
        self._ranks.append(round((_FORM_HANDICAP[form] - prominence) * layout.PER_PROMINENCE))

    def correct(self, base: Store, entry_id: int, row: Row) -> None:
        """Gives an entry that was copied from `base` the point, radius and GeoNames id of a row."""
        record = base.records[[entry_id]]
        record["lat"], record["lon"] = round(row.lat * layout.PER_DEGREE), round(row.lon * layout.PER_DEGREE)
        record["radius"], record["geonames_id"] = round(row.radius_km * layout.PER_KM), row.geonames_id or 0
        self._records.seek(entry_id * layout.RECORD.size)
        self._records.write(record.tobytes())
        self._records.seek(0, os.SEEK_END)

    def copy(self, base: Store) -> None:
        """Starts from the entries of another gazetteer, which keep their ids."""
        assert not self.entries, "a gazetteer is copied before anything is added"
        self._records.write(base.records.tobytes())
        self._details_at = self._details.write((base.folder / layout.DETAILS).read_bytes())
        self._codes = dict(base.codes)
        self.entries = len(base.records)
        for key in base.keys.iterkeys():
            for posting in base.postings(key):
                _, prominence, form = base.summary(posting)
                self.add_key(key, posting >> layout.FORM_BITS, form, prominence)

    def finish(self) -> tuple[int, str]:
        """Writes the name index. Gives the number of distinct keys and a digest of the contents."""
        trie = marisa_trie.Trie(self._read_keys(), num_tries=1)
        trie.save(str(self.folder / layout.KEYS))
        key_ids = np.fromiter(map(trie.key_id, self._read_keys()), np.uint32, len(self._postings))
        order = np.lexsort((np.asarray(self._ranks), key_ids))
        np.asarray(self._postings)[order].tofile(self.folder / layout.POSTINGS)
        starts = np.zeros(len(trie) + 1, np.uint32)
        np.cumsum(np.bincount(key_ids, minlength=len(trie)), out=starts[1:])
        starts.tofile(self.folder / layout.STARTS)
        self.close()
        self._keys_path.unlink()
        (self.folder / layout.CODES).write_text(json.dumps(self._codes), encoding="utf-8")
        write_town_grid(self.folder)
        return len(trie), self._digest()

    def _read_keys(self) -> Iterator[str]:
        self._keys.seek(0)
        return (line[:-1] for line in self._keys)

    def _digest(self) -> str:
        digest = hashlib.sha256()
        for name in (layout.KEYS, layout.POSTINGS, layout.RECORDS, layout.DETAILS):
            with (self.folder / name).open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:12]
