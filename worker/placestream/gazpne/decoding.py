"""From the encoder's logits to mentions.

The encoder is least sure at the ends of a long name, and a part of a name is pinned wrongly: "Zealand", "Orleans". So a
name grows outwards from a sure token over doubtful ones, and the gazetteer says where it should and should not.
"""

import bisect

import numpy as np
from numpy.typing import NDArray

from placestream.gazetteer.entry import Form
from placestream.gazpne.candidates import Classified, ClassifiedPost
from placestream.gazpne.labels import BEGIN, INSIDE, KINDS, OUTSIDE, TAGS
from placestream.gazpne.vocabulary import BREAK, DASH, FULL_STOP, OF, POSSESSIVE, ROLE
from placestream.places import Mention
from placestream.text.tokens import line_starts

# Chances of being part of a place. These and the leaning gave the best F1 on the development posts.
_SURE = 0.65  # a name needs one such token, and its surest is its confidence
_IN_A_NAME = 0.3
_IN_A_KNOWN_NAME = 0.2  # where the gazetteer has the whole
_BESIDE_A_TOWN = 0.5  # where growing would turn a name that can be pinned into one that cannot: "Go Buenos Aires"
_LEANING = 2  # multiplies the odds that a token goes on with a name rather than begins one, except beside a town
_SMALL_TOWN_PROMINENCE, _TOWN_PROMINENCE, _CITY_PROMINENCE = 3.5, 4.0, 5.5
_CANNOT_BOUND_A_NAME = frozenset({BREAK, DASH, FULL_STOP, OF, POSSESSIVE})
_CANNOT_END_A_NAME = frozenset({"the", "The", "and", "at", "for", "to"})


def decode(classified: Classified, logits: NDArray[np.float32]) -> list[list[Mention]]:
    """`logits` has a row for each token of the batch."""
    table = classified.table
    odds = np.exp(logits[:, : len(TAGS)] - logits[:, : len(TAGS)].max(1, keepdims=True))
    chances = 1 - odds[:, OUTSIDE] / odds.sum(1)
    roles, chance_of = table.words[:, ROLE].tolist(), chances.tolist()
    # The lesser chance of each token and the one before it, and so whether they may be in one name.
    shared = np.minimum(chances, np.roll(chances, 1))
    goes_on = (shared >= _IN_A_NAME) & (_LEANING * odds[:, INSIDE] > odds[:, BEGIN])
    edges, insides = _gazetteer_says(classified, chance_of)
    goes_on[edges] = (shared[edges] >= _BESIDE_A_TOWN) & (odds[edges, INSIDE] > odds[edges, BEGIN])
    goes_on[insides] = True
    goes_on &= ~table.opens_post
    goes_on[_line_starts(classified)] = False
    inside = (chances >= _SURE) | goes_on | np.roll(goes_on, -1)
    firsts, lasts = np.flatnonzero(inside & ~goes_on), np.flatnonzero(inside & ~np.roll(goes_on, -1))
    kinds = logits[lasts, len(TAGS) :].argmax(1).tolist()
    mentions: list[list[Mention]] = [[] for _ in classified.posts]
    for first, last, kind in zip(firsts.tolist(), lasts.tolist(), kinds, strict=True):
        post = bisect.bisect_right(table.bounds, first) - 1
        tokens, base = classified.posts[post].tokens, table.bounds[post]
        while first <= last and roles[first] in _CANNOT_BOUND_A_NAME:
            first += 1
        while first <= last and (
            roles[last] in _CANNOT_BOUND_A_NAME or tokens.words[last - base] in _CANNOT_END_A_NAME
        ):
            last -= 1
        if first <= last and (confidence := max(chance_of[first : last + 1])) >= _SURE:
            last += _owns_possessive(classified.posts[post], first - base, last - base + 1)
            start, end = tokens.starts[first - base], tokens.ends[last - base]
            mentions[post].append(Mention(start, end, KINDS[kind], confidence))
    return mentions


def _line_starts(classified: Classified) -> list[int]:
    """The encoder does not see line breaks, and would run the towns of a list together."""
    posts = zip(classified.posts, classified.table.bounds, strict=False)
    return [
        base + at for post, base in posts if not post.text.isprintable() for at in line_starts(post.text, post.tokens)
    ]


def _owns_possessive(post: ClassifiedPost, first: int, stop: int) -> bool:
    """As "St. John's" does, and "Houston's east side" does not."""
    return post.tokens.keys[stop : stop + 1] == ("s",) and any(
        (hit.first, hit.stop) == (first, stop + 1)
        and hit.prominence >= (_SMALL_TOWN_PROMINENCE if hit.form is Form.PRIMARY else _CITY_PROMINENCE)
        for hit in post.hits
    )


def _gazetteer_says(classified: Classified, chances: list[float]) -> tuple[list[int], list[int]]:
    """The tokens that begin or follow a sure town or larger place, and those that go on with a half-believed name."""
    edges, insides = [], list[int]()
    for post, base in zip(classified.posts, classified.table.bounds, strict=False):
        for first, stop, _, prominence, _ in post.hits:
            if chances[base + first] < _IN_A_KNOWN_NAME:
                continue
            own = chances[base + first : base + stop]
            if min(own) >= _SURE:
                if prominence >= _TOWN_PROMINENCE:
                    edges += [base + first, (base + stop) % len(chances)]
            elif min(own) >= _IN_A_KNOWN_NAME and max(own) >= _SURE and post.tokens.keys[first] != "the":
                insides += range(base + first + 1, base + stop)
    return edges, insides
