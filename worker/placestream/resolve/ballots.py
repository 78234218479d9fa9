"""From the extractor's mentions and the user's own places to ballots."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from placestream.crf.demonyms import Demonyms
from placestream.gazetteer.alternates import is_common
from placestream.gazetteer.entry import Entry
from placestream.gazetteer.index import Gazetteer
from placestream.places import FINE, Kind, Mention
from placestream.resolve.ballot import Ballot
from placestream.resolve.beside import Beside
from placestream.resolve.compounds import Compounds
from placestream.resolve.inner_towns import KNOWN_PROMINENCE
from placestream.resolve.lists import listed_divisions
from placestream.resolve.own_places import OwnPlaces
from placestream.resolve.ranking import neighbours
from placestream.resolve.readings import Readings
from placestream.resolve.relations import QUALIFIERS, contains
from placestream.resolve.rivers import with_rivers
from placestream.resolve.spans import Spans
from placestream.resolve.topic_tags import TopicTags
from placestream.resolve.weights import Weights
from placestream.resolve.wording import is_in_a_crossing
from placestream.text.frequency import word_language
from placestream.text.tokens import name_key, tokenise

_NO_BUILDING = (" Region", " Island")  # whatever the extractor took it for


class BallotMaker:
    def __init__(self, gazetteer: Gazetteer, weights: Weights, demonyms: Demonyms, pin_demonyms: bool) -> None:
        self._gazetteer = gazetteer
        self._weights = weights
        self._readings = Readings(gazetteer, weights, demonyms, pin_demonyms)
        self._compounds = Compounds(gazetteer)
        self._tags = TopicTags(gazetteer)
        self._beside = Beside(gazetteer, self._readings, self.for_mention)

    def ballots(
        self, text: str, lang: str | None, mentions: Sequence[Mention], own: OwnPlaces | None = None
    ) -> list[Ballot]:
        """In the order of the text. A town inside a name has a hidden ballot after the name's."""
        ballots: list[Ballot] = []
        mentions = self._tags.added_to(mentions, text, lang)
        if lang == "es":
            mentions = with_rivers(self._gazetteer, mentions, text)
        for at, mention in enumerate(mentions, 1):
            self._beside.add(text, lang, ballots, mention, mentions[at : at + 1])
        for at, name in listed_divisions(text, ballots).items():
            if self._gazetteer.lookup(name_key(name)):
                bare, full = ballots[at], self._readings.of(name, lang, False)
                if _is_a_county_elsewhere(bare, full.entries, neighbours(ballots, at)):
                    continue
                # The block list also goes by the name as the post has it.
                ballots[at] = Ballot(bare.mention, replace(full, spellings=full.spellings | bare.reading.spellings))
        return self._with_own_places(text, lang, ballots, own) if own else ballots

    def for_mention(self, text: str, lang: str | None, mention: Mention) -> list[Ballot]:
        name = text[mention.start : mention.end]
        whole = Ballot(mention, self._readings.of(name, lang, mention.kind in FINE and not name.endswith(_NO_BUILDING)))
        if lang == "es" and whole.reading.entries and is_in_a_crossing(text, mention):
            whole.vote(whole.unlisted, {"one street of a crossing": 1}, self._weights)
        if "taken for a street or building" in whole.reading.evidence[-1] and _may_be_no_town(text, whole):
            whole.vote(whole.unlisted, {"named as streets and shops are": 1}, self._weights)
        likeliest = whole.reading.evidence[0]
        guessed = "misspelled" in likeliest or ("part of" in likeliest and " s " in whole.reading.key)
        if (whole.reading.entries and not guessed) or not whole.reading.key:
            return [whole]
        parts = self._compounds.parts(name, lang, mention.kind)
        # Two names beat a guess at one: "FergusonMO" is no slip, and "California's Central Valley" not the state.
        if not parts or (guessed and parts.doubt is not None):
            return [whole]
        pieces = [
            Ballot(
                Mention(mention.start + start, mention.start + end, Kind.OTHER, mention.confidence),
                self._readings.of(name[start:end], lang, False),
                hidden=parts.doubt is not None,
            )
            for start, end in parts.spans
        ]
        if parts.doubt is None:
            return pieces
        pieces[0].vote(pieces[0].unlisted, parts.doubt, self._weights)
        if mention.kind is not Kind.STREET:
            whole.town = pieces[0]
        return [whole, *pieces]

    def _with_own_places(self, text: str, lang: str | None, ballots: list[Ballot], own: OwnPlaces) -> list[Ballot]:
        # An own place takes the place of what it overlaps, but "Spring" leaves "Spring Valley" alone.
        names = spans_of(ballot for ballot in ballots if self._gazetteer.lookup(ballot.reading.key))
        found = [
            Ballot(Mention(start, end, entries[0].kind, 1.0), self._readings.of_entries(key, lang, entries))
            for start, end, key, entries in own.find(tokenise(text, word_language(lang)))
            if not names.enclose(start, end)
        ]
        return overlaid(ballots, found)


def _is_a_county_elsewhere(bare: Ballot, with_the_word: Sequence[Entry], others: Sequence[Ballot]) -> bool:
    """England's counties lack the word, so "Kent and Sussex counties, England" must keep its bare names."""
    counties = [entry for entry in bare.reading.entries if entry.kind is Kind.COUNTY]
    wholes = [entry for other in others for entry in other.reading.entries[:1] if entry.kind in QUALIFIERS]
    return any(contains(whole, county) for whole in wholes for county in counties) and not any(
        contains(whole, county) for whole in wholes for county in with_the_word
    )


def _may_be_no_town(text: str, ballot: Ballot) -> bool:
    """A bare "Elgin" may be a street, and "Union Hall" or "Chuy's" a building. "Goodna" is the town it seems."""
    mention, reading = ballot.mention, ballot.reading
    if mention.kind is Kind.STREET:
        return True
    if " " in reading.key and reading.entries[0].prominence >= KNOWN_PROMINENCE:  # "Gold Coast"
        return False
    return is_common(reading.key) or text.startswith(("'s", "’s"), mention.end)


def spans_of(ballots: Iterable[Ballot]) -> Spans:
    return Spans(ballot.mention for ballot in ballots if not ballot.hidden)


def overlaid(ballots: list[Ballot], better: list[Ballot]) -> list[Ballot]:
    """The better ballots, and those of the others that they do not overlap."""
    if not better:
        return ballots
    spans = spans_of(better)
    kept, dropped = [], False
    for ballot in ballots:
        if not ballot.hidden:  # a hidden ballot goes with the name that it is inside
            dropped = spans.first_over(ballot.mention.start, ballot.mention.end) is not None
        if not dropped:
            kept.append(ballot)
    return sorted(kept + better, key=lambda ballot: ballot.mention.start)
