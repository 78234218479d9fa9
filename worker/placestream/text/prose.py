"""Tokens as running text, for models that were not trained on posts."""

from collections.abc import Mapping

from placestream.text.tokens import HASH, LINK, Tokens


def as_prose(tokens: Tokens, span: range, said_as: Mapping[str, str]) -> str:
    """Hashtags become plain words and links go. A token whose key is in `said_as` is replaced by that text."""
    parts = []
    for i in span:
        if tokens.keys[i] not in (LINK, HASH) and (word := said_as.get(tokens.keys[i], tokens.words[i])):
            apart = i == 0 or tokens.in_hashtag[i] or tokens.starts[i] > tokens.ends[i - 1]
            parts.append(" " * apart + word)
    return "".join(parts)
