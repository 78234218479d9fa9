"""Finding a key in the trie of all keys."""

from pathlib import Path

import marisa_trie

from placestream.gazetteer.followers import ANY_FOLLOWER

NO_KEY = 2**32 - 1  # in place of the id or the posting of what is no key


class KeyTrie:
    """A post that is cut in the middle of an emoji holds half of a surrogate pair, which the trie cannot encode."""

    def __init__(self, path: Path, starts: memoryview, postings: memoryview) -> None:
        self.keys = marisa_trie.Trie().mmap(str(path))
        self._starts, self._postings = starts, postings

    def key_id(self, key: str) -> int:
        try:
            key_id: int = self.keys.get(key, NO_KEY)
        except UnicodeEncodeError:
            return NO_KEY
        return key_id

    def likeliest(self, key: str) -> int:
        """The first of its postings."""
        key_id = self.key_id(key)
        return NO_KEY if key_id == NO_KEY else self._postings[self._starts[key_id]]

    def phrase(self, words: str) -> tuple[int, int]:
        """Its `likeliest`, and a set that takes in every word that follows it in a longer key: 0 if none does."""
        return self.likeliest(words), ANY_FOLLOWER if self.begins_a_key(f"{words} ") else 0

    def begins_a_key(self, prefix: str) -> bool:
        try:
            return next(self.keys.iterkeys(prefix), None) is not None
        except UnicodeEncodeError:
            return False
