{{- $mountedSecrets := omit .Values.secrets "sasl_username" }}
{{- $resources := deepCopy .Values.resources }}
{{- if .Values.gpu.enabled }}
  {{- $_ := mergeOverwrite $resources (dict "limits" (dict .Values.gpu.resource 1 "memory" .Values.gpu.memory)) }}
{{- end }}
{{- $tag := .Values.image.tag | default (print .Chart.AppVersion (ternary "-cuda" "" .Values.gpu.enabled)) -}}
apiVersion: apps/v1
kind: Deployment
{{ include "placestream.metadata" . }}
spec:
  {{- if not .Values.keda.enabled }}
  replicas: {{ .Values.replicas }}
  {{- end }}
  {{- if .Values.gpu.enabled }}
  # An old pod must give up its GPU before a new one can start.
  strategy:
    rollingUpdate: {maxSurge: 0, maxUnavailable: 1}
  {{- end }}
  selector:
    matchLabels:
      {{- include "placestream.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "placestream.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      annotations:
        {{- merge (dict "checksum/config" (include "placestream.config" . | sha256sum)) .Values.podAnnotations | toYaml | nindent 8 }}
    spec:
      automountServiceAccountToken: false
      # A Service named placestream-http, say, would otherwise set PLACESTREAM_HTTP_PORT.
      enableServiceLinks: false
      terminationGracePeriodSeconds: {{ addf .Values.settings.drain_timeout_s 25 | ceil | int }}
      securityContext: {{ toJson .Values.podSecurityContext }}
      {{- range $key, $value := pick .Values "serviceAccountName" "nodeSelector" "tolerations" "affinity" }}
      {{- if $value }}
      {{ $key }}: {{ toJson $value }}
      {{- end }}
      {{- end }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets: {{ toJson . }}
      {{- end }}
      {{- with and .Values.gpu.enabled .Values.gpu.runtimeClassName }}
      runtimeClassName: {{ quote . }}
      {{- end }}
      containers:
        - name: worker
          image: {{ printf "%s:%s" (required "image.repository is required" .Values.image.repository) $tag | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args: [run]
          env:
            # As a variable, it also reaches `placestream replay` and `placestream map` under kubectl exec.
            - {name: PLACESTREAM_CONFIG, value: /etc/placestream/config/placestream.toml}
            {{- with .Values.secrets.sasl_username }}
            - {name: PLACESTREAM_SASL_USERNAME, valueFrom: {secretKeyRef: {{ toJson . }}}}
            {{- end }}
            {{- range .Values.extraEnv }}
            - {{ toJson . }}
            {{- end }}
          ports:
            - {name: http, containerPort: {{ .Values.settings.http_port }}}
          # The worker listens once its models have loaded. Five minutes covers masked-lm on a slow node.
          startupProbe:
            httpGet: {path: /healthz, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /healthz, port: http}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: http}
            timeoutSeconds: 5
          terminationMessagePolicy: FallbackToLogsOnError
          resources: {{ toJson $resources }}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: config, mountPath: /etc/placestream/config, readOnly: true}
            {{- if $mountedSecrets }}
            - {name: secrets, mountPath: /etc/placestream/secrets, readOnly: true}
            {{- end }}
            {{- if .Values.files }}
            - {name: files, mountPath: /etc/placestream/files, readOnly: true}
            {{- end }}
            {{- range $name, $folder := .Values.folders }}
            - name: {{ include "placestream.claimVolume" $folder.claim }}
              mountPath: /etc/placestream/{{ $name }}
              subPath: {{ $folder.subPath | default "" | quote }}
              readOnly: true
            {{- end }}
            {{- range .Values.extraVolumeMounts }}
            - {{ toJson . }}
            {{- end }}
      volumes:
        - {name: tmp, emptyDir: {}}
        - {name: config, configMap: {name: {{ include "placestream.name" . }}}}
        {{- with $mountedSecrets }}
        - name: secrets
          projected:
            sources:
              {{- range $name, $secret := . }}
              - secret: {name: {{ quote $secret.name }}, items: [{key: {{ quote $secret.key }}, path: {{ $name }}}]}
              {{- end }}
        {{- end }}
        {{- with .Values.files }}
        - name: files
          projected:
            sources:
              {{- range $name, $file := . }}
              - configMap: {name: {{ quote $file.name }}, items: [{key: {{ quote $file.key }}, path: "{{ $name }}/{{ $file.key }}"}]}
              {{- end }}
        {{- end }}
        {{- $claims := dict }}
        {{- range .Values.folders }}{{ $_ := set $claims .claim true }}{{ end }}
        {{- range $claim, $_ := $claims }}
        - name: {{ include "placestream.claimVolume" $claim }}
          persistentVolumeClaim: {claimName: {{ quote $claim }}, readOnly: true}
        {{- end }}
        {{- range .Values.extraVolumes }}
        - {{ toJson . }}
        {{- end }}
