# The alert rules, for the chart and the compose stack alike. docs/runbook.md has a section for each.
groups:
  - name: placestream
    rules:
      - alert: PlacestreamDown
        expr: absent(placestream_info{job="placestream"})
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: No worker is running, so no post is being located.
          runbook: docs/runbook.md#placestreamdown

      # A worker that dies before it listens shows only in `up`.
      - alert: PlacestreamWorkerFailing
        expr: |
          changes(process_start_time_seconds{job="placestream"}[30m]) > 2
          or max_over_time(up{job="placestream"}[5m]) == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting, or does not answer."
          runbook: docs/runbook.md#placestreamworkerfailing

      - alert: PlacestreamKafkaUnreachable
        expr: min by (job, namespace) (placestream_broker_up{job="placestream"}) == 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: A worker cannot reach the leaders of its partitions.
          runbook: docs/runbook.md#placestreamkafkaunreachable

      # Half of the default stall_timeout_s, so that it fires before the liveness probe restarts the worker.
      - alert: PlacestreamStalled
        expr: max_over_time(placestream_stalled_seconds{job="placestream"}[5m]) > 60
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} had work but committed nothing for {{ $value | humanizeDuration }}."
          runbook: docs/runbook.md#placestreamstalled

      # More than two minutes of work at the present rate. The floor keeps a quiet topic from tripping it.
      - alert: PlacestreamFallingBehind
        expr: |
          sum by (job, namespace) (placestream_lag_records{job="placestream"}) > 1000
          > 120 * sum by (job, namespace) (rate(placestream_consumed_total{job="placestream"}[5m]))
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanize }} records are waiting, over two minutes of work."
          runbook: docs/runbook.md#placestreamfallingbehind

      - alert: PlacestreamDeadLetters
        expr: |
          sum by (job, namespace) (rate(placestream_records_total{job="placestream", outcome="dead_letter"}[5m]))
          / sum by (job, namespace) (rate(placestream_records_total{job="placestream"}[5m])) > 0.01
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of records are becoming dead letters."
          runbook: docs/runbook.md#placestreamdeadletters

      - alert: PlacestreamNoInput
        expr: sum by (job, namespace) (rate(placestream_consumed_total{job="placestream"}[5m])) == 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: Nothing has come from the input topic for 20 minutes.
          runbook: docs/runbook.md#placestreamnoinput

      # Even everyday chatter names a place far more often than once in a thousand posts.
      - alert: PlacestreamNothingPublished
        expr: |
          sum by (job, namespace) (increase(placestream_consumed_total{job="placestream"}[30m])) > 1000
          unless sum by (job, namespace) (increase(placestream_records_total{job="placestream", outcome="published"}[30m])) > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanize }} records were read in 30 minutes and none was published."
          runbook: docs/runbook.md#placestreamnothingpublished

      - alert: PlacestreamCommitsRefused
        expr: sum by (job, namespace) (increase(placestream_commit_failures_total{job="placestream"}[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: The group keeps refusing commits, so posts may be published twice.
          runbook: docs/runbook.md#placestreamcommitsrefused

      - alert: PlacestreamFileRejected
        expr: min by (job, namespace) (placestream_files_ok{job="placestream"}) == 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: An edit to the area, places or block list could not be read, and is not in use.
          runbook: docs/runbook.md#placestreamfilerejected
