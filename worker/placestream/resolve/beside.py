"""Mending a mention by what stands beside it: a compass word, "New" or its town before, its state after."""

import re
from collections.abc import Callable, Sequence

from placestream.gazetteer.alternates import zipf
from placestream.gazetteer.entry import Entry, Form
from placestream.gazetteer.index import Gazetteer
from placestream.places import Kind, Mention
from placestream.resolve import words
from placestream.resolve.ballot import Ballot
from placestream.resolve.geometry import distance_km
from placestream.resolve.links import adjoin
from placestream.resolve.readings import Readings
from placestream.resolve.relations import LOCAL_RADIUS_KM, QUALIFIERS, contains
from placestream.text.tokens import name_key

# A capitalised word or two. A short one must be all capitals or end the phrase: "Salem, OR", but not "Salem, In case".
_AFTER_COMMA = re.compile(
    r", ?([A-Z]{2,3}\b(?! [A-Z]{2})|[A-Z][^\W\d_]{3,}|[A-Z][a-z]{1,2}\b(?! [a-z]))( [A-Z][^\W\d_]+)?"
)
# Without a comma or capitals, only a code that is no common word: "Pasadena TX" and "tampa, fl", but not "Boston OH".
_BARE_CODE = re.compile(r"(?<=[a-z])(?: ?(?=[A-Z])| ?, )([A-Z]{2}|[a-z]{2})\b(?! [A-Z]{2})")
_CODE_IS_A_WORD_ZIPF, _LONGEST_CODE = 4.7, 3
_BEFORE_COMMA = re.compile(r"(?<![\w@'’-])(?:[A-Z][^\W\d_]+ ){0,2}[A-Z][^\W\d_]{3,}$")
_SIDE_TO_WHOLE = re.compile(r"(?i)(?:(?<=\b\w)\.|(?<=\b\w\w)\.)?(?: of(?: the)?)? #?")
_REST_OF_HASHTAG = re.compile(r"[a-z]{2,20}\b")
_NEW = "New "
_LONGEST_TOWN = 40  # characters
_PLAINLY_A_PLACE = 0.5  # Zipf points: the word is less than three times as common as its places explain
_SIZEABLE_PROMINENCE = 4.3  # 20,000 people


