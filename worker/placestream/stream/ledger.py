"""Which batches are in flight, and up to which offset each partition is safe to commit.

An offset becomes safe only when its batch is the oldest in flight and the broker has confirmed all that came of it.
Offsets are kept per batch, so gaps left by compaction or transactions need no care.
"""

import asyncio
import itertools
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from aiokafka import ConsumerRecord, TopicPartition

from placestream.stream.results import Results

type Record = ConsumerRecord[bytes, bytes]


@dataclass(slots=True, eq=False)
class Ticket:
    """A batch as the agents see it. Its posts are in the lane."""

    number: int
    lane: int
    records: list[Record]
    results: Results | None = None
    disowned: bool = False  # its partitions were taken away: it is neither published nor acked


class Ledger:
    def __init__(self) -> None:
        self.in_flight: deque[Ticket] = deque()
        self._acked: dict[TopicPartition, int] = {}  # the next offset to read, as Kafka counts commits
        self.committed: dict[TopicPartition, int] = {}
        self._abandoned = False
        self._numbers = itertools.count()
        self._settled = asyncio.Event()

    def starts_at(self, partition: TopicPartition, offset: int) -> None:
        """Notes where reading began. Only the first call for a partition counts."""
        if partition not in self._acked:
            self._acked[partition] = self.committed[partition] = offset

    def pass_over(self, partition: TopicPartition, offset: int) -> None:
        """Acks offsets that hold no record, such as transaction markers. Does nothing unless all read is acked."""
        if not self.in_flight and not self._abandoned:
            self._acked[partition] = offset

    def open(self, records: list[Record], lanes: int) -> Ticket:
        """Enters a batch, on the lane with the least unfinished work."""
        busy = [ticket.lane for ticket in self.in_flight if ticket.results is None]
        ticket = Ticket(next(self._numbers), min(range(lanes), key=busy.count), records, disowned=self._abandoned)
        self.in_flight.append(ticket)
        return ticket

    def ready(self) -> list[tuple[Ticket, Results]]:
        """The oldest batches, up to the first that is still in the stages."""
        ready = []
        for ticket in self.in_flight:
            if ticket.results is None:
                break
            ready.append((ticket, ticket.results))
        return ready

    def ack(self, tickets: Iterable[Ticket]) -> None:
        for ticket in tickets:
            if self.in_flight[0] is not ticket:
                raise RuntimeError("batches must be acked in the order they were read")
            self.in_flight.popleft()
            if not ticket.disowned:
                last = {record.partition: record for record in ticket.records}
                for record in last.values():
                    self._acked[TopicPartition(record.topic, record.partition)] = record.offset + 1
        self._settled.set()

    def uncommitted(self) -> dict[TopicPartition, int]:
        return {partition: offset for partition, offset in self._acked.items() if offset != self.committed[partition]}

    def unfinished(self) -> dict[int, tuple[int, int]]:
        """By partition, the first and last offset still in the stages: where to look for a post that hangs a lane."""
        spans: dict[int, tuple[int, int]] = {}
        for record in (record for ticket in self.in_flight if ticket.results is None for record in ticket.records):
            first, last = spans.get(record.partition, (record.offset, record.offset))
            spans[record.partition] = (min(first, record.offset), max(last, record.offset))
        return spans

    def disown(self) -> None:
        """Forgets every partition. Whoever gets them next reads on from the last commit."""
        self._disown_batches()
        # New tables, so that a commit still on its way writes to the old one.
        self._acked, self.committed = {}, {}

    def abandon(self) -> None:
        """After a fault: nothing more is ever acked, though what was can still be committed."""
        self._abandoned = True
        self._disown_batches()

    async def room(self, capacity: int) -> None:
        await self._until(lambda: len(self.in_flight) < capacity)

    async def drained(self) -> None:
        await self._until(lambda: all(ticket.disowned for ticket in self.in_flight))

    def _disown_batches(self) -> None:
        for ticket in self.in_flight:
            ticket.disowned = True
        self._settled.set()

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition():
            self._settled.clear()
            await self._settled.wait()
