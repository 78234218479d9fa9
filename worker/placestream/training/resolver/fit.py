"""Fitting the weights: a conditional logit over each mention's options, drawn towards the priors."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from placestream.errors import PlacestreamError
from placestream.evaluation.labelled import Label
from placestream.gazetteer.index import Gazetteer
from placestream.places import FINE
from placestream.posts.post import Post
from placestream.resolve.ballot import Ballot
from placestream.resolve.resolver import Resolver
from placestream.resolve.weights import Weights
from placestream.settings.geoparser import GeoparserSettings
from placestream.training.resolver.labels import GeocodedPost, is_met_by, lies_in
from placestream.training.resolver.priors import OF_SITES, PRIORS

# Which meaning of another name supports an entry depends on the weights, so the evidence is gathered anew each round.
_ROUNDS = 3
_NEWTON_STEPS = 12
_STEP = 0.7  # full steps overshoot while the options' probabilities are still extreme
# A name's repeats within an event are nearly one observation: n of them count as n to this power.
_REPEAT_POWER = 0.3
# Some labels put Munich in England. A label that the weights give less than this chance counts for less.
_LABEL_NOISE = 0.03


class Example(NamedTuple):
    post: GeocodedPost
    ballot: Ballot
    truth: Label


def prior_weights() -> Weights:
    return Weights({name: prior.weight for name, prior in PRIORS.items()})


def examples(gazetteer: Gazetteer, weights: Weights, posts: Iterable[GeocodedPost]) -> Iterator[Example]:
    """Each labelled mention with its decided ballot."""
    resolver = Resolver(gazetteer, GeoparserSettings(gazetteer=None, area=None, places=None, block_list=None), weights)
    for post in posts:
        for ballot in resolver.count(Post("", post.text), post.lang, post.mentions):
            if not ballot.hidden and (truth := post.truths.get(ballot.mention.start)):
                yield Example(post, ballot, truth)


def fit(gazetteer: Gazetteer, posts: Sequence[GeocodedPost]) -> Weights:
    """Leaves out what `GeocodedPost.held_out` names."""
    weights = prior_weights()
    for _ in range(_ROUNDS):
        usable = [
            Example(post, weighed, truth)
            for post, ballot, truth in examples(gazetteer, weights, posts)
            for weighed in [ballot.town or ballot]  # for an unknown site, the question is whether it is in its town
            if weighed.reading.entries and weighed.mention.kind not in FINE and not post.held_out(ballot.mention)
        ]
        if not usable:
            raise PlacestreamError("no labelled mention is left to fit on: docs/training.md describes the data")
        # Sites are seldom in the famous bearer of their name, which must not count against it elsewhere.
        weights = _most_probable([each for each in usable if not each.ballot.hidden], weights, PRIORS.keys() - OF_SITES)
        if sites := [each for each in usable if each.ballot.hidden]:
            weights = _most_probable(sites, weights, OF_SITES)
    return weights


def _most_probable(usable: Sequence[Example], start: Weights, moved: Container[str]) -> Weights:
    names = list(PRIORS)
    column = {name: at for at, name in enumerate(names)}
    sizes = np.array([len(example.ballot.scores) for example in usable])
    firsts = np.cumsum(sizes) - sizes
    amounts = np.zeros((sizes.sum(), len(names)))
    right = np.zeros(sizes.sum())
    for first, (_, ballot, truth) in zip(firsts, usable, strict=True):
        for option, evidence in enumerate(ballot.evidence()):
            amounts[first + option, [column[name] for name in evidence]] = list(evidence.values())
        met = [lies_in(truth, entry) or is_met_by(truth, entry) for entry in ballot.reading.entries]
        right[first : first + len(met) + 1] = [*met, not any(met)]
    repeats = Counter((example.post.event, example.ballot.reading.key) for example in usable)
    repeat_counts = np.array(
        [repeats[post.event, ballot.reading.key] ** (_REPEAT_POWER - 1) for post, ballot, _ in usable]
    )

    prior, leeway = np.array(list(PRIORS.values())).T
    free = (leeway > 0) & [name in moved for name in names]
    precision = 1 / leeway[free] ** 2
    fitted = np.array([start[name] for name in names])
    for _ in range(_NEWTON_STEPS):
        scores = amounts @ fitted
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, firsts), sizes))
        # Several options may be right, so the gradient compares the mean over those with the mean over all.
        believed, wanted = (part / np.repeat(np.add.reduceat(part, firsts), sizes) for part in (odds, odds * right))
        chance = np.add.reduceat(believed * right, firsts)
        counts = repeat_counts * chance / (chance + _LABEL_NOISE)
        x, row_counts = amounts[:, free], np.repeat(counts, sizes)
        gradient = x.T @ (row_counts * (wanted - believed)) - precision * (fitted - prior)[free]
        means = np.add.reduceat(x * believed[:, None], firsts)
        curvature = (x.T * (row_counts * believed)) @ x - (means.T * counts) @ means + np.diag(precision)
        fitted[free] += _STEP * np.linalg.solve(curvature, gradient)
    return Weights(zip(names, fitted.tolist(), strict=True))