class Beside:
    def __init__(
        self, gazetteer: Gazetteer, readings: Readings, for_mention: Callable[[str, str | None, Mention], list[Ballot]]
    ) -> None:
        self._gazetteer, self._readings, self._for_mention = gazetteer, readings, for_mention

    def add(
        self, text: str, lang: str | None, ballots: list[Ballot], mention: Mention, following: Sequence[Mention]
    ) -> None:
        """Appends the mention's ballots to those of the mentions before it. `following` holds the next, if any."""
        mention = self._whole_hashtag(text, mention, following)
        if text.endswith(_NEW, ballots[-1].mention.end if ballots else 0, mention.start):
            mention = self._with_new(text, mention)
        found = self._for_mention(text, lang, mention)
        if ballots and ballots[-1].reading.key in words.SIDES and _is_side_of(text, ballots, found[0]):
            side = ballots.pop().mention
            if "#" not in (between := text[side.end : mention.start]) and "of" not in between.lower():
                found = self._for_mention(
                    text, lang, Mention(side.start, mention.end, mention.kind, mention.confidence)
                )
        if text.endswith(", ", 0, mention.start):
            self._mend_town(text, lang, ballots, found[0])
        ballots += found
        if text.startswith(",", mention.end) or _BARE_CODE.match(text, mention.end):
            ballots += self._missed_division(text, lang, ballots[-1], following)

    def _whole_hashtag(self, text: str, mention: Mention, following: Sequence[Mention]) -> Mention:
        """Word frequencies split "#Abacos" after "Aba", and the whole is a name too."""
        rest = text.endswith("#", 0, mention.start) and _REST_OF_HASHTAG.match(text, mention.end)
        if not rest or (following and following[0].start < rest.end()):
            return mention
        whole = Mention(mention.start, rest.end(), mention.kind, mention.confidence)
        return whole if self._gazetteer.lookup(name_key(text[whole.start : whole.end])) else mention

    def _with_new(self, text: str, mention: Mention) -> Mention:
        """Half of "Radio New Zealand" would be pinned in Denmark. A headline's "New Mexico quake" is left as it is."""
        whole = Mention(mention.start - len(_NEW), mention.end, mention.kind, mention.confidence)
        new, old = (self._gazetteer.lookup(name_key(text[span.start : span.end]))[:1] for span in (whole, mention))
        return whole if new and all(new[0].prominence > entry.prominence for entry in old) else mention

    def _mend_town(self, text: str, lang: str | None, ballots: list[Ballot], state: Ballot) -> None:
        """Adds the "Paris" of "Paris, Texas" if the extractor passed over it, and lifts its doubt if it had any."""
        states = [entry for entry in state.reading.entries if entry.kind is Kind.STATE]
        if not states:
            return
        end, confidence = state.mention.start - len(", "), state.mention.confidence
        taken = max((ballot.mention.end for ballot in ballots[-2:]), default=0)
        if taken == end:
            town = ballots[-1]
            if town.mention.confidence < confidence and _is_town_in(town, states):
                town.mention = Mention(town.mention.start, town.mention.end, town.mention.kind, confidence)
        elif found := _BEFORE_COMMA.search(text, max(taken, end - _LONGEST_TOWN), end):
            mention = Mention(found.start(), end, Kind.OTHER, confidence)
            town = Ballot(mention, self._readings.of(found[0], lang, False))
            # "Welcome, North Carolina" and "Johnson, Texas" may be a greeting and a person, but not "Mobile, AL".
            plain = town.reading.evidence[-1].get("ordinary word", 0) < _PLAINLY_A_PLACE
            coded = [entry for entry in states if entry.form is Form.ABBREVIATION]
            if (plain and _is_town_in(town, states)) or _is_town_in(town, coded, _SIZEABLE_PROMINENCE):
                ballots.append(town)

    def _missed_division(self, text: str, lang: str | None, town: Ballot, following: Sequence[Mention]) -> list[Ballot]:
        """The "MA" of "Charlestown, MA", if the extractor passed over it. Without it the pin could be a namesake."""
        room = town.mention.end, following[0].start if following else len(text)
        found = _AFTER_COMMA.match(text, *room) or _BARE_CODE.match(text, *room)
        if not found or not town.reading.entries:
            return []
        start, ends = found.start(1), {found.end(), found.end(1)}
        # "Athens, Al Jazeera reports" is no more in Alabama than "Boston OH" is in Ohio.
        unsure = found.re is _BARE_CODE or (found[2] and len(found[1]) <= _LONGEST_CODE and found[1].istitle())
        if unsure and zipf(found[1].lower()) >= _CODE_IS_A_WORD_ZIPF:
            ends.remove(found.end(1))
        for end in sorted(ends, reverse=True):
            divisions = [
                entry for entry in self._gazetteer.lookup(name_key(text[start:end])) if entry.kind in QUALIFIERS
            ]
            if any(contains(outer, inner) for outer in divisions for inner in town.reading.entries):
                return self._for_mention(text, lang, Mention(start, end, Kind.OTHER, town.mention.confidence))
        return []


def _is_side_of(text: str, ballots: list[Ballot], whole: Ballot) -> bool:
    """Whether the last ballot is the "NE" of "NE Ohio" or the "east coast" of "east coast of Honshu", and no name."""
    side = ballots[-1]
    if side.hidden or not _SIDE_TO_WHOLE.fullmatch(text, side.mention.end, whole.mention.start):
        return False
    meanings = side.reading.entries
    towns = ballots[-2].reading.entries if len(ballots) > 1 and adjoin(text, ballots[-2], side) else []
    if any(contains(state, town) for state in meanings for town in towns):  # "Pilger, NE #Omaha"
        return False
    if not whole.reading.entries:
        return True
    outer = whole.reading.entries[0]
    if any(own.id == outer.id for own in meanings):  # "NE #Nebraska"
        return False
    spelt_out = [entry for entry in meanings if entry.form is not Form.ABBREVIATION]  # West is a town near Waco
    return not any(contains(outer, own) or distance_km(outer, own) < LOCAL_RADIUS_KM for own in spelt_out)


def _is_town_in(ballot: Ballot, states: Sequence[Entry], least_prominence: float = 0) -> bool:
    towns = (entry for entry in ballot.reading.entries if entry.kind is Kind.CITY and entry.form is Form.PRIMARY)
    return any(town.prominence >= least_prominence and contains(state, town) for town in towns for state in states)
