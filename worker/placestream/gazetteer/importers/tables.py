"""The text files that a user gives, plain or compressed, and the rows in them that cannot be read."""

import gzip
import itertools
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from placestream.errors import PlacestreamError
from placestream.gazetteer.progress import Steps

_ROWS_NAMED = 20  # bad rows named one by one; the rest are only counted
_LONGEST_LINE = 1 << 20  # bytes; a GeoNames row has at most about 12,000


class BadRows:
    def __init__(self, steps: Steps) -> None:
        self.count = 0
        self._steps = steps

    def report(self, where: str, cause: object) -> None:
        self.count += 1
        if self.count <= _ROWS_NAMED:
            self._steps.say(f"{where}: {cause}")


@dataclass(frozen=True, slots=True)
class Table:
    """A tab-separated file in UTF-8, or one member of a zip."""

    path: Path
    member: str | None = None

    def __str__(self) -> str:
        return f"{self.path} ({self.member})" if self.member else str(self.path)

    def head(self, rows: int) -> list[list[str]]:
        """The first rows, for telling what sort of file it is."""
        lines = itertools.islice(self._lines(), rows)
        return [line.decode("utf-8-sig", "replace").split("\t") for _, line in lines]

    def parse[T](self, parser: Callable[[list[str]], T | None], bad: BadRows, skip: int = 0) -> Iterator[T]:
        """What `parser` makes of each row after the first `skip`. It raises ValueError for a bad one."""
        for number, line in itertools.islice(self._lines(), skip, None):
            try:
                parsed = parser(line.decode("utf-8-sig" if number == 1 else "utf-8").split("\t"))
            except ValueError as error:
                cause = "the line is not in UTF-8" if isinstance(error, UnicodeDecodeError) else error
                bad.report(f"{self}, line {number}", cause)
            else:
                if parsed is not None:
                    yield parsed

    def _lines(self) -> Iterator[tuple[int, bytes]]:
        with reading(self), self._open() as file:
            for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
                if len(line) == _LONGEST_LINE:
                    raise PlacestreamError(f"{self}, line {number}: over a megabyte long, so this is not a table")
                if number == 1 and b"\r" in line.rstrip() and b"\t" in line:
                    raise PlacestreamError(f"{self} has lines that end in CR alone. Save it with LF or CR LF")
                if not line.isspace() and not line.startswith(b"#"):
                    yield number, line.rstrip(b"\r\n")

    def _open(self) -> IO[bytes] | gzip.GzipFile:
        if self.member:
            with zipfile.ZipFile(self.path) as archive:  # an open member keeps the file open
                return archive.open(self.member)
        return gzip.open(self.path) if self.path.suffix.lower() == ".gz" else self.path.open("rb")


def tables_in(path: Path) -> list[Table]:
    if path.suffix.lower() != ".zip":
        return [Table(path)]
    with reading(path), zipfile.ZipFile(path) as archive:
        names = [name for name in archive.namelist() if not name.endswith("/") and not name.startswith("__MACOSX/")]
    # GeoNames packs these two beside its data.
    return [Table(path, name) for name in names if Path(name).name not in ("readme.txt", "iso-languagecodes.txt")]


@contextmanager
def reading(source: object) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise PlacestreamError(f"cannot read {source}: {error}") from error


def number(cell: str, what: str, least: float, most: float) -> float:
    try:
        value = float(cell)
    except ValueError:
        raise ValueError(f"the {what} {cell[:40]!r} is not a number") from None
    if not least <= value <= most:
        raise ValueError(f"the {what} {cell} is not between {least:,} and {most:,}")
    return value
