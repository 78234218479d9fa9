"""The entries that bear one name, read as they are asked for."""

from collections.abc import Callable, Iterator, Sequence
from typing import overload

from placestream.gazetteer.entry import Entry

_LIKELIEST = (0, slice(1))  # [0] and [:1]


class Namesakes(Sequence[Entry]):
    """Never empty. Most callers want only the likeliest, and in a large gazetteer a name has many more."""

    __slots__ = ("_all", "_key", "_likeliest", "_read_all")

    def __init__(self, likeliest: Entry, key: str, read_all: Callable[[str, Entry], tuple[Entry, ...]]) -> None:
        self._likeliest, self._key, self._read_all = likeliest, key, read_all
        self._all: tuple[Entry, ...] = ()

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self._all or self._read())

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._all or self._read())

    @overload
    def __getitem__(self, at: int) -> Entry: ...
    @overload
    def __getitem__(self, at: slice) -> Sequence[Entry]: ...
    def __getitem__(self, at: int | slice) -> Entry | Sequence[Entry]:
        return (self._all or ((self._likeliest,) if at in _LIKELIEST else self._read()))[at]

    def __repr__(self) -> str:
        return f"Namesakes{tuple(self)!r}"

    def _read(self) -> tuple[Entry, ...]:
        self._all = self._read_all(self._key, self._likeliest)
        return self._all
