"""What one name in a post says about the meaning of another.

An entry is supported by the one meaning of the other name that does most for it, less the doubt that the other name
means that. This is a round of belief propagation, kept linear in the weights so that it can be listed and fitted.
"""

from math import inf
from typing import NamedTuple

from placestream.gazetteer.entry import Entry, Form
from placestream.places import Kind
from placestream.resolve.geometry import distance_km
from placestream.resolve.languages import speakers
from placestream.resolve.links import Link
from placestream.resolve.readings import Reading
from placestream.resolve.relations import (
    DIVISIONS,
    LOCAL_RADIUS_KM,
    QUALIFIERS,
    are_nested,
    closeness,
    contains,
    is_landmark,
    renown,
    same_state,
)
from placestream.resolve.weights import Evidence, Weights


class Support(NamedTuple):
    option: int
    strength: float
    evidence: Evidence


BEFORE = (Link.BEFORE, Link.LISTED_BEFORE)
AFTER = (Link.AFTER, Link.LISTED_AFTER)
_LISTED = (Link.LISTED_BEFORE, Link.LISTED_AFTER)
# No relation makes up for more doubt than this, so less likely meanings are not tried.
_MOST_DOUBT_APART, _MOST_DOUBT_LINKED = 5.0, 14.0
_HOPELESS_APART = -11.0  # the log prior of an entry that no name standing apart can raise to a pin
_MOST_PARTNERS = 8  # of a name that stands apart
# In prominence and renown. A post that names California elsewhere does not mean its village of Manila, though one
# that names Texas may mean its Paris.
_FAIR_RIVAL_BEHIND = 2.0
# The whole world talks of such a city, so it says less of where the post's other places are: "London honours Boston".
_WORLD_CITY_PROMINENCE = 6.5
_LARGE_PROMINENCE = 5.0  # 100,000 people
# A sea's or a region's disc this wide takes in many a hamlet, so "Chile en el Pacífico" states nothing about any.
_VAST_KM = 1000.0
_OCEAN_KM = 3000.0  # and one this wide takes in whole countries, which are not in it
_ADJOINING_KM = 150.0  # between two discs, which understate long outlines
_NEARBY_DEGREES = 20.0  # of latitude. Entries of different countries that lie further apart have no relation.
_OUTER = {Kind.COUNTRY: "country", Kind.STATE: "state", Kind.COUNTY: "county", Kind.CITY: "town"}


def support(weights: Weights, reading: Reading, other: Reading, link: Link) -> tuple[Support, ...]:
    """For each of the reading's options that gains by the other name, how much and why."""
    least = -_MOST_DOUBT_APART if link is Link.APART else -_MOST_DOUBT_LINKED
    partners = [pair for pair in zip(other.log_priors, other.entries, strict=False) if pair[0] > least]
    partners.sort(key=lambda pair: -pair[0])
    hopeless = _HOPELESS_APART if link is Link.APART else -inf
    contenders = [pair for pair in enumerate(reading.entries) if reading.log_priors[pair[0]] > hopeless]
    most_fame = max(map(_fame, reading.entries))
    # Wherever the best-known Morley is, the "AB" of "Morley, AB" is no unlisted place beside it.
    qualifies = link is Link.AFTER and reading.entries[0].kind in QUALIFIERS
    is_a_country = link is Link.LISTED_BEFORE and reading.entries[0].kind is Kind.COUNTRY
    best: dict[int, Support] = {}

    def offer(option: int, evidence: dict[str, float], log_prior: float) -> None:
        evidence["doubt about the other name"] = -log_prior
        strength = weights.total(evidence)
        if strength > (best[option].strength if option in best else 0):
            best[option] = Support(option, strength, evidence)

    for rank, (log_prior, partner) in enumerate(partners):
        # An unlikely meaning counts only as one half of a "town, state" pair.
        likely = rank < _MOST_PARTNERS and log_prior > -_MOST_DOUBT_APART
        if not likely and link is Link.APART:
            break
        listed, stated = False, link in BEFORE and (partner.kind in DIVISIONS or partner.radius_km < _VAST_KM)
        # "OK" elsewhere in the post does no more for Oklahoma City than for the state, as the meaning of "Oklahoma".
        repeats = link is Link.APART and any(entry.id == partner.id for entry in reading.entries)
        for option, entry in contenders:
            related = entry.country == partner.country or (likely and abs(entry.lat - partner.lat) < _NEARBY_DEGREES)
            if related and (evidence := _relation(entry, partner, link, likely, reading.lang)):
                evidence = {"same place": 1} if repeats and are_nested(partner, entry) else evidence
                if not stated and (behind := most_fame - _fame(entry) - _FAIR_RIVAL_BEHIND) > 0:
                    evidence["far behind a namesake"] = behind
                    evidence["very far behind a namesake"] = max(0.0, behind - 1)
                if is_a_country and entry.kind is Kind.CITY and not _is_address(entry, partner):
                    evidence["a country's name in a list"] = 1  # "China, Texas and France"
                offer(option, evidence, log_prior)
                listed |= link in BEFORE and _is_town_of(entry, partner)
        if likely and not (listed or repeats or qualifies):  # a state that has one Dover seldom has a second
            offer(len(reading.entries), _unlisted(reading, partner, link), log_prior)
    if link is Link.AFTER and other.log_priors[-1] > least:
        for option, entry in enumerate(reading.entries):
            if entry.kind in QUALIFIERS:
                offer(option, {"after an unlisted place": 1}, other.log_priors[-1])
    return tuple(best.values())


