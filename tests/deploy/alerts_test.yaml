# For `promtool test rules`: which alerts fire in each situation, and that no others do.
rule_files: [../../helm/placestream/files/alerts.yaml]
tests:
  - name: a busy hour with a rolling restart, a few dead letters and one refused commit
    interval: 1m
    input_series:
      - &running {series: 'placestream_info{job="placestream"}', values: 1x60}
      - &reading {series: 'placestream_consumed_total{job="placestream"}', values: 0+6000x60}
      - &publishing {series: 'placestream_records_total{job="placestream", outcome="published"}', values: 0+2000x60}
      - {series: 'placestream_records_total{job="placestream", outcome="dead_letter"}', values: 0+5x60}
      - {series: 'up{job="placestream"}', values: 1x20 0 0 1x38}
      - {series: 'process_start_time_seconds{job="placestream"}', values: 1x20 2x40}
      - {series: 'placestream_lag_records{job="placestream"}', values: 3000x60}
      - {series: 'placestream_commit_failures_total{job="placestream"}', values: 0+0x20 1x40}
      - {series: 'placestream_stalled_seconds{job="placestream"}', values: 5x60}
      - {series: 'placestream_broker_up{job="placestream"}', values: 1x20 0 1x38}
      - {series: 'placestream_files_ok{job="placestream"}', values: 1x60}
    promql_expr_test:
      - {expr: 'count_over_time(ALERTS{alertstate="firing"}[1h])', eval_time: 1h, exp_samples: []}

  - name: no workers
    interval: 1m
    input_series: []
    promql_expr_test:
      - expr: &firing 'count by (alertname) (ALERTS{alertstate="firing"})'
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamDown"}', value: 1}]

  - name: a crash loop
    interval: 1m
    input_series:
      - *running
      - {series: 'process_start_time_seconds{job="placestream"}', values: 0+1x60}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamWorkerFailing"}', value: 1}]

  - name: a worker that never listens
    interval: 1m
    input_series:
      - *running
      - {series: 'up{job="placestream"}', values: 0+0x60}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamWorkerFailing"}', value: 1}]

  - name: a broker outage
    interval: 1m
    input_series:
      - *running
      - {series: 'placestream_broker_up{job="placestream"}', values: 0+0x60}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamKafkaUnreachable"}', value: 1}]

  - name: a stall that a restart has just cleared
    interval: 1m
    input_series:
      - *running
      - {series: 'placestream_stalled_seconds{job="placestream"}', values: 0+0x55 70 130 0+0x3}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamStalled"}', value: 1}]

  - name: a surge
    interval: 1m
    input_series:
      - *running
      - *reading
      - *publishing
      - {series: 'placestream_lag_records{job="placestream"}', values: 0+1000x60}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamFallingBehind"}', value: 1}]

  - name: a feed that changed its format
    interval: 1m
    input_series:
      - *running
      - *publishing
      - {series: 'placestream_records_total{job="placestream", outcome="dead_letter"}', values: 0+100x60}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamDeadLetters"}', value: 1}]

  - name: a collector that died
    interval: 1m
    input_series:
      - *running
      - *publishing
      - {series: 'placestream_consumed_total{job="placestream"}', values: 0+100x30 3000x30}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamNoInput"}', value: 1}]

  - name: every post skipped from the start
    interval: 1m
    input_series:
      - *running
      - *reading
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamNothingPublished"}', value: 1}]

  - name: a group that never settles
    interval: 1m
    input_series:
      - *running
      - {series: 'placestream_commit_failures_total{job="placestream"}', values: 0+1x60}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamCommitsRefused"}', value: 1}]

  - name: a bad edit
    interval: 1m
    input_series:
      - *running
      - {series: 'placestream_files_ok{job="placestream"}', values: 1x50 0+0x10}
    promql_expr_test:
      - expr: *firing
        eval_time: 1h
        exp_samples: [{labels: '{alertname="PlacestreamFileRejected"}', value: 1}]
