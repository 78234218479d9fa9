"""A file or pipe, gzipped or not, opened as text."""

import codecs
import gzip
import io
import os
import select
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TextIO

from placestream.files.entries import UnreadableFile

STANDARD_INPUT = Path("-")

_GZIP_MAGIC = b"\x1f\x8b"
_BUFFER_BYTES = 64 * 1024
# How long posts from a pipe wait for others to share a batch with: too short to notice, and long enough that a
# fast writer fills whole batches.
_LINGER_S = 0.05


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    suffix: str  # lower case, without .gz
    head: str  # what has arrived of the first 64 KB; `text` still starts at the beginning
    text: TextIO  # a byte that is not of the encoding reads as a lone surrogate

    def lines(self, limit: int) -> Iterator[str]:
        """Lines with their ends. One of over `limit` characters is cut short, but stays over the limit."""
        while line := self.text.readline(limit + 1):
            rest = line
            while len(line) > limit and rest and not rest.endswith(("\n", "\r")):
                rest = self.text.readline(_BUFFER_BYTES)
            yield line


class _Watched(io.RawIOBase):
    """Reports how much has been read, and when reading is about to wait on a slow writer."""

    def __init__(self, stream: Any, on_wait: Callable[[], None], on_read: Callable[[int], None]) -> None:
        self._stream, self._on_wait, self._on_read = stream, on_wait, on_read
        self._may_wait = not stream.seekable()
        self._deadline = 0.0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._may_wait and not self._ready(0):
            linger_s = self._deadline - time.monotonic()
            if linger_s <= 0 or not self._ready(linger_s):
                self._on_wait()
                self._deadline = time.monotonic() + _LINGER_S
        count: int = self._stream.readinto1(buffer)
        self._on_read(count)
        return count

    def _ready(self, timeout_s: float) -> bool:
        return os.name == "posix" and bool(select.select([self._stream], [], [], timeout_s)[0])


@contextmanager
def open_source(
    path: Path,
    encoding: str = "utf-8",
    on_wait: Callable[[], None] = lambda: None,
    on_read: Callable[[int], None] = lambda _: None,
) -> Iterator[Source]:
    """`on_wait` is called, from within a read, before blocking on a pipe; `on_read` with each count of raw bytes."""
    name = "standard input" if path == STANDARD_INPUT else str(path)
    encoding = "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding
    with ExitStack() as stack:
        try:
            stream = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
        except OSError as error:
            raise UnreadableFile(f"{name} cannot be read: {error.strerror}") from None
        binary: Any = io.BufferedReader(_Watched(stream, on_wait, on_read), _BUFFER_BYTES)
        if binary.peek().startswith(_GZIP_MAGIC):
            binary = io.BufferedReader(_Unzipped(binary, name), _BUFFER_BYTES)
        head = binary.peek().decode(encoding, errors="replace")
        text = io.TextIOWrapper(binary, encoding, errors="surrogateescape", newline="")
        try:
            yield Source(name, Path(path.name.lower().removesuffix(".gz")).suffix, head, text)
        except UnicodeError as error:
            raise UnreadableFile(f"{name} is not {encoding} text: {error}") from None


class _Unzipped(io.RawIOBase):
    """Hands over each piece as it is unzipped, so that a file cut short still gives all it has."""

    def __init__(self, stream: Any, name: str) -> None:
        self._file, self._name = gzip.GzipFile(fileobj=stream), name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self._file.readinto1(buffer)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise UnreadableFile(f"{self._name}: the gzip data is cut short or damaged ({error})") from None
