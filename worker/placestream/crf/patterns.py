"""The street and building parsers: the pack's patterns, matched against a post's symbols."""

from collections.abc import Iterable

from placestream.crf.pack import Pack
from placestream.crf.reading import Reading, Span


def match_patterns(post: Reading, pack: Pack, known: Iterable[Span]) -> list[Span]:
    """Spans that do not overlap: the leftmost, then the longest, then that of the first pattern.

    The words of `known` gazetteer matches count as names, however they are written: "plaza de puente alto".
    """
    if not pack.trigger.search(post.symbols):
        return []
    named = list(post.symbols)
    for first, stop, *_ in known:
        if stop - first > 1:
            named[first:stop] = post.symbols[first:stop].replace("n", "u")
    symbols = "".join(named)
    found = [
        Span(*match.span(match.lastindex or 0), pattern.kind, pattern.name, pattern.trust)
        for pattern in pack.patterns
        for first, stop in post.lines
        for match in pattern.regex.finditer(symbols, first, stop)
    ]
    spans: list[Span] = []
    for span in sorted(found, key=lambda span: (span.first, -span.stop)):
        if not spans or span.first >= spans[-1].stop:
            spans.append(span)
    return spans
