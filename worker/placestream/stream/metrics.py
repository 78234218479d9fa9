"""Every metric that the worker exports. Each label takes values from a fixed list, or a partition's number."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, disable_created_metrics

_STAGE_BUCKETS_S = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_LATENCY_BUCKETS_S = (0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300, 1800)
_AGE_BUCKETS_S = (1, 2.5, 5, 15, 60, 300, 900, 3600, 6 * 3600, 24 * 3600)
_SIZE_BUCKETS = (1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024)


class Metrics:
    """The catalogue, in a registry of its own."""

    def __init__(self) -> None:
        disable_created_metrics()
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.info = Gauge(
            "placestream_info",
            "Always 1. Its labels name the release, the models and the gazetteer in use.",
            ["version", "models", "gazetteer", "disambiguator"],
            registry=registry,
        )
        self.consumed = Counter("placestream_consumed_total", "Records taken from the input topic.", registry=registry)
        self.records = Counter(
            "placestream_records_total",
            "Records, and each post of a page, by how they ended: published, tombstone, skipped or dead_letter.",
            ["outcome", "language", "reason"],
            registry=registry,
        )
        self.places = Counter(
            "placestream_places_total",
            "Places in published posts, by kind and by whether they have coordinates.",
            ["kind", "resolved"],
            registry=registry,
        )
        self.stage_seconds = Histogram(
            "placestream_stage_seconds",
            "Time that a batch spends in a stage, waiting left out.",
            ["stage"],
            buckets=_STAGE_BUCKETS_S,
            registry=registry,
        )
        self.batch_size = Histogram(
            "placestream_batch_size", "Records in a batch.", buckets=_SIZE_BUCKETS, registry=registry
        )
        self.latency_seconds = Histogram(
            "placestream_latency_seconds",
            "From a record's Kafka timestamp until the broker has confirmed all that came of it.",
            buckets=_LATENCY_BUCKETS_S,
            registry=registry,
        )
        self.post_age_seconds = Histogram(
            "placestream_post_age_seconds",
            "From a published post's created_at until the broker has confirmed it.",
            buckets=_AGE_BUCKETS_S,
            registry=registry,
        )
        self.lag = Gauge(
            "placestream_lag_records",
            "Offsets between the last commit and the end of each partition that this worker holds.",
            ["partition"],
            registry=registry,
        )
        self.partitions = Gauge("placestream_partitions", "Partitions that this worker holds.", registry=registry)
        self.batches_in_flight = Gauge(
            "placestream_batches_in_flight", "Batches read but not yet confirmed.", registry=registry
        )
        self.broker_up = Gauge(
            "placestream_broker_up",
            "1 if the leaders of the worker's partitions, in and out, answered when last asked.",
            registry=registry,
        )
        self.stalled_seconds = Gauge(
            "placestream_stalled_seconds",
            "How long the worker has had work and a reachable cluster without committing.",
            registry=registry,
        )
        self.rebalances = Counter(
            "placestream_rebalances_total", "Times that the group gave this worker its partitions.", registry=registry
        )
        self.commit_failures = Counter(
            "placestream_commit_failures_total",
            "Commits that the group refused. Their records may be published twice.",
            registry=registry,
        )
        self.files_ok = Gauge(
            "placestream_files_ok",
            "0 while a changed area, places or block-list file is bad and the old one stays in use.",
            registry=registry,
        )
