"""What `locate` says on standard error: problems as they come, and on a terminal a progress bar and a summary."""

import stat
import sys
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Self

from placestream.files.source import STANDARD_INPUT

if TYPE_CHECKING:
    from rich.progress import Progress

# A shorter run needs no bar, and is spared importing one.
_BAR_AFTER_S = 0.5


class Console:
    def __init__(self, paths: Sequence[Path], records_on_terminal: bool) -> None:
        self.counts: Counter[str] = Counter()
        self._on_terminal = sys.stderr.isatty()
        self._wants_bar = self._on_terminal and not records_on_terminal
        self._total_bytes = _total_bytes(paths)
        self._read_bytes = 0
        self._started = time.monotonic()
        self._bar: Progress | None = None

    def on_read(self, count: int) -> None:
        self._read_bytes += count

    def say(self, message: str) -> None:
        # While the bar shows, rich stands in for sys.stderr and keeps the lines above it.
        print(message, file=sys.stderr)

    def count(self, counts: Counter[str]) -> None:
        self.counts.update(counts)
        if self._bar is None and self._wants_bar and time.monotonic() - self._started > _BAR_AFTER_S:
            self._bar = _start_bar(self._total_bytes)
        if self._bar is not None:
            posts = f"{self.counts['posts']:,} posts"
            self._bar.update(self._bar.task_ids[0], completed=self._read_bytes, description=posts, refresh=True)

    def summary(self) -> str:
        counts = self.counts
        parts = {
            "outside": "left out as not in the area",
            "skipped": "skipped as notices or deletions",
            "lost": "could not be read or located",
        }
        others = "".join(f"; {counts[key]:,} {words}" for key, words in parts.items() if counts[key])
        return f"Posts written: {counts['posts']:,}, of which {counts['placed']:,} placed{others}."

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if self._bar is not None:
            self._bar.stop()
        if error_type is None and (self._on_terminal or self.counts["lost"]):
            self.say(self.summary())


def _total_bytes(paths: Sequence[Path]) -> int | None:
    """None if any is a pipe."""
    if STANDARD_INPUT in paths:
        return None
    files = [path.stat() for path in paths]
    return sum(file.st_size for file in files) if all(stat.S_ISREG(file.st_mode) for file in files) else None


def _start_bar(total_bytes: int | None) -> Progress:
    import rich.console
    from rich.progress import Progress

    # No refresh thread: lanes are forked from this process.
    bar = Progress(console=rich.console.Console(stderr=True), auto_refresh=False, transient=True, redirect_stdout=False)
    bar.add_task("", total=total_bytes)
    bar.start()
    return bar
