image:
  # Where you pushed the image built from docker/Dockerfile. Required.
  repository: ""
  # Empty takes the chart's appVersion, with -cuda added when gpu.enabled is set.
  tag: ""
  pullPolicy: IfNotPresent
  pullSecrets: []

# Workers beyond the number of the input topic's partitions stand idle. Not used with keda.enabled.
replicas: 2

# Any setting of `placestream run`, by its name in a TOML file. Passwords belong under `secrets`.
settings:
  # Required.
  bootstrap_servers: ""
  input_topic: raw-tweets
  output_topic: located-tweets
  dead_letter_topic: placestream-dead-letters
  group: placestream
  security_protocol: PLAINTEXT
  sasl_mechanism: PLAIN
  http_port: 8066
  # The pod is given this long to stop, plus 25 s.
  drain_timeout_s: 20

# Settings taken from Secrets that already exist. Those ending in _file are mounted.
secrets: {}
#  ssl_ca_file: {name: kafka-ca, key: ca.crt}
#  ssl_cert_file: {name: kafka-user, key: user.crt}
#  ssl_key_file: {name: kafka-user, key: user.key}
#  ssl_key_password_file: {name: kafka-user, key: user.password}
#  sasl_username: {name: kafka-login, key: username}
#  sasl_password_file: {name: kafka-login, key: password}
#  oauth_token_file: {name: kafka-login, key: token}

# Files taken from ConfigMaps that already exist. Workers pick up edits without a restart.
files: {}
#  area: {name: our-ground, key: area.geojson}
#  places: {name: our-ground, key: places.csv}
#  block_list: {name: our-ground, key: block.txt}

# Folders taken from PersistentVolumeClaims that already exist, mounted read-only.
folders: {}
#  gazetteer: {claim: gazetteers, subPath: texas}
#  models: {claim: trained-models}

gpu:
  enabled: false
  resource: nvidia.com/gpu
  runtimeClassName: ""
  # Takes the place of resources.limits.memory, since torch and CUDA need more.
  memory: 6Gi

# The worker runs one lane for each core of its CPU limit, up to four.
resources:
  requests:
    cpu: 500m
    memory: 640Mi
  limits:
    cpu: "2"
    memory: 1536Mi

podDisruptionBudget:
  enabled: true
  maxUnavailable: 1

# These two need the Prometheus Operator. `labels` are whatever your Prometheus selects them by.
serviceMonitor:
  enabled: false
  interval: 30s
  labels: {}
prometheusRule:
  enabled: false
  labels: {}

# A ConfigMap for Grafana's dashboard sidecar.
dashboard:
  enabled: false
  labels:
    grafana_dashboard: "1"

# Scales on the group's lag. Needs KEDA.
keda:
  enabled: false
  minReplicas: 1
  maxReplicas: 8
  # Records of lag for each worker: a few seconds of its work.
  lagThreshold: 5000
  # Your own TriggerAuthentication, in place of the one made from `secrets`.
  authentication: ""

serviceAccountName: ""
podAnnotations: {}
podLabels: {}
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 10001
  runAsGroup: 10001
  fsGroup: 10001
  seccompProfile:
    type: RuntimeDefault
nodeSelector: {}
tolerations: []
affinity: {}
extraEnv: []
extraVolumes: []
extraVolumeMounts: []
