"""Looking names up, and finding them in a post's tokens."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from placestream.gazetteer.cache import default_folder
from placestream.gazetteer.entry import Entry, Form, NameHit
from placestream.gazetteer.layout import FORM_BITS, PER_DEGREE, PER_PROMINENCE
from placestream.gazetteer.sphere import distances_km
from placestream.gazetteer.store import Store
from placestream.gazetteer.town_grid import nearest_town_id
from placestream.places import Kind, Point
from placestream.text.tokens import JOINER

# Entries that one look-up gives at most. Only a dozen names of the default gazetteer have more, and what lies
# beyond is never chosen but for being near something, which is what `near` is for.
MOST_ENTRIES = 100
_CACHED_LOOKUPS = 4096
_CACHED_PHRASES = 65_536  # about 12 MB when full

_Summary = tuple[Kind, float, Form]


def open_gazetteer(folder: Path | None = None) -> "Gazetteer":
    """None is the default gazetteer, which is built if this machine does not have it yet."""
    return Gazetteer(Path(folder) if folder else default_folder())


class Gazetteer:
    """A read-only index of named places. Threads may share one."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.store = Store(folder)
        self.version: str = self.store.manifest["version"]  # changes with the contents
        self._lookup = lru_cache(_CACHED_LOOKUPS)(self._read_entries)
        self._phrase = lru_cache(_CACHED_PHRASES)(self._read_phrase)

    def __len__(self) -> int:
        return len(self.store.records)

    def lookup(self, key: str) -> Sequence[Entry]:
        """The likeliest `MOST_ENTRIES` that bear a name, likeliest first. `key` is from `name_key`."""
        return self._lookup(key)

    def count(self, key: str) -> int:
        """How many entries bear a name, including those that `lookup` leaves off."""
        return len(self._postings(key))

    def near(self, key: str, point: Point, within_km: float, limit: int = MOST_ENTRIES) -> list[Entry]:
        """The entries of a name whose points lie within a distance, nearest first, however minor they are."""
        postings = np.asarray(self._postings(key))
        if not len(postings):
            return []
        records = self.store.records[postings >> FORM_BITS]
        km = distances_km(point.lat, point.lon, records["lat"] / PER_DEGREE, records["lon"] / PER_DEGREE)
        inside = np.flatnonzero(km <= within_km)
        nearest = inside[np.argsort(km[inside], kind="stable")[:limit]]
        return [self.store.entry(posting) for posting in postings[nearest].tolist()]

    def by_code(self, code: str) -> Entry | None:
        """The country or division with an ISO 3166 code: "MX", "US-TX"."""
        entry_id = self.store.codes.get(code.upper())
        return None if entry_id is None else self.store.entry(entry_id << FORM_BITS)

    def nearest_town(self, point: Point) -> Entry | None:
        """None if there is none within about 100 km."""
        entry_id = nearest_town_id(self.store, point)
        return None if entry_id is None else self.store.entry(entry_id << FORM_BITS)

    def scan(self, keys: Sequence[str]) -> list[NameHit]:
        """Every run of tokens that is a name, overlaps included, by first token and then by last.

        `keys` are `Tokens.keys`. Joiners are passed over inside a name, and neither begin nor end one.
        """
        hits = []
        read, end = self._phrase, len(keys)
        for first, known in enumerate(map(read, keys)):
            if known is None:
                continue
            phrase, stop = keys[first], first + 1
            while known is not None:
                summary, goes_on = known
                if summary:
                    hits.append(NameHit(first, stop, *summary))
                while stop < end and keys[stop] == JOINER:
                    stop += 1
                if not goes_on or stop == end:
                    break
                phrase = f"{phrase} {keys[stop]}"
                stop += 1
                known = read(phrase)
        return hits

    def names(self, min_prominence: float = 0) -> Iterator[tuple[str, Kind, float, Form]]:
        """Each key, with the kind, prominence and form of its likeliest entry."""
        store = self.store
        likeliest = np.asarray(store.all_postings)[np.asarray(store.starts)[:-1]]
        prominence = store.records["prominence"][likeliest >> FORM_BITS] / PER_PROMINENCE
        for key_id in map(int, np.flatnonzero(prominence >= min_prominence)):
            yield store.keys.restore_key(key_id), *store.summary(int(likeliest[key_id]))

    def entries(self) -> Iterator[Entry]:
        return (self.store.entry(entry_id << FORM_BITS) for entry_id in range(len(self)))

    def _postings(self, key: str) -> Sequence[int]:
        return self.store.postings(key)

    def _read_entries(self, key: str) -> tuple[Entry, ...]:
        return tuple(map(self.store.entry, self._postings(key)[:MOST_ENTRIES]))

    def _read_phrase(self, phrase: str) -> tuple[_Summary | None, bool] | None:
        """What the phrase names and whether a longer name begins with it, or None if neither."""
        postings = self.store.postings(phrase)
        goes_on = self.store.begins_a_key(phrase + " ")
        if postings:
            return self.store.summary(postings[0]), goes_on
        return (None, True) if goes_on else None
