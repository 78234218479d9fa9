"""Gathers entries into jobs, spreads them over the cores, and hands the outcomes on in order."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from itertools import cycle
from typing import Self

from placestream.files.entries import Entry
from placestream.files.jobs import Outcome, run_job
from placestream.geoparser import BATCH_POSTS, Geoparser
from placestream.lanes.collector import seldom_collected
from placestream.lanes.isolation import warm_up
from placestream.lanes.pool import Lane, Lanes, lane_count
from placestream.posts.post import Post

# A job is closed at BATCH_POSTS entries or at this size, which 256 tweets with all their fields just pass, so
# that pages and long texts take no more memory than those.
_JOB_BYTES = 1024 * 1024
# Full jobs done in this process before lanes are forked. An input no longer than that is over too soon to gain.
_JOBS_BEFORE_LANES = 1
# One in hand and one waiting keep a lane busy while the next is read.
_JOBS_PER_LANE = 2


class Pipeline:
    """Use it in a `with` block, which ends its processes. `deliver` is called on the caller's thread."""

    def __init__(
        self, geoparser: Geoparser, format_name: str, wanted_lanes: int, deliver: Callable[[Outcome], None]
    ) -> None:
        self._geoparser, self._format_name, self._deliver = geoparser, format_name, deliver
        self._wanted_lanes = wanted_lanes
        self._entries: list[Entry] = []
        self._size = 0
        self._full_jobs = 0
        self._lanes: list[Lane[Geoparser]] = []
        self._turns = cycle(self._lanes)
        self._running: deque[Future[Outcome]] = deque()
        self._exits = ExitStack()

    def add(self, entry: Entry) -> None:
        """Blocks while the lanes are behind."""
        self._entries.append(entry)
        content = entry.content
        self._size += len(content.text) if isinstance(content, Post) else len(content)
        if len(self._entries) >= BATCH_POSTS or self._size >= _JOB_BYTES:
            if self._full_jobs == _JOBS_BEFORE_LANES:
                self._fork()
            self._full_jobs += 1
            self._submit()
            self._collect(leave=_JOBS_PER_LANE * len(self._lanes))

    def flush(self) -> None:
        """Returns once every entry added has been delivered."""
        if self._entries:
            self._submit()
        self._collect(leave=0)

    def _fork(self) -> None:
        if (count := lane_count(self._wanted_lanes)) > 1:
            warm_up(self._geoparser)
            self._lanes = self._exits.enter_context(Lanes(self._geoparser, count)).all
            self._turns = cycle(self._lanes)

    def _submit(self) -> None:
        entries, self._entries, self._size = self._entries, [], 0
        if self._lanes:
            self._running.append(next(self._turns).submit(run_job, entries, self._format_name))
        else:
            self._deliver(run_job(self._geoparser, entries, self._format_name))

    def _collect(self, leave: int) -> None:
        while self._running and (len(self._running) > leave or self._running[0].done()):
            self._deliver(self._running.popleft().result())

    def __enter__(self) -> Self:
        self._exits.enter_context(seldom_collected())
        return self

    def __exit__(self, *_: object) -> None:
        self._exits.close()
