"""librdkafka's in-memory cluster, which speaks Kafka's protocol on loopback: for the demo, tests and benchmarks.

It has groups, commits, idempotence and codecs, but no transactions or logins, and keeps 5 MiB of each partition.
"""

import ctypes
from pathlib import Path
from typing import Any, Self

import confluent_kafka
from confluent_kafka import cimpl

_PRODUCER = 0  # rd_kafka_type_t


def _librdkafka() -> ctypes.CDLL:
    # Symbols are looked up through the extension module's own dependencies, except on Windows.
    bundled = Path(confluent_kafka.__file__).parent.parent.glob("confluent_kafka.libs/librdkafka*.dll")
    library = ctypes.CDLL(str(next(bundled, cimpl.__file__)))
    for name in ("conf_new", "new", "mock_cluster_new"):
        getattr(library, f"rd_kafka_{name}").restype = ctypes.c_void_p
    library.rd_kafka_mock_cluster_bootstraps.restype = ctypes.c_char_p
    return library


class EmbeddedBroker:
    """A cluster on threads of this process, until `close` or the end of a `with` block."""

    def __init__(self, brokers: int = 1) -> None:
        self._library = library = _librdkafka()
        config = ctypes.c_void_p(library.rd_kafka_conf_new())
        library.rd_kafka_conf_set(config, b"log_level", b"0", None, ctypes.c_size_t(0))
        self._client = ctypes.c_void_p(library.rd_kafka_new(_PRODUCER, config, None, ctypes.c_size_t(0)))
        self._cluster = ctypes.c_void_p(library.rd_kafka_mock_cluster_new(self._client, brokers))
        self.bootstrap_servers: str = self.control("cluster_bootstraps").decode()
        self.control("group_initial_rebalance_delay_ms", 0)

    def create_topic(self, name: str, partitions: int = 1) -> None:
        self.control("topic_create", name.encode(), partitions, 1)

    def control(self, function: str, *arguments: Any) -> Any:
        """Calls `rd_kafka_mock_<function>` on the cluster: the way to inject faults. See rdkafka_mock.h."""
        return getattr(self._library, f"rd_kafka_mock_{function}")(self._cluster, *arguments)

    def close(self) -> None:
        self.control("cluster_destroy")
        self._library.rd_kafka_destroy(self._client)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
