"""The Kafka worker: the only package that knows Faust, Kafka or Prometheus."""
