"""The progress of a build, on standard error."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

_ROWS_PER_UPDATE = 2000
_LOG_EVERY_S = 15.0  # a log shows that a long step is alive without being flooded


class Steps:
    """Draws a bar for each step on a terminal, and writes plain lines anywhere else."""

    def __init__(self) -> None:
        self._console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)

    def say(self, message: str) -> None:
        self._console.print(message)

    def track[T](self, label: str, items: Iterable[T], total: int | None = None) -> Iterator[T]:
        count, logged_at = 0, time.monotonic()
        with self.step(label, total) as bar:
            for count, item in enumerate(items, 1):
                if count % _ROWS_PER_UPDATE == 0:
                    bar.update(bar.task_ids[0], completed=count, rows=f"{count:,}")
                    if bar.disable and time.monotonic() - logged_at > _LOG_EVERY_S:
                        self.say(f"{label}: {count:,} so far")
                        logged_at = time.monotonic()
                yield item
        self.say(f"{label}: {count:,}")

    @contextmanager
    def step(self, label: str, total: int | None = None) -> Iterator[Progress]:
        with Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TextColumn("{task.fields[rows]}"),
            TimeElapsedColumn(),
            console=self._console,
            transient=True,
            redirect_stdout=False,
            disable=not self._console.is_terminal,
        ) as bar:
            bar.add_task(label, total=total, rows="")
            yield bar
