"""Sending dead letters back to the topics they came from."""

import asyncio
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from itertools import groupby

from aiokafka import AIOKafkaConsumer, TopicPartition
from aiokafka.errors import KafkaError

from placestream.errors import PlacestreamError
from placestream.settings.kafka import KafkaSettings
from placestream.stream.cluster import wait_for_topics
from placestream.stream.connection import consumer_options
from placestream.stream.dead_letters import Letter
from placestream.stream.ledger import Record
from placestream.stream.sink import Message, MessageTooLarge, Sink

_POLL_RECORDS = 100
_POLL_MS = 500
# Someone is waiting at a terminal, so unlike the worker this gives up on an outage.
_STEP_TIMEOUT_S = 60
_LONGEST_WRITING_S = 600  # from a letter's first part to its last
# The broker is the judge of size. A record may have reached its topic only by being compressed, and so is again.
_ANY_SIZE = 2**31 - 1
_COMPRESSION = "gzip"


@dataclass(slots=True)
class Replayed:
    by_reason: Counter[str] = field(default_factory=Counter)
    problems: int = 0


class Replay:
    """One pass over the letters that are there when it starts, so one that fails again is not sent twice.

    Its place is kept in the consumer group `<group>-replay`, and moves only past letters that the broker confirmed
    or that were reported as a problem.
    """

    def __init__(self, settings: KafkaSettings, dry_run: bool, report: Callable[[str], None]) -> None:
        self._settings = settings
        self._dry_run = dry_run
        self._report = report
        self._sink = Sink(settings, _COMPRESSION, _ANY_SIZE)
        self._consumer = AIOKafkaConsumer(**consumer_options(settings), group_id=f"{settings.group}-replay")
        self._checked: set[str] = set()
        self._replayed = Replayed()

    async def run(self, from_start: bool) -> Replayed:
        topic = self._settings.dead_letter_topic
        try:
            partitions = await wait_for_topics(self._settings, [topic])
            # Assigned once, before the start: aiokafka's coordinator fails if the assignment changes as it connects.
            self._consumer.assign(partitions)
            self._consumer.pause(*partitions)
            await self._consumer.start()
            for partition, end in sorted((await self._consumer.end_offsets(partitions)).items()):
                self._consumer.resume(partition)
                if from_start:
                    await self._consumer.seek_to_beginning(partition)
                await self._replay_partition(partition, end)
                self._consumer.pause(partition)
        except (KafkaError, TimeoutError) as error:
            cause = str(error) or "Kafka stopped answering"
            raise PlacestreamError(f"replay of {topic} broke off ({cause}); run it again to go on") from None
        finally:
            await self._sink.aclose()
            await self._consumer.stop()
        return self._replayed

    async def _replay_partition(self, partition: TopicPartition, end: int) -> None:
        unfinished: dict[str, tuple[Record, Letter]] = {}  # letters with parts to come, and the record of their first
        async for records in self._read(partition, end):
            whole = [found for record in records if (found := self._add_part(record, unfinished))]
            if self._dry_run:
                for letter, _ in whole:
                    self._report(f"{letter.origin}: {letter.reason}: {letter.detail}")
                    self._replayed.by_reason[letter.reason] += 1
                continue
            for topic in {letter.topic for letter, _ in whole} - self._checked:
                await wait_for_topics(self._settings, [topic])
                self._checked.add(topic)
            async with asyncio.timeout(_STEP_TIMEOUT_S):
                await self._send(whole)
                awaited = (first.offset for first, _ in unfinished.values() if _may_be_in_writing(first))
                offset = min(awaited, default=records[-1].offset + 1)
                await self._consumer.commit({partition: offset})

    async def _read(self, partition: TopicPartition, end: int) -> AsyncIterator[list[Record]]:
        while True:
            fetched: dict[TopicPartition, list[Record]] = {}
            async with asyncio.timeout(_STEP_TIMEOUT_S):
                while not fetched:
                    if await self._consumer.position(partition) >= end:
                        return
                    fetched = await self._consumer.getmany(partition, timeout_ms=_POLL_MS, max_records=_POLL_RECORDS)
            if records := [record for record in fetched[partition] if record.offset < end]:
                yield records

    def _add_part(self, record: Record, unfinished: dict[str, tuple[Record, Letter]]) -> tuple[Letter, Message] | None:
        try:
            letter = Letter.parse(record.value)
        except ValueError as error:
            self._problem(f"{record.topic}/{record.partition}/{record.offset} was passed over: {error}")
            return None
        if 0 in letter.chunks:
            # A worker that died between parts wrote them all again later, so a first part always starts afresh.
            unfinished[letter.origin] = (record, letter)
        elif letter.origin in unfinished and unfinished[letter.origin][1].parts == letter.parts:
            unfinished[letter.origin][1].chunks |= letter.chunks
        else:
            self._problem(f"a part of the dead letter for {letter.origin} was passed over: its first part is gone")
            return None
        _, letter = unfinished[letter.origin]
        if (message := letter.whole()) is None:
            return None
        del unfinished[letter.origin]
        return letter, message

    async def _send(self, whole: list[tuple[Letter, Message]]) -> None:
        # Small letters go together. One in parts is likelier to be refused for its size, and goes alone.
        for small, run in groupby(whole, lambda pair: pair[0].parts == 1):
            for group in [list(run)] if small else [[pair] for pair in run]:
                await self._send_together(group)

    async def _send_together(self, group: list[tuple[Letter, Message]]) -> None:
        try:
            await self._sink.deliver([message for _, message in group])
        except MessageTooLarge:
            if len(group) == 1:
                self._problem(f"{group[0][0].origin} was passed over: it is larger than its topic allows")
                return
            for pair in group:
                await self._send_together([pair])
        else:
            self._replayed.by_reason.update(letter.reason for letter, _ in group)

    def _problem(self, what: str) -> None:
        self._replayed.problems += 1
        self._report(what)


def _may_be_in_writing(first_part: Record) -> bool:
    """After that its worker has died. The record was then read again, so nothing is lost by moving past it."""
    return bool(time.time() - first_part.timestamp / 1000 < _LONGEST_WRITING_S)
