"""One answer for the page: the markers in view, the feed and the rising places."""

import heapq
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import ujson

from placestream.map import markers
from placestream.map.query import Query
from placestream.map.rising import rising
from placestream.map.story import Story
from placestream.map.window import Window

# A topic whose newest post is older than this is a replay of the past, and "the last hour" ends at that post.
REPLAY_AFTER_S = 24 * 3600

_by_time = attrgetter("time", "arrival")


class View:
    """The window as seen through one query. `now` is None when the source is a file."""

    def __init__(self, window: Window, query: Query, now: float | None) -> None:
        self._window, self._query = window, query
        stories = list(window.stories.values())
        self._languages = sorted({story.lang for story in stories})
        self._newest = max(map(attrgetter("time"), stories), default=0.0)
        self._clock = now if now and now - self._newest < REPLAY_AFTER_S else self._newest
        self._matching = query.matching(stories)
        chosen = query.recent(self._matching, self._clock)
        self._unpinned = [story for story in chosen if story.spot is None]
        self._everywhere = markers.tally(chosen)
        self._visible = [each for each in self._everywhere if markers.in_view(each.spot, query.box)]

    def records(self) -> Iterator[dict[str, Any]]:
        """All that the feed would list, newest first, each with its count of reposts. May be read in a thread."""
        return map(_record, sorted(self._listed(), key=_by_time, reverse=True))

    def summary(self) -> dict[str, Any]:
        query, listed = self._query, self._listed()
        settled = listed if query.until is None else [story for story in listed if story.arrival <= query.until]
        return {
            "clock": self._clock,
            "newest": self._newest,
            "arrival": self._window.changes,
            "held": len(self._window.stories),
            "languages": self._languages,
            "extent": markers.extent(each.spot for each in self._everywhere),
            "clusters": markers.clusters(self._visible, query.box, query.zoom),
            "areas": markers.areas(self._visible, query.box),
            "rising": rising(self._matching, self._clock, self._window.complete_since),
            "listed": len(listed),
            "waiting": len(listed) - len(settled),
            "elsewhere": _count(self._everywhere) - _count(self._visible),
            "unpinned": len(self._unpinned),
            # Reversed, the newest mostly come first, which spares the heap its work.
            "feed": [_feed_item(story) for story in heapq.nlargest(query.limit, reversed(settled), key=_by_time)],
        }

    def _listed(self) -> list[Story]:
        query, tallies = self._query, self._visible
        if query.unpinned:
            return self._unpinned
        if query.focus:
            tallies = [
                each
                for each in self._everywhere
                if query.focus.holds(each.spot.lat, each.spot.lon)
                and query.focus_kind == (each.spot.kind if each.spot.is_area else "")
            ]
        return [story for each in tallies for story in each.stories]


def _count(tallies: list[markers.Tally]) -> int:
    return sum(len(each.stories) for each in tallies)


def _record(story: Story) -> dict[str, Any]:
    return {**ujson.loads(story.record), "reposts": story.reposts}


def _feed_item(story: Story) -> dict[str, Any]:
    return _record(story) | {"time": story.time, "spot": story.spot and story.spot._asdict()}
