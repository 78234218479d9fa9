"""Merging the parsers' spans into mentions, by position and with a confidence each."""

from placestream.crf.reading import Reading, Span
from placestream.places import Kind, Mention

LEAST_CONFIDENCE = 0.5


def merge(post: Reading, spans: dict[Span, float], least_confidence: float = LEAST_CONFIDENCE) -> list[Mention]:
    """`spans` have the tagger's probability. Each parser that found a span takes its share off the remaining doubt.

    Where spans overlap the surest stays, and then the longest. Repeats of a name are separate spans, so they all stay.
    """
    doubts: dict[tuple[int, int], float] = {}
    kinds: dict[tuple[int, int], Kind] = {}
    for span, probability in spans.items():
        extent = span.first, span.stop
        doubts[extent] = doubts.get(extent, 1 - probability) * (1 - span.trust)
        kinds.setdefault(extent, span.kind)
    taken: set[int] = set()
    mentions = []
    for (first, stop), doubt in sorted(doubts.items(), key=lambda item: (item[1], item[0][0] - item[0][1])):
        if 1 - doubt >= least_confidence and taken.isdisjoint(range(first, stop)):
            taken.update(range(first, stop))
            if mention := _trimmed(post, first, stop, kinds[first, stop], 1 - doubt):
                mentions.append(mention)
    return sorted(mentions, key=lambda mention: mention.start)


def _trimmed(post: Reading, first: int, stop: int, kind: Kind, confidence: float) -> Mention | None:
    words, symbols = post.words, post.symbols
    while first < stop and words[first].shape == ".":
        first += 1
    while first < stop and (symbols[stop - 1] == "l" or words[stop - 1].shape == "."):
        if symbols[stop - 1] == "q" and symbols.count("q", first, stop) % 2 == 0:
            break  # closes a quotation inside the name
        stop -= 1
    if first == stop:
        return None
    return Mention(post.tokens.starts[first], post.tokens.ends[stop - 1], kind, round(confidence, 3))
