apiVersion: 1
providers:
  - name: placestream
    type: file
    options:
      path: /etc/grafana/dashboards