def _fame(entry: Entry) -> float:
    return entry.prominence + max(0.0, renown(entry))


def _unlisted(reading: Reading, partner: Entry, link: Link) -> dict[str, float]:
    """A town that the gazetteer lacks is likelier beside a known place, and most of all before its state."""
    first = reading.entries[0]
    if link is Link.BEFORE and not (first.kind is partner.kind is Kind.COUNTRY):  # "U.K., Australia" is a list
        level = _OUTER[partner.kind] if partner.kind in QUALIFIERS else "place"
        evidence = {f"unlisted in the {level} after it": 1.0}
        if is_landmark(first) and not contains(partner, first):
            evidence["landmark's namesake in the place after it"] = 1  # "Eiffel Tower, Las Vegas"
        return evidence
    evidence = {"unlisted beside a country" if partner.kind is Kind.COUNTRY else "unlisted beside a place": 1}
    if first.form is Form.ABBREVIATION:  # no hamlet is called "AB" or "UAE"
        evidence["an abbreviation beside a place"] = 1
    elif " " in reading.key and "long name of one place" not in reading.evidence[-1]:
        evidence["several words beside a place"] = 1
    if link is Link.LISTED_BEFORE and partner.kind is Kind.STATE and first.kind not in QUALIFIERS:
        coded = partner.form is Form.ABBREVIATION  # "Hancock MD, Tomahawk WV"
        evidence["listed before a state's code" if coded else "listed before a state"] = 1
    if partner.country and all(entry.country and entry.country != partner.country for entry in reading.entries):
        evidence["no namesake in the other's country"] = 1
        if "misspelled" in reading.evidence[0]:
            evidence["no slip in the other's country"] = 1
    return evidence


def _relation(entry: Entry, partner: Entry, link: Link, likely: bool, lang: str | None) -> dict[str, float]:
    if entry.id == partner.id:
        paired = {} if link is Link.APART else {"place, then what it is in": 1.0}  # "Washington, DC"
        return {"same place": 1, **paired} if likely else {}
    evidence: dict[str, float] = {}
    inside = contains(partner, entry)
    if inside or contains(entry, partner):
        inner, outer = (entry, partner) if inside else (partner, entry)
        if outer.kind is Kind.NATURAL and outer.radius_km >= _OCEAN_KM:
            return {}
        level = _OUTER.get(outer.kind, "region")
        evidence[f"{level} and a place in it"] = 1
        if inside and partner.kind is Kind.COUNTRY and entry.prominence >= _LARGE_PROMINENCE:
            evidence["country and a large place in it"] = 1
        if link in (BEFORE if inside else AFTER):
            evidence["place, then what it is in"] = 1
            if link in _LISTED:
                evidence["may be a list"] = 1
            if _is_address(inner, outer):
                evidence["town listed with its state's code" if link in _LISTED else "town, then its state's code"] = 1
            elif outer.kind is Kind.COUNTRY and outer.form is Form.ABBREVIATION and link is Link.AFTER:
                evidence["code of the country before it"] = 1
    elif likely:
        evidence = _side_by_side(entry, partner, link)
    # A name of the same country makes up for the post being in another language than the country's.
    if evidence and entry.country == partner.country and (foreign := 1 - speakers(lang, entry.country)):
        evidence["both abroad"] = foreign
    return evidence


def _is_town_of(town: Entry, state: Entry) -> bool:
    return state.kind is Kind.STATE and town.kind is Kind.CITY and town.form is Form.PRIMARY and same_state(town, state)


def _is_address(town: Entry, state: Entry) -> bool:
    """ "Holland, NY" is the village, however much better known the country is."""
    return state.form is Form.ABBREVIATION and _is_town_of(town, state)


def _side_by_side(entry: Entry, partner: Entry, link: Link) -> dict[str, float]:
    evidence: dict[str, float] = {}
    km = distance_km(entry, partner)
    if max(entry.radius_km, partner.radius_km) <= LOCAL_RADIUS_KM:
        if near := closeness(km):
            evidence["near"] = near
    elif km <= entry.radius_km + partner.radius_km + _ADJOINING_KM:
        evidence["adjoining"] = 1
    if entry.country and entry.country == partner.country:
        evidence["same country"] = 1
        if same_state(entry, partner):
            evidence["same state"] = 1
    if evidence and link is Link.APART and partner.kind is Kind.CITY and partner.prominence >= _WORLD_CITY_PROMINENCE:
        evidence["beside a world city"] = 1
    if evidence and entry.kind is partner.kind and entry.kind in DIVISIONS:
        evidence["divisions of one level" if link is Link.APART else "list of divisions"] = 1
    return evidence
