"""The English part-of-speech tagger, from the ARK Twitter data."""

from collections.abc import Iterator
from pathlib import Path

from placestream.text.pos import PosTagger
from placestream.text.tokens import tokenise
from placestream.training.pos import TaggedText, train_pos


def train_tagger(data: Path, path: Path) -> float:
    """Trains on Oct27, also in lower case, and returns the share of Daily547's words tagged right."""
    sentences = list(_read_conll(data / "en" / "pos" / "ark_oct27.conll"))
    lower_cased = [(text.lower(), tagged) for text, tagged in sentences[::2] if text.isascii()]
    train_pos(sentences + lower_cased, "en", path)
    tagger, right = PosTagger(path), []
    for text, tagged in _read_conll(data / "en" / "pos" / "ark_daily547.conll"):
        tokens = tokenise(text, "en")
        found = dict(zip(tokens.starts, tagger.tag(tokens), strict=True))
        right += [found.get(start) == tag for start, _, tag in tagged]
    return sum(right) / len(right)


def _read_conll(path: Path) -> Iterator[TaggedText]:
    for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
        text, tagged = "", []
        for word, tag in (line.split("\t") for line in block.splitlines()):
            # The corpus tags a hashtag as a whole, which says nothing of the words that it is split into.
            tagged.append((len(text), len(text) + (1 if word.startswith("#") else len(word)), tag))
            text += word + " "
        yield text, tagged
