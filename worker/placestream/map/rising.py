"""The places that more people are posting about now than just before."""

from typing import Any

import numpy as np

from placestream.map.table import Selection

# The last quarter of an hour is set against the three before it, in steps of five minutes.
SPAN_S = 3600
STEPS = 12
RECENT_STEPS = 3
# In standard deviations of a Poisson count: two posts about a silent place pass, but not one, and the wobble of a
# busy place seldom does. Reposts do not count, or one widely shared post would be a trend.
LEAST_SURPRISE = 2.0
SHOWN = 5


def rising(posts: Selection, clock: float, complete_since: float) -> dict[str, Any]:
    """In a surge the window holds less than an hour. The span shrinks to fit, or every place would seem to rise."""
    span_s = max(min(SPAN_S, clock - complete_since), 1)
    start, step_s = clock - span_s, span_s / STEPS
    posts = posts.where((posts["time"] > max(start, 0)) & (posts["spot"] != 0))
    spots, _, spot_of_post = posts.distinct("spot")
    step_of_post = np.minimum((posts["time"] - start) / step_s, STEPS - 1).astype(int)
    steps = np.bincount(spot_of_post * STEPS + step_of_post, minlength=len(spots) * STEPS).reshape(-1, STEPS)

    recent = steps[:, -RECENT_STEPS:].sum(axis=1)
    usual = steps[:, :-RECENT_STEPS].mean(axis=1) * RECENT_STEPS
    surprise = (recent - usual) / np.sqrt(usual + 1)
    notable = np.flatnonzero(surprise >= LEAST_SURPRISE)
    top = notable[np.argsort(-surprise[notable], kind="stable")[:SHOWN]]
    return {
        "recent_s": step_s * RECENT_STEPS,
        "recent_steps": RECENT_STEPS,
        "places": [
            spot._asdict() | {"recent": int(recent[i]), "usual": float(usual[i]), "steps": steps[i].tolist()}
            for i, spot in zip(top, spots.where(top).spots(), strict=True)
        ],
    }
