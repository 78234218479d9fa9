"""Looking names up, and finding them in a post's tokens."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from placestream.gazetteer.cache import default_folder
from placestream.gazetteer.entry import Entry, Form, NameHit
from placestream.gazetteer.key_trie import NO_KEY
from placestream.gazetteer.layout import FORM_BITS, PER_DEGREE, PER_KM
from placestream.gazetteer.loose import MARK, loose_key, loose_words
from placestream.gazetteer.namesakes import Namesakes
from placestream.gazetteer.scanner import Scanner
from placestream.gazetteer.shapes import meeting_point
from placestream.gazetteer.spelling import Speller
from placestream.gazetteer.sphere import KM_PER_DEGREE, distances_km
from placestream.gazetteer.store import Store
from placestream.gazetteer.territories import TERRITORIES
from placestream.gazetteer.town_grid import nearest_town_id
from placestream.places import Kind, Point

# Entries that one look-up gives at most. Few names of the default gazetteer have more, and what lies beyond is
# never chosen but for being near something, which is what `near` is for.
MOST_ENTRIES = 100
_CACHED_LOOKUPS = 2048  # about 2 MB when full
_CACHED_POSTINGS = 256  # names; a post asks after the same few once for each of its places

_Floats = NDArray[np.float64]


def open_gazetteer(folder: Path | None = None) -> Gazetteer:
    """None is the default gazetteer, which is built if this machine does not have it yet."""
    return Gazetteer(Path(folder) if folder else default_folder())


class Gazetteer:
    """A read-only index of named places. Threads may share one.

    A `key` is from `name_key`. Added streets and buildings are found however their usual words are abbreviated.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.store = Store(folder)
        self.version: str = self.store.manifest["version"]  # changes with the contents
        self._lookup = lru_cache(_CACHED_LOOKUPS)(self._namesakes)
        self._postings = lru_cache(_CACHED_POSTINGS)(self._read_postings)
        self._circles = lru_cache(_CACHED_POSTINGS)(self._read_circles)
        self._scanner = Scanner(self.store)
        self.speller = Speller(self)

    def __len__(self) -> int:
        return len(self.store.records)

    def lookup(self, key: str) -> Sequence[Entry]:
        """The likeliest `MOST_ENTRIES` that bear a name, likeliest first."""
        return self._lookup(key)

    def count(self, key: str) -> int:
        """How many entries bear a name, including those that `lookup` leaves off."""
        return len(self._postings(key))

    def near(self, key: str, point: Point, within_km: float, limit: int = MOST_ENTRIES) -> list[Entry]:
        """The entries of a name within a distance, nearest first, however minor they are.

        The distance is to an entry's point, or for a street or waterway to the circle around it.
        """
        if not self._postings(key):
            return []
        postings, lats, lons, radii_km = self._circles(key)
        # Most searches end here, on latitude alone. The extra kilometre leaves rounding to the exact distance.
        if (np.abs(lats - point.lat) * KM_PER_DEGREE - radii_km).min() > within_km + 1:
            return []
        km = distances_km(point.lat, point.lon, lats, lons)
        inside = np.flatnonzero(km - radii_km <= within_km)
        nearest = inside[np.argsort(km[inside], kind="stable")[:limit]]
        return [self.store.entry(posting) for posting in postings[nearest].tolist()]

    def scan(self, keys: Sequence[str]) -> list[NameHit]:
        """Every run of tokens that is a name, overlaps included, by first token and then by last.

        `keys` are `Tokens.keys`. Joiners are passed over inside a name, and neither begin nor end one.
        """
        return self._scanner.scan(keys)

    def by_code(self, code: str) -> Entry | None:
        """The country or division with an ISO 3166 code: "MX", "US-TX"."""
        return self._by_id(self.store.codes.get(TERRITORIES.get(code.upper(), code.upper())))

    def nearest_town(self, point: Point) -> Entry | None:
        """None if there is none within about 100 km."""
        return self._by_id(nearest_town_id(self.store, point))

    def crossing(self, street: Entry, other: Entry) -> Point | None:
        """Where two streets or waterways meet. None if they do not, or if the course of either is not known."""
        first, second = self.store.shape(street.id), self.store.shape(other.id)
        return meeting_point(first, second, street.lat) if first and second else None

    def names(self, min_prominence: float = 0) -> Iterator[tuple[str, Kind, float, Form]]:
        """Each key, with the kind, prominence and form of its likeliest entry."""
        for key, posting in self.store.keys_from(min_prominence):
            if not key.startswith(MARK):
                yield key, *self.store.summary(posting)

    def entries(self) -> Iterator[Entry]:
        return (self.store.entry(entry_id << FORM_BITS) for entry_id in range(len(self)))

    def _by_id(self, entry_id: int | None) -> Entry | None:
        return None if entry_id is None else self.store.entry(entry_id << FORM_BITS)

    def _read_postings(self, key: str, limit: int | None = None) -> Sequence[int]:
        """Those under the name as it is written, and then the others under its loose key."""
        plain = self.store.postings(key)[:limit]
        if not self.store.has_loose_keys or len(plain) == limit:
            return plain
        loose = self.store.postings(loose_key(loose_words(key)))[:limit]
        if not (plain and loose):
            return plain or loose
        known = {posting >> FORM_BITS for posting in plain}
        return [*plain, *(posting for posting in loose if posting >> FORM_BITS not in known)][:limit]

    def _read_circles(self, key: str) -> tuple[NDArray[np.uint32], _Floats, _Floats, _Floats]:
        """A name's postings, with the latitude, longitude and radius of each. What has no course is a point."""
        postings = np.asarray(self._postings(key), np.uint32)
        records = self.store.records[postings >> FORM_BITS]
        radii_km = (records["shape_bytes"] > 0) * records["radius"] / PER_KM
        return postings, records["lat"] / PER_DEGREE, records["lon"] / PER_DEGREE, radii_km

    def _namesakes(self, key: str) -> Sequence[Entry]:
        posting = self.store.finder.likeliest(key)
        if posting == NO_KEY and self.store.has_loose_keys:
            posting = self.store.finder.likeliest(loose_key(loose_words(key)))
        return () if posting == NO_KEY else Namesakes(self.store.entry(posting), key, self._read_all)

    def _read_all(self, key: str, likeliest: Entry) -> tuple[Entry, ...]:
        return likeliest, *map(self.store.entry, self._read_postings(key, MOST_ENTRIES)[1:])
