"""The dead letter, as schemas/dead-letter.schema.json describes it: writing one, and putting the record back together.

Base64 adds a third, so a record that only just fitted its own topic would not fit the dead-letter topic. A large
one is therefore written as several parts under one key.
"""

import base64
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any

import ujson
from aiokafka import ConsumerRecord

from placestream.stream.results import Reject
from placestream.stream.sink import Message

SCHEMA_VERSION = 1
# Marks a record that `replay` sent back.
REPLAYED = ("placestream-replayed", b"1")

_LONGEST_DETAIL = 500


def dead_letter(record: ConsumerRecord[bytes, bytes], reject: Reject, topic: str, max_bytes: int) -> list[Message]:
    """The parts of one dead letter: nearly always one. Those of an input partition keep their order."""
    # Of the limit, half goes to the value (two thirds, in base64) and an eighth at most to the key and headers.
    value, step = record.value or b"", max_bytes // 2
    extras = {"key": _text(record.key), "headers": [[name, _text(content)] for name, content in record.headers]}
    if len(ujson.dumps(extras)) > max_bytes // 8:
        extras = {}
    detail = f"{reject.detail}: {reject.message}" if reject.message else reject.detail
    chunks = [value[start : start + step] for start in range(0, len(value) or 1, step)]
    letter = {
        "schema_version": SCHEMA_VERSION,
        "reason": str(reject.reason),
        "detail": detail.encode(errors="replace")[:_LONGEST_DETAIL].decode(errors="ignore"),
        "failed_at": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
        "topic": record.topic,
        "partition": record.partition,
        "offset": record.offset,
        "timestamp_ms": record.timestamp,
        "parts": len(chunks),
    }
    key = f"{record.topic}/{record.partition}/{record.offset}"
    return [
        Message(
            topic, key.encode(), _json(letter | extras | {"part": part, "value": _text(chunk)}), track=record.partition
        )
        for part, chunk in enumerate(chunks)
    ]


@dataclass(slots=True)
class Letter:
    """A dead letter as far as it has been read."""

    reason: str
    detail: str
    topic: str
    partition: int
    offset: int
    key: bytes | None
    headers: list[tuple[str, bytes | None]]
    parts: int
    chunks: dict[int, bytes] = field(default_factory=dict)

    @classmethod
    def parse(cls, raw: bytes | None) -> Letter:
        """One part. Raises ValueError for what is no dead letter, or one from a later release."""
        try:
            letter = ujson.loads(raw or b"")
            if letter["schema_version"] > SCHEMA_VERSION:
                raise ValueError(f"its schema_version is {letter['schema_version']}: upgrade placestream")
            part, parts = int(letter["part"]), int(letter["parts"])
            if not 0 <= part < parts:
                raise ValueError(f"there is no part {part} among {parts}")
            return cls(
                reason=str(letter["reason"]),
                detail=str(letter["detail"]),
                topic=str(letter["topic"]),
                partition=int(letter["partition"]),
                offset=int(letter["offset"]),
                key=_bytes(letter.get("key")),
                headers=[(str(name), _bytes(content)) for name, content in letter.get("headers", ())],
                parts=parts,
                chunks={part: base64.b64decode(letter["value"], validate=True)},
            )
        except KeyError, TypeError, OverflowError, ujson.JSONDecodeError:
            raise ValueError("it is not a dead letter") from None

    @property
    def origin(self) -> str:
        return f"{self.topic}/{self.partition}/{self.offset}"

    def whole(self) -> Message | None:
        """The record as it was, marked as replayed, once every part is here."""
        if len(self.chunks) < self.parts:
            return None
        value = b"".join(chunk for _, chunk in sorted(self.chunks.items()))
        return Message(
            self.topic, self.key, value, self.headers if REPLAYED in self.headers else [*self.headers, REPLAYED]
        )


def _json(letter: dict[str, Any]) -> bytes:
    return ujson.dumps(letter, ensure_ascii=False, escape_forward_slashes=False).encode()


def _text(content: bytes | None) -> str | None:
    return None if content is None else base64.b64encode(content).decode()


def _bytes(text: str | None) -> bytes | None:
    return None if text is None else base64.b64decode(text, validate=True)
