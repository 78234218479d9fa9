"""Weighing a post's mentions against each other."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise
from math import log1p

from placestream.resolve.ballot import Ballot
from placestream.resolve.journeys import far_ends
from placestream.resolve.links import Link
from placestream.resolve.readings import Reading
from placestream.resolve.relations import QUALIFIERS, contains
from placestream.resolve.support import Support, support
from placestream.resolve.weights import Weights, log_shares

# A mention hears this many on either side. That covers nearly every post whole, and keeps long ones linear.
NEIGHBOURS = 5
# A name whose likeliest meaning has this log prior (99.95%) yields only to the name beside it, so the rest go unheard.
_SETTLED_LOG_PRIOR = -0.0005
_BORROWED_LOG_SHARE = -0.1  # a site is this likely (90%) only to borrow the name of the town inside its own
_CACHED_PAIRS = 512  # each keeps its two readings alive


class Ranker:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._support = lru_cache(_CACHED_PAIRS)(partial(support, weights))
        self._narrowed = lru_cache(_CACHED_PAIRS // 4)(self._narrow)

    def weigh(self, text: str, ballots: Sequence[Ballot], links: Sequence[Link], contested: bool = False) -> None:
        """Casts what the other mentions say. `links` is from `read_links`.

        `contested` says that an area or GPS fix will weigh in, so that no name can be taken as settled.
        """
        # Nothing follows from the town of Blair for a post about "Blair's Cove Apartments".
        mute = {ballot for ballot in ballots if ballot.hidden and log_shares(ballot.scores)[-1] > _BORROWED_LOG_SHARE}
        # And the Nashville of "Nashville AR" draws no other name to Tennessee.
        narrowed = {
            ballot: self._narrowed(ballot.reading, following.reading, link)
            for (ballot, following), link in zip(pairwise(ballots), links, strict=True)
            if len(ballots) > 2 and link is not Link.APART and ballot.reading.entries
        }
        parted = set(far_ends(text, ballots))
        for at, ballot in enumerate(ballots):
            reading = ballot.reading
            if not reading.entries:
                continue
            heard: dict[Reading, Link] = {}
            if at < len(links) and links[at] is not Link.APART:
                heard[ballots[at + 1].reading] = links[at]
            if _is_not_at_its_address(ballots, links, at):
                heard.setdefault(ballots[at + 2].reading, Link.BEFORE)
            if at and links[at - 1] is not Link.APART:
                heard.setdefault(
                    ballots[at - 1].reading, Link.AFTER if links[at - 1] is Link.BEFORE else Link.LISTED_AFTER
                )
            for other in neighbours(ballots, at) if contested or reading.top_log_prior < _SETTLED_LOG_PRIOR else ():
                said = other.reading
                unheard = other in mute or (ballot, other) in parted
                if said.key != reading.key and said.entries and not unheard and said not in heard:
                    heard[narrowed.get(other, said)] = Link.APART
            if heard:
                self._cast(ballot, [self._support(reading, other, link) for other, link in heard.items()])

    def _narrow(self, reading: Reading, following: Reading, link: Link) -> Reading:
        """What a name is likely to mean, given the one after it."""
        scores = reading.scores.copy()
        for option, strength, _ in self._support(reading, following, link):
            scores[option] += strength
        return replace(reading, log_priors=log_shares(scores))

    def _cast(self, ballot: Ballot, supports: list[tuple[Support, ...]]) -> None:
        """The strongest support for an option counts in full. The rest mostly repeat it, and count for less."""
        strongest: dict[int, Support] = {}
        rest: dict[int, float] = {}
        for found in supports:
            for offered in found:
                held = strongest.setdefault(offered.option, offered)
                if held is not offered:
                    rest[offered.option] = rest.get(offered.option, 0) + min(held.strength, offered.strength)
                    if offered.strength > held.strength:
                        strongest[offered.option] = offered
        for option, strength, evidence in strongest.values():
            ballot.scores[option] += strength
            ballot.cast.append((option, evidence))
        for option, strength in rest.items():
            if option != ballot.unlisted:
                ballot.vote(option, {"more names agree": log1p(strength)}, self._weights)


def _is_not_at_its_address(ballots: Sequence[Ballot], links: Sequence[Link], at: int) -> bool:
    """In "Holland Park, Pflugerville, Texas" the state goes for the first name too, and may have no such place."""
    if at + 1 >= len(links) or Link.APART in links[at : at + 2]:
        return False
    own, middle, outer = (ballot.reading.entries for ballot in ballots[at : at + 3])
    if not middle or not outer or outer[0].kind not in QUALIFIERS or QUALIFIERS & {own[0].kind, middle[0].kind}:
        return False
    own_inside, middle_inside = (any(contains(outer[0], entry) for entry in entries) for entries in (own, middle))
    return middle_inside and not own_inside


def neighbours(ballots: Sequence[Ballot], at: int) -> list[Ballot]:
    return [*ballots[max(0, at - NEIGHBOURS) : at], *ballots[at + 1 : at + 1 + NEIGHBOURS]]


def carry_over(ballots: Sequence[Ballot], links: Sequence[Link]) -> None:
    """Once a post has said "Paris, Texas", a bare "Paris" elsewhere in it means the same."""
    paired: dict[int, Ballot] = {}
    for at, link in enumerate(links):
        inner, outer = ballots[at].entry, ballots[at + 1].entry
        if link is not Link.APART and inner and outer and contains(outer, inner):
            paired[at], paired[at + 1] = ballots[at], ballots[at + 1]
    if not paired or len(paired) == len(ballots):
        return
    first = {ballot.reading: ballot for ballot in reversed(paired.values())}
    for at, ballot in enumerate(ballots):
        bare = at not in paired and (at == len(links) or links[at] is not Link.BEFORE)
        if bare and (said := first.get(ballot.reading)):
            ballot.scores, ballot.cast = said.scores.copy(), said.cast.copy()
            ballot.entry, ballot.confidence = said.entry, said.confidence
