"""Keeps the window filled from a live source, and knows when that source is in trouble."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable

from placestream.errors import PlacestreamError
from placestream.map.story import NotARecord, read_story
from placestream.map.window import Window

log = logging.getLogger(__name__)

# Gives (post id, located record), or (post id, None) for a deletion. Called again after it fails.
Updates = Callable[[], AsyncIterator[tuple[bytes | str | None, bytes | None]]]
# Raises PlacestreamError while the source cannot be reached. A Kafka consumer waits out an outage in silence, and a
# map that has stopped must not pass for a quiet night.
Check = Callable[[], Awaitable[object]]

RETRY_S = 3.0
CHECK_EVERY_S = 10.0
# A backlog arrives without a pause. Every so many records, about 10 ms of work, the page gets its turn.
RECORDS_PER_TURN = 200


class Feed:
    """A window and the state of its source. Without `updates` the window is all there is, as for a file."""

    def __init__(self, size: int, title: str, updates: Updates | None = None, check: Check | None = None) -> None:
        self.window = Window(size)
        self.title = title
        self.unreadable = 0
        self.trouble: str | None = None
        self._updates, self._check = updates, check

    def now(self) -> float | None:
        return time.time() if self._updates else None

    async def follow(self) -> None:
        """Runs until cancelled or the source ends. A source that fails is shown on the page and opened again."""
        async with asyncio.TaskGroup() as tasks:
            if self._updates:
                tasks.create_task(self._keep_reading(self._updates))
            if self._check:
                tasks.create_task(self._keep_checking(self._check))

    async def _keep_reading(self, updates: Updates) -> None:
        while True:
            try:
                return await self._read(updates)
            except Exception as error:
                self._report(error)
            await asyncio.sleep(RETRY_S)

    async def _keep_checking(self, check: Check) -> None:
        while True:
            try:
                await check()
                self.trouble = None
            except Exception as error:
                self._report(error)
            await asyncio.sleep(CHECK_EVERY_S)

    def _report(self, error: Exception) -> None:
        trouble = str(error) or type(error).__name__
        if trouble != self.trouble:
            log.warning("The map lost its source: %s", trouble, exc_info=not isinstance(error, PlacestreamError))
        self.trouble = trouble

    async def _read(self, updates: Updates) -> None:
        taken = 0
        async for key, value in updates():
            self.trouble = None
            if value is not None:
                self._add(value)
            elif key is not None:
                self.window.delete(key if isinstance(key, str) else key.decode(errors="replace"))
            taken += 1
            if taken % RECORDS_PER_TURN == 0:
                await asyncio.sleep(0)

    def _add(self, value: bytes) -> None:
        try:
            self.window.add(*read_story(value, self.now()))
        except NotARecord as error:
            if not self.unreadable:
                log.warning("The map passes over records of %s that are not located posts (%s)", self.title, error)
            self.unreadable += 1
