global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yaml]

scrape_configs:
  # The service's name resolves to every worker, however many there are.
  - job_name: placestream
    dns_sd_configs:
      - names: [worker]
        type: A
        port: 8066
