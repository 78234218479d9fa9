"""The Faust app: an agent for each stage, joined by bounded channels of batches.

    intake -> read -> route -> classify -> disambiguate -> crf -> resolve -> encode -> publish

An agent hands its step to the batch's lane and waits, so the event loop is left free for Kafka and the probes.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Any

import faust
from faust.app.base import BootStrategy

from placestream.lanes.pool import Lane
from placestream.settings.worker import WorkerSettings
from placestream.stream.guards import BatchLimit
from placestream.stream.ledger import Ledger, Ticket
from placestream.stream.metrics import Metrics
from placestream.stream.publisher import Publisher
from placestream.stream.source import Source
from placestream.stream.station import Station

type Channel = Any  # a faust.Channel of tickets; its annotations admit only events, though it takes any value
Step = Callable[[Ticket], Awaitable[None]]


class _AgentsOnly(BootStrategy):
    enable_kafka = False  # `Source` and `Sink` talk to the cluster
    enable_web = False


class WorkerApp(faust.App):
    logger = logging.getLogger("faust")

    BootStrategy = _AgentsOnly

    def __init__(
        self,
        settings: WorkerSettings,
        lanes: Sequence[Lane[Station]],
        stages: Iterable[str],
        ledger: Ledger,
        publisher: Publisher,
        on_fault: Callable[[Exception], None],
    ) -> None:
        super().__init__("placestream", web_enabled=False, stream_wait_empty=False, loop=asyncio.get_running_loop())
        self._lanes = lanes
        self._ledger = ledger
        self._on_fault = on_fault
        self._limit = BatchLimit(settings.batch_size)
        # For each lane one batch at work and one waiting, and two more with the publisher.
        self._capacity = 2 * len(lanes) + 2
        channel = self._add_agent("publish", lambda _: publisher.publish_ready(), None)
        channel = self._add_agent("encode", self._encode, channel)
        for stage in reversed(list(stages)):
            channel = self._add_agent(stage, self._stage(stage), channel)
        self._entrance = self._add_agent("read", self._read, channel)

    async def on_first_start(self) -> None:
        """Unlike Faust's own, makes no data folder: there are no tables, and the disk may be read-only."""

    async def intake(self, source: Source, metrics: Metrics) -> None:
        """Feeds the agents for ever, reading no faster than batches are confirmed."""
        self.flow_control.resume()
        while True:
            await self._ledger.room(self._capacity)
            ticket = self._ledger.open(await source.take(self._limit.records), len(self._lanes))
            metrics.consumed.inc(len(ticket.records))
            metrics.batch_size.observe(len(ticket.records))
            await self._entrance.put(ticket)

    def _add_agent(self, name: str, step: Step, onward: Channel | None) -> Channel:
        async def agent(tickets: faust.StreamT[Ticket]) -> None:
            async for ticket in tickets:
                try:
                    await step(ticket)
                except Exception as error:
                    # Faust would restart the agent and carry on without the batch, which would then never be acked.
                    self._on_fault(error)
                    return
                if onward is not None:
                    await onward.put(ticket)

        # A channel holds all that can be in flight, and a stage has an actor for each, so that one lane never waits
        # for another. The last agent is the publisher, and there is one of it.
        channel = self.channel(maxsize=self._capacity)
        self.agent(channel, name=name, concurrency=1 if onward is None else self._capacity)(agent)
        return channel

    async def _read(self, ticket: Ticket) -> None:
        values = [record.value for record in ticket.records]
        await asyncio.wrap_future(self._lanes[ticket.lane].submit(Station.read, ticket.number, values))

    def _stage(self, stage: str) -> Step:
        return lambda ticket: asyncio.wrap_future(
            self._lanes[ticket.lane].submit(Station.run_stage, ticket.number, stage)
        )

    async def _encode(self, ticket: Ticket) -> None:
        ticket.results = await asyncio.wrap_future(self._lanes[ticket.lane].submit(Station.finish, ticket.number))
        size_bytes = sum(record.serialized_value_size for record in ticket.records)
        self._limit.observe(len(ticket.records), size_bytes, sum(ticket.results.stage_s.values()))
