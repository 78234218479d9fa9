"""The user's list of names never to pin."""

import re
from pathlib import Path

from placestream.errors import PlacestreamError
from placestream.resolve.ballot import Ballot
from placestream.text.tokens import name_key
from placestream.user_files import read_user_file

# A spreadsheet saves a column with quotes around some cells, and with separators if any other column was touched.
_AROUND_A_NAME = ' \t,;"'
_SEPARATOR = re.compile(r"[,;\t]")


def read_block_list(path: Path) -> frozenset[str]:
    """The names' keys without blanks, as a hashtag spells them. A line that starts with "# " is a comment."""
    names = set()
    for number, line in enumerate(read_user_file(path).splitlines(), 1):
        name = line.strip(_AROUND_A_NAME)
        if name.startswith("# "):
            continue
        if _SEPARATOR.search(name):
            raise PlacestreamError(f"{path}, line {number}: {name!r} looks like several names; put one on each line")
        names.add(_compact(name))
    return frozenset(names - {""})


def is_blocked(ballot: Ballot, blocked: frozenset[str]) -> bool:
    """By the name as the post has it, or as its pin would: blocking "New York City" blocks "NYC"."""
    return not blocked.isdisjoint(ballot.reading.spellings) or bool(
        ballot.entry and _compact(ballot.entry.name) in blocked
    )


def _compact(name: str) -> str:
    return name_key(name).replace(" ", "")
