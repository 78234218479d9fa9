"""The places that more people are posting about now than just before."""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from placestream.map.story import Spot, Story

# The last quarter of an hour is set against the three before it, in steps of five minutes.
SPAN_S = 3600
STEPS = 12
RECENT_STEPS = 3
# One post is not a trend. Reposts do not count, or one widely shared post would be.
FEWEST_POSTS = 2
# In standard deviations of a Poisson count: two posts about a silent place pass, the wobble of a busy one seldom does.
LEAST_SURPRISE = 2.0
SHOWN = 5


def rising(stories: Iterable[Story], clock: float, complete_since: float) -> dict[str, Any]:
    """In a surge the window holds less than an hour. The span shrinks to fit, or every place would seem to rise."""
    span_s = max(min(SPAN_S, clock - complete_since), 1)
    start, step_s = clock - span_s, span_s / STEPS
    counts: dict[Spot, list[int]] = defaultdict(lambda: [0] * STEPS)
    for story in stories:
        if story.time > start and story.spot:
            counts[story.spot][min(int((story.time - start) / step_s), STEPS - 1)] += 1

    found = []
    for spot, steps in counts.items():
        if (recent := sum(steps[-RECENT_STEPS:])) >= FEWEST_POSTS:
            usual = sum(steps[:-RECENT_STEPS]) * RECENT_STEPS / (STEPS - RECENT_STEPS)
            if (surprise := (recent - usual) / math.sqrt(usual + 1)) >= LEAST_SURPRISE:
                found.append((surprise, spot._asdict() | {"recent": recent, "usual": usual, "steps": steps}))
    return {
        "recent_s": step_s * RECENT_STEPS,
        "recent_steps": RECENT_STEPS,
        "places": [place for _, place in heapq.nlargest(SHOWN, found, key=lambda pair: pair[0])],
    }
