"""Adding and mending mentions where a street-level gazetteer knows better than the extractor."""

from collections.abc import Sequence

from placestream.gazetteer.index import Gazetteer
from placestream.places import FINE, Kind, Mention
from placestream.resolve import words
from placestream.resolve.anchors import Search, hint_anchors, in_address
from placestream.resolve.area import Area
from placestream.resolve.ballot import Ballot
from placestream.resolve.ballots import BallotMaker, overlaid, spans_of
from placestream.resolve.proposals import Proposals, Run
from placestream.resolve.spans import Spans
from placestream.resolve.streets import possible_anchors
from placestream.resolve.surroundings import Hint
from placestream.text.frequency import word_language, zipf_table
from placestream.text.tokens import name_key, tokenise

_MENDED_CONFIDENCE = 0.9
_MOST_ANCHORS = 16  # keeps a long post linear
_TOWNS = (Kind.CITY, Kind.NEIGHBOURHOOD)


class Mender:
    def __init__(self, gazetteer: Gazetteer, maker: BallotMaker) -> None:
        self._gazetteer, self._maker = gazetteer, maker

    def mend(
        self, text: str, lang: str | None, ballots: list[Ballot], hints: Sequence[Hint], area: Area | None
    ) -> list[Ballot]:
        anchors = dict.fromkeys(anchor for ballot in ballots for _, anchor in possible_anchors(ballot))
        search = Search(self._gazetteer, [*hint_anchors(hints), *anchors][:_MOST_ANCHORS], area)
        if not search:
            return ballots
        tokens = tokenise(text, word_language(lang))
        proposals = Proposals(self._gazetteer, search, tokens, zipf_table(word_language(lang)))
        shown = [ballot for ballot in ballots if not ballot.hidden]
        spans, own = spans_of(shown), spans_of([ballot for ballot in shown if ballot.is_own])
        known = [ballot for ballot in shown if self._gazetteer.lookup(ballot.reading.key)]
        names = spans_of(known)
        towns = spans_of([ballot for ballot in known if ballot.reading.entries and ballot.mention.kind not in FINE])
        better, taken = [], 0
        crossings = set(proposals.crossings())
        runs = [*crossings, *proposals.names()]
        for first, stop, kind in sorted(runs, key=lambda run: (run.first, -run.stop, run not in crossings)):
            start, end = tokens.starts[first], tokens.ends[stop - 1]
            # The city of Boston stays that, though a bar bears its name. A crossing's sides are beyond such doubt.
            town = towns.first_over(start, end) if Run(first, stop, kind) not in crossings else None
            if town and town.start <= start and end <= town.end:
                continue
            if first >= taken and not own.first_over(start, end) and not names.enclose(start, end):
                taken = stop
                better += self._mended(text, lang, Mention(start, end, kind, _MENDED_CONFIDENCE), spans)
        return overlaid(ballots, better)

    def _mended(self, text: str, lang: str | None, name: Mention, spans: Spans) -> list[Ballot]:
        """What replaces the mentions that a name overlaps."""
        over = spans.first_over(name.start, name.end)
        if over and (over.start, over.end) == (name.start, name.end):
            name = Mention(over.start, over.end, name.kind, max(over.confidence, name.confidence))
        ballots = self._maker.for_mention(text, lang, name)
        if not over or not spans.enclose(name.start, name.end):
            return ballots
        before = name_key(text[over.start : name.start]).split()
        rest = text[name.end : over.end].lstrip(" ,.-")
        link, _, beyond = rest.partition(" ")
        if not words.CROSSING.isdisjoint([*before[-1:], name_key(link)]):
            return ballots
        linked = name_key(link) in words.LINKS
        town = (beyond if linked else rest).lstrip(" #")
        is_town = any(entry.kind in _TOWNS for entry in self._gazetteer.lookup(name_key(town)))
        if not is_town or not all(map(in_address, before)):
            return []  # "Old Pratt Street Road" is not Pratt Street
        anchor = self._maker.for_mention(
            text, lang, Mention(over.end - len(town), over.end, Kind.OTHER, over.confidence)
        )
        if linked:  # "Teatro Guiniguada de Las Palmas" stays one mention
            ballots[0].mention = Mention(over.start, over.end, name.kind, over.confidence)
            anchor[0].hidden = True
        return [ballots[0], anchor[0]]
