"""The count for one mention: evidence is cast for its options, and one wins or none does."""

from collections import defaultdict
from math import exp, inf

from placestream.gazetteer.entry import Entry
from placestream.places import FINE, Candidate, Kind, Match, Mention
from placestream.resolve.geometry import distance_km
from placestream.resolve.readings import Reading
from placestream.resolve.relations import LOCAL_RADIUS_KM, are_nested
from placestream.resolve.weights import Evidence, Weights, log_shares

# Below this a mention gets no pin. In everyday posts, guesses just below it were wrong about as often as right.
LEAST_CONFIDENCE = 0.6
# The same for the chance that the span is a place and the entry is the one. Extractors already weigh the gazetteer,
# so the plain product is too low, and the bar is lower.
_LEAST_JOINT_CONFIDENCE = 0.4
# And for a site that is pinned on the town in its name. Of those below it, about a third lay elsewhere.
_LEAST_TOWN_CONFIDENCE = 0.7
# Entries this near each other are one pin, as are a town and the division of its name around it, up to 100 miles
# between their points. Further apart, as with New York, taking one for the other is half wrong.
_SAME_TOWN_KM, _SAME_STREET_KM, _SAME_DIVISION_KM = 25.0, 0.3, 161.0
_NEGLIGIBLE_LOG_SHARE = -7.0
_MOST_CONFIDENCE = 0.999
_EXPLAINED_CANDIDATES = 8


class Ballot:
    """Options are numbered as in the reading. Streets and buildings near an anchor may be added after them."""

    __slots__ = (
        "added",
        "blocked",
        "cast",
        "confidence",
        "crossing",
        "entry",
        "hidden",
        "mention",
        "reading",
        "scores",
        "town",
    )

    def __init__(self, mention: Mention, reading: Reading, hidden: bool = False) -> None:
        self.mention = mention
        self.reading = reading
        self.hidden = hidden  # a town inside another mention's name, which is not itself reported
        self.blocked = False
        self.scores = reading.scores.copy()
        self.cast: list[tuple[int, Evidence]] = []
        self.added: list[Entry] = []
        self.entry: Entry | None = None
        self.confidence = 0.0
        self.crossing: str | None = None  # "Pratt Street & Light Street", once the entry's point is moved there
        self.town: Ballot | None = None  # the hidden ballot of the town that this site is named after

    @property
    def unlisted(self) -> int:
        """The option that the name means something the gazetteer lacks."""
        return len(self.reading.entries)

    @property
    def is_own(self) -> bool:
        """Whether it is for one of the user's own places, whose ids are negative."""
        return bool(self.reading.entries) and self.reading.entries[0].id < 0

    def options(self) -> list[Entry | None]:
        return [*self.reading.entries, None, *self.added]

    def vote(self, option: int, evidence: Evidence, weights: Weights) -> None:
        self.scores[option] += weights.total(evidence)
        self.cast.append((option, evidence))

    def add(self, entry: Entry, evidence: Evidence, weights: Weights) -> None:
        self.added.append(entry)
        self.scores.append(0.0)
        self.vote(len(self.scores) - 1, evidence, weights)

    def keep_to(self, country: str) -> None:
        """Rules out the entries of other countries."""
        for option, entry in enumerate(self.reading.entries):
            if entry.country != country:
                self.scores[option] = -inf
                self.cast.append((option, {}))

    def decide(self) -> None:
        if self.cast:
            self.entry, self.confidence = _verdict(self.options(), log_shares(self.scores))
        else:
            reading = self.reading
            reading.verdict_alone = reading.verdict_alone or _verdict(self.options(), reading.log_priors)
            self.entry, self.confidence = reading.verdict_alone
        if self.confidence * self.mention.confidence < _LEAST_JOINT_CONFIDENCE:
            self.entry = None

    def pin(self) -> tuple[Entry | None, float]:
        """The entry to report and its confidence. An unknown site falls back on the town in its name."""
        if self.blocked:
            return None, 0.0
        if self.entry or not self.town:
            return self.entry, self.confidence
        town, confidence = self.town.pin()
        sure = town and town.radius_km <= LOCAL_RADIUS_KM and confidence >= _LEAST_TOWN_CONFIDENCE
        return (town, confidence) if sure else (None, 0.0)

    def evidence(self) -> list[dict[str, float]]:
        """For each option, all that was summed for it, before weighing."""
        sums = [defaultdict[str, float](float) for _ in self.scores]
        for option, evidence in (*enumerate(self.reading.evidence), *self.cast):
            for name, amount in evidence.items():
                sums[option][name] += amount
        return [dict(summed) for summed in sums]

    def candidates(self, weights: Weights) -> tuple[tuple[Candidate, ...], dict[str, float]]:
        """The best entries, each with its own probability, and the evidence that it is none of them."""
        weighed = [{name: round(weights[name] * n, 2) for name, n in summed.items()} for summed in self.evidence()]
        ranked = sorted(zip(log_shares(self.scores), self.options(), weighed, strict=True), key=lambda row: -row[0])
        listed = [Candidate(entry.kind, match(entry, exp(share)), why) for share, entry, why in ranked if entry]
        return tuple(listed[:_EXPLAINED_CANDIDATES]), weighed[self.unlisted]


def match(entry: Entry, confidence: float) -> Match:
    return Match(
        entry.name,
        entry.admin1,
        entry.country,
        entry.geonames_id,
        entry.lat,
        entry.lon,
        entry.radius_km,
        round(confidence, 3),
    )


def _verdict(options: list[Entry | None], shares: list[float]) -> tuple[Entry | None, float]:
    """The likeliest entry, or None if it is too doubtful, and the probability that its pin is right."""
    likely = [pair for pair in zip(shares, options, strict=True) if pair[0] > _NEGLIGIBLE_LOG_SHARE and pair[1]]
    best = max(likely, key=lambda pair: pair[0])[1] if likely else None
    if best is None:
        return None, 0.0
    confidence = sum([exp(share) * _agreement(best, entry) for share, entry in likely if entry])
    return best if confidence >= LEAST_CONFIDENCE else None, min(confidence, _MOST_CONFIDENCE)


def _agreement(best: Entry, other: Entry) -> float:
    """How right the best entry's pin is if the other is the one meant."""
    if other is best:
        return 1.0
    if other.country != best.country and other.country and best.country:
        return 0.0
    km = distance_km(best, other)
    if best.kind in FINE or other.kind in FINE or best.id < 0:  # the halves of East and West Pratt Street touch
        return float(best.kind is other.kind and km <= _SAME_STREET_KM + best.radius_km + other.radius_km)
    if are_nested(best, other):
        if km <= _SAME_DIVISION_KM:
            return 1.0
        return 0.0 if Kind.COUNTRY in (best.kind, other.kind) else 0.5
    smaller, larger = sorted((best.radius_km, other.radius_km))
    # A capital is often a division of its own inside the province of its name: Maputo, Buenos Aires.
    return float(km <= max(_SAME_TOWN_KM, smaller, min(larger, _SAME_DIVISION_KM)))
