"""Making a language's table of word frequencies from wordfreq's list."""

from pathlib import Path

import marisa_trie
import numpy as np
import wordfreq

from placestream.text.fold import fold
from placestream.text.frequency import HUNDREDTHS


def write_frequencies(lang: str, path: Path) -> None:
    zipf: dict[str, float] = {}
    for word, share in wordfreq.get_frequency_dict(lang).items():
        key = word if word.isascii() else fold(word)
        if key.isprintable():
            zipf[key] = max(zipf.get(key, 0), wordfreq.freq_to_zipf(share))
    words = marisa_trie.Trie(zipf, num_tries=1)  # one level is larger and quicker
    values = np.array([round(HUNDREDTHS * zipf[words.restore_key(i)]) for i in range(len(words))], np.uint16)
    np.savez_compressed(path, words=np.frombuffer(words.tobytes(), np.uint8), zipf=values)
