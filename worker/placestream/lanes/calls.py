"""Calls over the pipe between a forked lane and its parent, in either direction.

CUDA does not survive a fork, so a lane hands its networks' inputs back to the parent. That also keeps to one CUDA
context, however many lanes there are.
"""

import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from typing import Any, NamedTuple, NoReturn
from weakref import WeakValueDictionary

# By id, which is the same on both sides of a fork.
_kept: WeakValueDictionary[int, InParent[Any]] = WeakValueDictionary()
_to_parent: Connection | None = None


class Answer(NamedTuple):
    result: Any
    error: Exception | None

    @classmethod
    def of(cls, function: Callable[..., Any], *arguments: Any) -> Answer:
        try:
            return cls(function(*arguments), None)
        except Exception as error:
            # Pickling drops the traceback. It is let go here too, as its frames may hold the GPU's memory.
            error.add_note("".join(traceback.format_tb(error.__traceback__)))
            return cls(None, error.with_traceback(None))

    def take(self) -> Any:
        if self.error is not None:
            raise self.error
        return self.result


class InParent[Result]:
    """A function that runs in the process that made it, one call at a time, whichever lane calls it."""

    def __init__(self, function: Callable[..., Result]) -> None:
        self._function, self._lock = function, threading.Lock()
        _kept[id(self)] = self

    def __call__(self, *arguments: Any) -> Result:
        if _to_parent is None:
            with self._lock:
                return self._function(*arguments)
        _to_parent.send((id(self), arguments))
        result: Result = _to_parent.recv().take()
        return result


def ask(lane: Connection, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Answer:
    """The parent's side: has the lane make one call, and makes those that it hands back meanwhile."""
    lane.send((function, arguments))
    while not isinstance(message := lane.recv(), Answer):
        wanted, its_arguments = message
        lane.send(Answer.of(_kept[wanted], *its_arguments))
    return message


def answer_forever(parent: Connection, target: Any) -> NoReturn:
    """The lane's side."""
    global _to_parent
    _to_parent = parent
    while True:
        function, arguments = parent.recv()
        parent.send(Answer.of(function, target, *arguments))
