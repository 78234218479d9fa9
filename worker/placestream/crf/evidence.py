"""What the gazetteer, street and building parsers make of a post: the tagger's input, in training and in use."""

from collections.abc import Sequence
from typing import NamedTuple

from placestream.crf.features import Items, items
from placestream.crf.hashtags import HashtagSplitter
from placestream.crf.lexicon import Lexicon
from placestream.crf.named import NamedLocationParser
from placestream.crf.names import Name, Names
from placestream.crf.pack import Pack
from placestream.crf.patterns import match_patterns
from placestream.crf.reading import Reading, Span, read
from placestream.crf.words import Words
from placestream.gazetteer.index import Gazetteer


class Evidence(NamedTuple):
    post: Reading
    spans: list[Span]  # found by the three parsers that need no training
    items: Items


class Examiner:
    def __init__(self, gazetteer: Gazetteer, pack: Pack, lexicon: Lexicon) -> None:
        names = Names(gazetteer, pack)
        self._pack = pack
        self._words = Words(pack, lexicon, names)
        self._hashtags = HashtagSplitter(gazetteer, pack, names)
        self._named = NamedLocationParser(gazetteer, names)

    def examine(self, text: str) -> Evidence:
        return self.examine_all([text])[0]

    def examine_all(self, texts: Sequence[str]) -> list[Evidence]:
        """Each step is taken for every text before the next, which keeps its tables in the processor's cache."""
        posts = [read(text, self._pack, self._words, self._hashtags) for text in texts]
        matches = [self._named.matches(post) for post in posts]
        return list(map(self._evidence, posts, matches, strict=True))

    def _evidence(self, post: Reading, matches: list[tuple[Span, Name]]) -> Evidence:
        named = [span for span, _ in matches if span.trust]
        patterns = match_patterns(post, self._pack, named)
        spans = named + [span for span in patterns if span.trust]
        return Evidence(post, spans, items(post, matches, patterns, self._words.edge))
