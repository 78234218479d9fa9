"""Mentions in, matched places and the post's location out."""

from collections.abc import Sequence

from placestream.crf.demonyms import Demonyms
from placestream.gazetteer.index import Gazetteer
from placestream.places import Location, Mention, Place
from placestream.posts.post import Post
from placestream.resolve.area import Area
from placestream.resolve.ballot import Ballot, match
from placestream.resolve.ballots import BallotMaker
from placestream.resolve.clues import Clues
from placestream.resolve.coordinates import typed_point
from placestream.resolve.knowledge import Knowledge
from placestream.resolve.links import read_links
from placestream.resolve.location import best_ballot, text_location, without_issuers
from placestream.resolve.mending import Mender
from placestream.resolve.metadata import Metadata, typed_location
from placestream.resolve.ranking import Ranker, carry_over
from placestream.resolve.streets import Streets
from placestream.resolve.surroundings import Hint, weigh_surroundings
from placestream.resolve.weights import Weights, weights_in
from placestream.resolve.wording import weigh_doubt, weigh_wording
from placestream.settings.geoparser import GeoparserSettings

# A name whose likeliest meaning has this log prior (99%), and that nothing contests, is beyond
# what the wording can change.
_SETTLED_LOG_PRIOR = -0.01
# Looking for a profile, clues and demonyms is dear, and they hardly ever move a pin that is this sure.
_SETTLED_PIN = 0.997


class Resolver:
    """A result depends on the post, the settings and the user's files alone. Threads may share one resolver."""

    def __init__(self, gazetteer: Gazetteer, settings: GeoparserSettings, weights: Weights | None = None) -> None:
        self._gazetteer, self._settings = gazetteer, settings
        self._weights = weights = weights or weights_in(settings.models)
        self._knowledge = Knowledge(gazetteer, settings)
        self._demonyms = Demonyms(gazetteer)
        self._clues = Clues(gazetteer)
        self._maker = BallotMaker(gazetteer, weights, self._demonyms, settings.demonym_mentions)
        self._ranker = Ranker(weights)
        self._metadata = Metadata(self._maker, self._ranker)
        self._streets = Streets(gazetteer, weights)
        # The default gazetteer has only a few landmarks, so nothing is spent on combing posts for its streets.
        self._mender = Mender(gazetteer, self._maker) if settings.gazetteer else None

    def resolve(
        self, post: Post, lang: str | None, mentions: Sequence[Mention]
    ) -> tuple[tuple[Place, ...], Location | None]:
        """The places are the mentions, mended where the gazetteer or the user's own places know better."""
        text, area = post.text, self._knowledge.area.value
        typed = typed_point(text)
        ballots = self.count(post, lang, mentions, Hint("GPS", typed.point) if typed and typed.certain else None)
        pinned = [ballot for ballot in ballots if ballot.entry and not ballot.blocked]
        pinned = without_issuers(text, pinned)
        location = text_location(self._gazetteer, text, best_ballot(text, pinned, area), area) if pinned else None
        if typed:
            location = typed_location(typed, location, area)
        places = tuple([self._place(text, ballot) for ballot in ballots if not ballot.hidden])
        return places, location or self._own_location(post, lang, area)

    def count(
        self, post: Post, lang: str | None, mentions: Sequence[Mention], typed: Hint | None = None
    ) -> list[Ballot]:
        """A decided ballot for each mention, in the order of the text. Training reads their evidence."""
        text, knowledge = post.text, self._knowledge
        area = knowledge.area.value
        ballots = self._maker.ballots(text, lang, mentions, knowledge.places.value)
        if not ballots and not self._mender:
            return ballots
        hints = self._metadata.whereabouts(post, lang)
        if typed:
            hints.append(typed)
        if self._mender:
            ballots = self._mender.mend(text, lang, ballots, hints, area)
        street_level = self._mender is not None or any(ballot.reading.names_a_building for ballot in ballots)
        if street_level:
            self._streets.vouch_for_towns(ballots)
        self._weigh(post, lang, ballots, hints, area)
        if street_level:
            self._streets.place(text, ballots, hints, area)
        if blocked := knowledge.blocked.value:
            blocked.mark(ballots)
        return ballots

    def reload(self) -> bool:
        """Reads again those of the area, places and block-list files that changed, and says whether any did.

        Raises PlacestreamError while a file is bad. Its last good version stays in use.
        """
        return self._knowledge.reload()

    def admits(self, location: Location | None) -> bool:
        """False for a post that the area's mode keeps from being published."""
        return self._settings.area_mode != "only" or bool(location and location.in_area)

    def _own_location(self, post: Post, lang: str | None, area: Area | None) -> Location | None:
        """By the post's GPS fix or place tag."""
        location, blocked = self._metadata.location(post, lang, area), self._knowledge.blocked.value
        if blocked and location and location.name and location.name.partition(",")[0] in blocked:
            return None
        return location

    def _weigh(self, post: Post, lang: str | None, ballots: list[Ballot], hints: list[Hint], area: Area | None) -> None:
        weights = self._weights
        links = read_links(post.text, ballots) if len(ballots) > 1 else []
        if links:
            self._ranker.weigh(post.text, ballots, links, contested=bool(hints or area))
        if hints or area:
            weigh_surroundings(ballots, links, hints, area, weights)
        for ballot in ballots:
            if ballot.cast or ballot.reading.top_log_prior < _SETTLED_LOG_PRIOR or ballot.reading.rivers:
                weigh_wording(post.text, ballot, weights)
            weigh_doubt(ballot, weights)
            ballot.decide()
        in_doubt = any(ballot.confidence < _SETTLED_PIN and ballot.reading.entries for ballot in ballots)
        if in_doubt and (faint := self._faint_hints(post, lang, ballots)):
            weigh_surroundings(ballots, links, faint, None, weights)
            for ballot in ballots:
                ballot.decide()
        if len(ballots) > 2:
            carry_over(ballots, links)

    def _faint_hints(self, post: Post, lang: str | None, ballots: list[Ballot]) -> list[Hint]:
        hints = [*self._metadata.home(post, lang), *self._clues.hints(post.text, lang, ballots)]
        peoples = {place.country for place in self._demonyms.places_in(post.text, lang or "")}
        return [*hints, Hint("demonym", countries=peoples)] if peoples else hints

    def _place(self, text: str, ballot: Ballot) -> Place:
        mention, (entry, confidence) = ballot.mention, ballot.pin()
        return Place(
            text[mention.start : mention.end],
            mention.start,
            mention.end,
            entry.kind if entry and entry is ballot.entry else mention.kind,
            mention.confidence,
            match(entry, confidence) if entry else None,
            *(ballot.candidates(self._weights) if self._settings.explain else ()),
        )
