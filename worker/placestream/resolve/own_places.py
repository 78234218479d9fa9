"""The user's own places, and finding them in a post."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from placestream.gazetteer.entry import Entry
from placestream.resolve.sentences import ends_a_sentence
from placestream.text.tokens import HASH, JOINER, Tokens, compact_key, name_key


class OwnMention(NamedTuple):
    start: int
    end: int
    key: str
    entries: list[Entry]  # several where the user's places share a name


class OwnPlaces:
    """Names are compared without blanks, so that a hashtag spells one however it was split into words."""

    def __init__(self, named: Iterable[tuple[str, Entry]]) -> None:
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        self._word_counts: dict[str, set[int]] = defaultdict(set)
        self._dotted: set[str] = set()  # what stands before a dot in a name, as in "Mass. General"
        for name, entry in named:
            self._dotted.update(compact_key(name[: dot.start()]) for dot in re.finditer(r"\.", name))
            written = name_key(name).split(" ")
            # "Shelter (North)" is also found without its brackets, and a stray mark in a cell hides no name.
            for words in (written, [word for word in written if word[:1].isalnum()]):
                key = "".join(words)
                self._word_counts[key].add(len(words))
                if not self._entries[key] or self._entries[key][-1] is not entry:
                    self._entries[key].append(entry)
        self._prefixes = {key[:end] for key in self._entries for end in range(1, len(key) + 1)}

    def find(self, tokens: Tokens) -> Iterator[OwnMention]:
        """From left to right, the longest name at each point."""
        keys, taken = tokens.keys, 0
        for first, key in enumerate(keys):
            if first >= taken and key in self._prefixes and (found := self._longest(tokens, first)):
                taken, name = found
                yield OwnMention(tokens.starts[first], tokens.ends[taken - 1], name, self._entries[name])

    def _longest(self, tokens: Tokens, first: int) -> tuple[int, str] | None:
        longest, spelled, count = None, "", 0
        for at in range(first, len(tokens)):
            key = tokens.keys[at]
            if ends_a_sentence(tokens, at) and spelled not in self._dotted:
                break
            if key in (JOINER, HASH):
                continue
            spelled, count = spelled + key, count + 1
            if spelled not in self._prefixes:
                break
            # Words may be run together, but "to me" does not spell Tomé.
            if spelled in self._entries and (
                count <= max(self._word_counts[spelled]) or all(tokens.in_hashtag[first : at + 1])
            ):
                longest = at + 1, spelled
        return longest
