"""One answer for the page: the markers in view, the feed and the rising places."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import ujson

from placestream.map import markers
from placestream.map.query import Query
from placestream.map.rising import rising
from placestream.map.story import Story
from placestream.map.table import Selection
from placestream.map.window import Window

# A topic whose newest post is older than this is a replay of the past, and "the last hour" ends at that post.
REPLAY_AFTER_S = 24 * 3600


class View:
    """The window as seen through one query, good until the window next changes. `now` is None for a file."""

    def __init__(self, window: Window, query: Query, now: float | None) -> None:
        self._window, self._query = window, query
        self._held = window.table.everything()
        self._newest = float(self._held["time"].max(initial=0))
        self._clock = now if now and now - self._newest < REPLAY_AFTER_S else self._newest
        self._matching = query.matching(self._held)
        chosen = query.recent(self._matching, self._clock)
        is_pinned = chosen["spot"] != 0
        self._pinned, self._unpinned = chosen.where(is_pinned), chosen.where(~is_pinned)
        self._visible = markers.in_view(self._pinned, query.box)

    def records(self) -> Iterator[dict[str, Any]]:
        """All that the feed would list, each with its count of reposts. May be read later, in another thread."""
        return map(_record, list(_newest_first(self._listed())))

    def summary(self) -> dict[str, Any]:
        query, listed = self._query, self._listed()
        settled = listed if query.until is None else listed.where(listed["arrival"] <= query.until)
        return {
            "clock": self._clock,
            "newest": self._newest,
            "arrival": self._window.changes,
            "held": len(self._held),
            "languages": sorted(story.lang for story in self._held.distinct("lang")[0]),
            "extent": markers.extent(self._pinned),
            "clusters": markers.clusters(self._visible, query.box, query.zoom),
            "areas": markers.areas(self._visible, query.box),
            "rising": rising(self._matching, self._clock, self._window.complete_since),
            "listed": len(listed),
            "waiting": len(listed) - len(settled),
            "elsewhere": len(self._pinned) - len(self._visible),
            "unpinned": len(self._unpinned),
            "feed": [_feed_item(story) for story in _newest_first(settled).where(slice(query.limit))],
        }

    def _listed(self) -> Selection:
        query = self._query
        if query.unpinned:
            return self._unpinned
        if query.focus:
            there = self._pinned.where(query.focus.holds(self._pinned["lat"], self._pinned["lon"]))
            return there.where(there["kind"] == hash(query.focus_kind) if query.focus_kind else there["is_area"] == 0)
        return self._visible


def _newest_first(posts: Selection) -> Selection:
    return posts.where(np.lexsort((posts["arrival"], posts["time"]))[::-1])


def _record(story: Story) -> dict[str, Any]:
    return {**ujson.loads(story.record), "reposts": story.reposts}


def _feed_item(story: Story) -> dict[str, Any]:
    return _record(story) | {"time": story.time, "spot": story.spot and story.spot._asdict()}
