"""The settings of `placestream run`."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt

from placestream.settings.geoparser import GeoparserSettings
from placestream.settings.kafka import KafkaSettings
from placestream.settings.lanes import LaneSettings


class WorkerSettings(GeoparserSettings, LaneSettings, KafkaSettings):
    publish: Literal["named", "pinned", "all"] = "named"
    """Which posts go out: those that name a place, those with a location (from text, GPS or place tag), or all."""

    drop_reposts: bool = False
    """Skip reposts in place of publishing them with repost_of set."""

    batch_size: PositiveInt = 256
    """The most records in a batch. Batches shrink by themselves when records are slow or large."""

    batch_wait_ms: NonNegativeFloat = 25
    """How long a batch waits for more records after its first."""

    compression: Literal["none", "gzip", "snappy", "lz4", "zstd"] = "lz4"
    """The codec of what is published. Input in any of them is read."""

    max_output_bytes: Annotated[int, Field(ge=16_384)] = 1_000_000
    """The largest record to publish; keep it under max.message.bytes of the output and dead-letter topics."""

    session_timeout_s: PositiveFloat = 30
    """How long after a worker dies its partitions go to the others."""

    drain_timeout_s: PositiveFloat = 20
    """How long batches in flight get to finish on SIGTERM or a rebalance. The rest are read again."""

    stall_timeout_s: PositiveFloat = 120
    """How long the worker may have work and a reachable cluster yet commit nothing before /healthz fails."""

    failure_window: NonNegativeInt = 500
    """The worker stops when 95% of this many posts in a row become dead letters. 0 never stops."""

    http_host: str = "127.0.0.1"
    """The address that serves /metrics, /healthz and /readyz. In a container, 0.0.0.0."""

    http_port: Annotated[int, Field(ge=0, le=65_535)] = 8066
    """Their port. 0 picks a free one, which the log names."""

    log_level: Literal["debug", "info", "warning", "error"] = "info"
    """The least severe lines to log."""

    log_format: Literal["json", "text"] = "json"
    """One JSON object a line, or plain lines for a terminal."""
