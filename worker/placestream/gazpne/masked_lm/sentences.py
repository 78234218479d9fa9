"""The two masked sentences of a candidate."""

from typing import NamedTuple

from placestream.text.prose import as_prose
from placestream.text.tokens import HANDLE, Tokens

_TOKENS_A_SIDE = 40  # as in GazPNE2
_SAID_AS = {HANDLE: "@USER", "@": "at"}  # handles as BERTweet saw them, and the "@" of a check-in


class MaskedSentence(NamedTuple):
    before: str
    after: str


def intrinsic_sentence(name: str) -> MaskedSentence:
    """What the name alone says: "Clinton is a <mask>", with a full stop so that the mask is a noun."""
    return MaskedSentence(f"{name} is a", ".")


def extrinsic_sentence(tokens: Tokens, first: int, stop: int) -> MaskedSentence:
    """What the context alone says: the post with the mask in the candidate's place."""
    before = as_prose(tokens, range(max(0, first - _TOKENS_A_SIDE), first), _SAID_AS)
    after = as_prose(tokens, range(stop, min(len(tokens), stop + _TOKENS_A_SIDE)), _SAID_AS)
    return MaskedSentence(before.lstrip(), after)


def name_of(tokens: Tokens, first: int, stop: int) -> str:
    """The candidate as a name is written, since a cased model takes "houston" and "HOUSTON" for other words."""
    if stop - first == 1 and (len(tokens.keys[first]) == 2 or "." in tokens.words[first]):
        return tokens.keys[first].upper()
    words = as_prose(tokens, range(first, stop), {}).split()
    return " ".join(word if word == "of" or _is_initialism(word) else _capitalised(word) for word in words)


def _is_initialism(word: str) -> bool:
    return word.isupper() and len(word.replace(".", "")) <= 3


def _capitalised(word: str) -> str:
    return word.capitalize() if word.islower() or word.isupper() else word
