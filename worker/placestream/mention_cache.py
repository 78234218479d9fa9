"""Model output for texts seen lately, so that reposts skip the models."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Sequence

from placestream.places import Mention

# Longer texts are seldom reposted whole, and leaving them out bounds the cache in bytes as well as entries.
_LONGEST_TEXT = 1000

Key = tuple[Hashable, str]  # the path taken, and the text


class MentionCache:
    """Keeps the `size` texts used last. Safe to share between threads."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._mentions: OrderedDict[Key, Sequence[Mention]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Key) -> Sequence[Mention] | None:
        with self._lock:
            mentions = self._mentions.get(key)
            if mentions is not None:
                self._mentions.move_to_end(key)
            return mentions

    def put(self, key: Key, mentions: Sequence[Mention]) -> None:
        if len(key[1]) <= _LONGEST_TEXT:
            with self._lock:
                self._mentions[key] = mentions
                if len(self._mentions) > self._size:
                    self._mentions.popitem(last=False)
