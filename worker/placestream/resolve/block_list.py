"""The user's list of names never to pin."""

import re
from collections.abc import Iterable
from pathlib import Path

from placestream.errors import PlacestreamError
from placestream.gazetteer.index import Gazetteer
from placestream.resolve.ballot import Ballot
from placestream.resolve.sides import whole_name
from placestream.text.tokens import compact_key
from placestream.user_files import read_user_file

# A spreadsheet saves a column with quotes around some cells, and with separators if any other column was touched.
_AROUND_A_NAME = ' \t,;"'
_COMMENT = re.compile(r"(?<!\S)#\s.*")
_SEPARATOR = re.compile(r"[,;\t]")


class BlockList:
    def __init__(self, path: Path, gazetteer: Gazetteer) -> None:
        self._names, self._gazetteer = _read_names(path), gazetteer

    def __contains__(self, name: str) -> bool:
        return compact_key(name) in self._names

    def mark(self, ballots: Iterable[Ballot]) -> None:
        """A town inside a blocked name goes with it: blocking "Boston Pizza" must not leave a pin on Boston."""
        outer_blocked = False
        for ballot in ballots:
            ballot.blocked = self._covers(ballot) or (ballot.hidden and outer_blocked)
            if not ballot.hidden:
                outer_blocked = ballot.blocked

    def _covers(self, ballot: Ballot) -> bool:
        """By the name as the post has it, or as its pin would: blocking "New York City" blocks "NYC"."""
        entry = ballot.entry
        if not self._names.isdisjoint(ballot.reading.spellings):
            return True
        return entry is not None and (entry.name in self or whole_name(self._gazetteer, entry) in self)


def _read_names(path: Path) -> frozenset[str]:
    names = set()
    for number, line in enumerate(read_user_file(path).splitlines(), 1):
        name = _COMMENT.sub("", line.strip(_AROUND_A_NAME)).strip(_AROUND_A_NAME)
        if _SEPARATOR.search(name):
            raise PlacestreamError(f"{path}, line {number}: {name!r} looks like several names; put one on each line")
        names.add(compact_key(name))
    return frozenset(names - {""})
