# For Prometheus, which must also reach a worker that is not ready.
apiVersion: v1
kind: Service
{{ include "placestream.metadata" . }}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector:
    {{- include "placestream.selector" . | nindent 4 }}
  ports:
    - {name: http, port: {{ .Values.settings.http_port }}, targetPort: http}
