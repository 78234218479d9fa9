"""Adding and mending mentions from the exact names of streets and buildings near a post's anchors."""

from collections.abc import Iterator, Sequence

from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind, Mention
from placestream.resolve import words
from placestream.resolve.anchors import Search, hint_anchors, in_address
from placestream.resolve.area import Area
from placestream.resolve.ballot import Ballot
from placestream.resolve.ballots import BallotMaker, Spans, overlaid
from placestream.resolve.readings import word_language
from placestream.resolve.relations import FINE
from placestream.resolve.streets import possible_anchors
from placestream.resolve.surroundings import Hint
from placestream.text.frequency import zipf_table
from placestream.text.tokens import JOINER, Tokens, name_key, tokenise

_MENDED_CONFIDENCE = 0.9
_MOST_ANCHORS = 16  # keeps a long post linear
_LONGEST_SIDE = 6  # tokens in one street of a crossing: "Martin Luther King Jr. Blvd"
# Shops are called "The Office" and "Buenos Días". Lower-case words all this common need a street word among them.
_EVERYDAY_ZIPF = 4.3

_Run = tuple[int, int, Kind]  # first token, stop token


class Mender:
    def __init__(self, gazetteer: Gazetteer, maker: BallotMaker) -> None:
        self._gazetteer, self._maker = gazetteer, maker

    def mend(
        self, text: str, lang: str | None, ballots: list[Ballot], hints: Sequence[Hint], area: Area | None
    ) -> list[Ballot]:
        towns = dict.fromkeys(anchor for ballot in ballots for _, anchor in possible_anchors(ballot))
        search = Search(self._gazetteer, [*hint_anchors(hints), *towns][:_MOST_ANCHORS], area)
        if not search:
            return ballots
        tokens = tokenise(text, word_language(lang))
        shown = [ballot for ballot in ballots if not ballot.hidden]
        spans, own = Spans(shown), Spans([ballot for ballot in shown if ballot.is_own])
        names = Spans([ballot for ballot in shown if self._gazetteer.count(ballot.reading.key)])
        runs = [*self._crossings(tokens, search), *self._names(tokens, search, lang)]
        better, taken = [], 0
        for first, stop, kind in sorted(runs, key=lambda run: (run[0], -run[1])):
            start, end = tokens.starts[first], tokens.ends[stop - 1]
            if first < taken or own.first_over(start, end) or names.enclose(start, end):
                continue
            taken = stop
            for mention in self._mended(text, Mention(start, end, kind, _MENDED_CONFIDENCE), spans):
                better += self._maker.for_mention(text, lang, mention)
        return overlaid(ballots, better)

    def _mended(self, text: str, name: Mention, spans: Spans) -> list[Mention]:
        """What replaces the mentions that a name overlaps."""
        over = spans.first_over(name.start, name.end)
        if over is None:
            return [name]
        if (over.start, over.end) == (name.start, name.end):
            return [Mention(over.start, over.end, name.kind, max(over.confidence, name.confidence))]
        if not spans.enclose(name.start, name.end):
            return [name]
        before, after = name_key(text[over.start : name.start]).split(), text[name.end : over.end].lstrip(" ,.-#")
        sides = (before, name_key(after).split())
        if any(side and side[at] in words.CROSSING for side, at in zip(sides, (-1, 0), strict=True)):
            return [name]
        if all(map(in_address, before)) and any(
            entry.kind is Kind.CITY for entry in self._gazetteer.lookup(name_key(after))
        ):
            return [name, Mention(over.end - len(after), over.end, Kind.OTHER, over.confidence)]
        return []  # "Old Pratt Street Road" is not Pratt Street

    def _names(self, tokens: Tokens, search: Search, lang: str | None) -> Iterator[_Run]:
        zipf = zipf_table(word_language(lang))
        for first, stop, kind, *_ in self._gazetteer.scan(tokens.keys):
            keys = [key for key in tokens.keys[first:stop] if key]
            if kind not in FINE or len(keys) < 2:
                continue
            telling = (
                not words.STREET.isdisjoint(keys)
                or (tokens.words[first].istitle() and tokens.words[stop - 1].istitle())
                or any(zipf.get(key, 0) < _EVERYDAY_ZIPF for key in keys)
            )
            if telling and (found := search.named(" ".join(keys))):
                yield first, stop, found[0].entry.kind

    def _crossings(self, tokens: Tokens, search: Search) -> Iterator[_Run]:
        """Both sides of each "Pratt and Light" whose streets do cross."""
        keys = tokens.keys
        for at in range(1, len(keys) - 1):
            if keys[at] not in words.CROSSING or keys[at - 1] in words.CROSSING:
                continue
            after = at + 1 + (keys[at + 1] in words.CROSSING)  # "esquina con"
            lefts = [(first, at) for first in range(max(0, at - _LONGEST_SIDE), at)]
            rights = [(after, stop) for stop in range(min(len(keys), after + _LONGEST_SIDE), after, -1)]
            left = next((side for side in lefts if search.streets(_key(tokens, side))), None)
            right = left and next((side for side in rights if search.streets(_key(tokens, side))), None)
            if not left or not right or not _reads_as_crossing(tokens, left, right):
                continue
            if search.crossings(_key(tokens, left), _key(tokens, right)):
                yield *left, Kind.STREET
                yield *right, Kind.STREET


def _key(tokens: Tokens, side: tuple[int, int]) -> str:
    """Empty unless the side starts and ends with a word of the name."""
    keys = tokens.keys[side[0] : side[1]]
    if not keys[0].isalnum() or not (keys[-1].isalnum() or keys[-1] == JOINER):
        return ""
    return " ".join(filter(None, keys))


def _reads_as_crossing(tokens: Tokens, left: tuple[int, int], right: tuple[int, int]) -> bool:
    """ "No water and light" is no crossing, though Water Street meets Light Street."""
    return (
        (left[0] > 0 and tokens.keys[left[0] - 1] in words.CORNER)
        or not words.STREET.isdisjoint(tokens.keys[left[0] : right[1]])
        or (tokens.words[left[0]].istitle() and tokens.words[right[0]].istitle())
    )
