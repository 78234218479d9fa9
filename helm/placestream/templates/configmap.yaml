apiVersion: v1
kind: ConfigMap
{{ include "placestream.metadata" . }}
data:
  placestream.toml: |
    {{- include "placestream.config" . | trim | nindent 4 }}
