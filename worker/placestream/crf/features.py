"""The tagger's view of a post: the features of Table 3, for the tokens that could be part of a place."""

import re
from typing import NamedTuple

from placestream.crf.names import Name
from placestream.crf.reading import Reading, Span
from placestream.crf.words import Word

WINDOW = 3
# A run of tokens that cannot be a place reaches the tagger as one item. That is most of a post, so tagging and
# training take a third of the time. The tokens remain context for their neighbours.
GAP = -1
_GAP_FEATURES = ["gap"]
# What can be part of a name for standing where it does, in pattern symbols, with "!" for tokens that can anyway.
_BY_POSITION = re.compile(r"[aA]?!(?:[lajhqAyzp]{1,3}!|!)*")
_AFTER_INDICATOR = re.compile(r"[sSbBfF][lajqA]{0,3}[nkotzi]{1,2}[kn]?|[yr]a?j?zi?|z[ik]")
_CAPITALISED = frozenset("CVKOTRr")


class Items(NamedTuple):
    positions: list[int]  # the token behind each item, or GAP
    features: list[list[str]]


def _place(position: int, first: int, stop: int) -> str:
    return "only" if stop - first == 1 else "first" if position == first else "last" if position == stop - 1 else "mid"


def items(post: Reading, matches: list[tuple[Span, Name]], patterns: list[Span], edge: Word) -> Items:
    words, symbols, case = post.words, post.symbols, post.case
    found: dict[int, list[str]] = {}
    listed = ["-"] * (len(words) + 1)  # for each token, where it stands in a gazetteer match
    for (first, stop, _, rule, trust), name in matches:
        for position in range(first, stop):
            listed[position] = place = f"{_place(position, first, stop)}{trust > 0:d}"
            found[position] = [f"{rule}={place}|{name.grade}", f"{rule}={place}|{symbols[position]}|{case}"]
    for first, stop, _, rule, _ in patterns:
        for position in range(first, stop):
            place = f"{rule}={_place(position, first, stop)}"
            found.setdefault(position, []).extend(
                (f"{place}|{listed[position]}", f"{place}|{symbols[position]}|{case}", f"{place}|{words[first].key}")
            )
        if stop < len(words) and words[stop].notable:
            found.setdefault(stop, []).append(f"{rule}=after")

    in_hashtag = post.tokens.in_hashtag
    marks = [
        "!" if word.notable or symbol in _CAPITALISED or (word.name and tagged) else symbol
        for word, symbol, tagged in zip(words, symbols, in_hashtag, strict=True)
    ]
    for position in found:
        marks[position] = "!"
    for match in _AFTER_INDICATOR.finditer(symbols):
        marks[match.start() : match.end()] = "!" * (match.end() - match.start())
    marked = "".join(marks)

    padded = [*words, *[edge] * WINDOW]  # negative positions wrap round to the padding too
    around = f"^^{symbols}$$"
    result = Items([], [])
    for line in post.lines:
        for run in _BY_POSITION.finditer(marked, *line):
            for at in range(*run.span()):
                if symbols[at] == "h":  # no item, so that a name can run over it: "Refinería de #Amuay"
                    continue
                word, before, after = padded[at], padded[at - 1], padded[at + 1]
                lead = padded[at - 2] if before.key == "#" else before
                tagged = "#" if before.key == "#" else "+" if in_hashtag[at] else ""
                own = f"{word.caseless_symbol}{listed[at]}{tagged}"
                result.positions.append(at)
                result.features.append(
                    [
                        *word.features,
                        *padded[at - 3].context[0],
                        *padded[at - 2].context[1],
                        *before.context[2],
                        *after.context[3],
                        *padded[at + 2].context[4],
                        *padded[at + 3].context[5],
                        *found.get(at, ()),
                        f"case={case}{word.shape}{own}",
                        f"around={around[at + 1 : at + 4]}{case}",
                        f"lead={lead.profile}|{own}",
                        f"leads={padded[at - 2].profile}|{before.profile}",
                        f"next={after.profile}|{own}",
                        f"listed={listed[at - 1]}|{listed[at]}|{listed[at + 1]}",
                    ]
                )
            result.positions.append(GAP)
            result.features.append(_GAP_FEATURES)
    return result
