"""What a file of posts gives, piece by piece."""

from typing import NamedTuple

from placestream.errors import PlacestreamError
from placestream.posts.post import Post


class UnreadableFile(PlacestreamError):
    """A file, or the rest of it, cannot be read. The message names it."""


class Problem(NamedTuple):
    cause: str
    lost: bool = True  # False if the post is kept and only a detail of it could not be read


class Entry(NamedTuple):
    file: str
    line: int
    content: bytes | Post | Problem  # bytes are a raw record, left for a lane to parse
    fallback_id: str = ""

    def say(self, cause: str) -> str:
        return f"{self.file}, line {self.line}: {cause}"
