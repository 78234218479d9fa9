"""Two limits that follow the traffic: how large a batch may be, and when so much fails that the worker must stop."""

from collections import Counter, deque

from placestream.errors import PlacestreamError
from placestream.stream.results import Reject

# With the shipped models a full batch takes a fifth of this. The limit is for masked-lm, translation and pages of
# posts, where full batches would outlast the drain on SIGTERM and look like a stall.
_BATCH_S = 0.5
# 256 tweets in the bulkiest format take about 2 MB.
_BATCH_BYTES = 4 * 1024 * 1024
_FIRST_BATCH = 8

# Feeds have some junk, but at this share the topic or a setting is wrong, or a model is broken.
_FAILING_SHARE = 0.95


class BatchLimit:
    """The most records that the next batch may hold, going by the cost of the last."""

    def __init__(self, most: int) -> None:
        self._most = most
        self.records = min(most, _FIRST_BATCH)

    def observe(self, records: int, size_bytes: int, took_s: float) -> None:
        fullness = max(took_s / _BATCH_S, size_bytes / _BATCH_BYTES, 1e-9)
        # Growth is gradual, because a few cheap records say little about the next.
        self.records = max(1, min(self._most, 4 * self.records, int(records / fullness)))


class FailureWatch:
    """Weighs dead letters against posts that went through. Notices and deletions count for neither side."""

    def __init__(self, window: int) -> None:
        self._window = window
        self._batches: deque[tuple[int, list[Reject]]] = deque()
        self._total = 0
        self._failed = 0

    def observe(self, through: int, rejects: list[Reject]) -> None:
        """Raises PlacestreamError when nearly all of the last `window` posts failed."""
        total = through + len(rejects)
        if not self._window or not total:
            return
        self._batches.append((total, rejects))
        self._total += total
        self._failed += len(rejects)
        while self._total - self._batches[0][0] >= self._window:
            oldest, failed = self._batches.popleft()
            self._total -= oldest
            self._failed -= len(failed)
        if self._total >= self._window and self._failed >= _FAILING_SHARE * self._total:
            raise PlacestreamError(self._diagnosis())

    def _diagnosis(self) -> str:
        rejects = [reject for _, rejects in self._batches for reject in rejects]
        [(reason, _)] = Counter(reject.reason for reject in rejects).most_common(1)
        example = next(reject.detail for reject in reversed(rejects) if reject.reason == reason)
        return (
            f"nearly everything is failing: {self._failed} of the last {self._total} posts became dead letters, most "
            f"for {reason} ({example}). Mend the cause, then send them back with `placestream replay`"
        )
