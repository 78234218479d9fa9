"""Lanes: copies of one loaded object, each on its own core.

Most stage time is Python holding the GIL, so threads do not scale. A lane is a process forked after the models
have loaded, which shares their memory and starts at once.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from multiprocessing.connection import Connection
from typing import Any, Self

from placestream.cores import usable_cores
from placestream.errors import PlacestreamError
from placestream.lanes.calls import answer_forever, ask
from placestream.lanes.collector import seldom_collected

# One event loop or reader feeds about this many lanes; more only add memory. Past it, run more workers.
_MOST_LANES = 4


class LaneDied(PlacestreamError):
    """A lane's process ended, and the work it held is gone."""


def lane_count(wanted: int = 0) -> int:
    """How many lanes to run; 0 asks for one a core. Call it once the models have loaded.

    A transformers model takes nearly all of a post's time and spreads over the cores or the GPU by itself, and its
    threads do not survive a fork.
    """
    if sys.platform != "linux" or "transformers" in sys.modules:
        return 1
    return wanted or min(usable_cores(), _MOST_LANES)


class Lane[Target]:
    """Runs calls one at a time, in order, on a thread of this process."""

    def __init__(self, target: Target) -> None:
        self._target = target
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="lane")

    def submit[Result](self, function: Callable[..., Result], *arguments: Any) -> Future[Result]:
        """Queues `function(target, *arguments)`. The function, its arguments and its result must pickle."""
        return self._thread.submit(self._call, function, arguments)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _call[Result](self, function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
        return function(self._target, *arguments)


class _ForkedLane[Target](Lane[Target]):
    """A lane whose thread only carries calls to a child process and waits for the answers."""

    def __init__(self, target: Target) -> None:
        super().__init__(target)
        context = multiprocessing.get_context("fork")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(target, far_end), name="lane", daemon=True)
        self._process.start()
        far_end.close()

    def close(self) -> None:
        super().close()
        self._process.kill()
        self._process.join()

    def _call[Result](self, function: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
        try:
            answer = ask(self._pipe, function, arguments)
        except EOFError, OSError:
            self._process.join(timeout=1)
            code = self._process.exitcode
            hint = "; if nobody killed it, it ran out of memory" if code == -signal.SIGKILL else ""
            raise LaneDied(f"a process running the models ended with status {code}{hint}") from None
        result: Result = answer.take()
        return result


def _serve(target: Any, pipe: Connection) -> None:
    # A signal to the whole process group is the parent's to handle: it needs its lanes to finish the work in hand.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    answer_forever(pipe, target)


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


class Lanes[Target]:
    """`count` lanes around `target`: a thread if one, else forked processes. Use it in a `with` block.

    Make it before starting any thread or event loop. What a call changes in the target stays in that lane.
    """

    def __init__(self, target: Target, count: int) -> None:
        self._exits = ExitStack()
        self._exits.enter_context(seldom_collected())
        self.all: list[Lane[Target]] = [Lane(target)] if count == 1 else [_ForkedLane(target) for _ in range(count)]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for lane in self.all:
            lane.close()
        self._exits.close()
