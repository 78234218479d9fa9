"""Merging the parsers' spans into mentions, by position and with a confidence each."""

from placestream.crf.reading import Reading, Span
from placestream.places import Kind, Mention

LEAST_CONFIDENCE = 0.5
_CALLED = frozenset({"person", "storm"})


def merge(post: Reading, spans: dict[Span, float], least_confidence: float = LEAST_CONFIDENCE) -> list[Mention]:
    """`spans` have the tagger's probability. Each parser that found a span takes its share off the remaining doubt.

    A span that needs no help from the tagger takes in those inside it. Of other overlaps the surest stays, and then
    the longest. Repeats of a name are separate spans, so they all stay.
    """
    doubts: dict[tuple[int, int], float] = {}
    kinds: dict[tuple[int, int], Kind] = {}
    standing = {at: span for span in spans if span.trust >= LEAST_CONFIDENCE for at in range(span.first, span.stop)}
    for span, probability in spans.items():
        extent, whole = (span.first, span.stop), standing.get(span.first)
        if whole and span.stop <= whole.stop and extent != (whole.first, whole.stop):
            continue
        doubts[extent] = doubts.get(extent, 1 - probability) * (1 - span.trust)
        kinds.setdefault(extent, span.kind)
    taken: set[int] = set()
    mentions = []
    for (first, stop), doubt in sorted(doubts.items(), key=lambda item: (item[1], item[0][0] - item[0][1])):
        if 1 - doubt >= least_confidence and taken.isdisjoint(range(first, stop)) and not _is_called(post, first):
            taken.update(range(first, stop))
            if mention := _trimmed(post, first, stop, kinds[first, stop], 1 - doubt):
                mentions.append(mention)
    return sorted(mentions, key=lambda mention: mention.start)


def _is_called(post: Reading, first: int) -> bool:
    """Whether a given name follows a word for a person or a storm: "mi tía Concepción".

    The tagger has met some such names so often as towns that no context outweighs them.
    """
    words = post.words
    named = first > 0 and "given_name" in words[first].classes and not _CALLED.isdisjoint(words[first - 1].classes)
    return named and all(first != start for start, _ in post.lines)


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
