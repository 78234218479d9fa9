{{- if .Values.keda.enabled }}
{{- $name := include "placestream.name" . }}
{{- $settings := .Values.settings }}
{{- $secrets := .Values.secrets }}
{{- $sasl := hasPrefix "SASL" $settings.security_protocol }}
{{- $makesAuthentication := and $secrets (not .Values.keda.authentication) }}
{{- if and $sasl (not .Values.keda.authentication) (not (and $secrets.sasl_username $secrets.sasl_password_file)) }}
  {{- fail "KEDA logs in with secrets.sasl_username and secrets.sasl_password_file: give both, or keda.authentication" }}
{{- end }}
---
apiVersion: keda.sh/v1alpha1
kind: ScaledObject
{{ include "placestream.metadata" . }}
spec:
  scaleTargetRef: {name: {{ $name }}}
  minReplicaCount: {{ .Values.keda.minReplicas }}
  maxReplicaCount: {{ .Values.keda.maxReplicas }}
  advanced:
    horizontalPodAutoscalerConfig:
      behavior:
        # Lag is near zero whenever the workers keep up, however busy they are, so they are let go one at a time.
        scaleDown:
          stabilizationWindowSeconds: 600
          policies: [{type: Pods, value: 1, periodSeconds: 300}]
  triggers:
    - type: kafka
      metadata:
        bootstrapServers: {{ regexReplaceAll "[A-Za-z_]+://" $settings.bootstrap_servers "" | quote }}
        consumerGroup: {{ quote $settings.group }}
        topic: {{ quote $settings.input_topic }}
        lagThreshold: {{ .Values.keda.lagThreshold | int | quote }}
        offsetResetPolicy: earliest
        # The oldest protocol that Kafka 4 still speaks.
        version: 2.1.0
        {{- if hasSuffix "SSL" $settings.security_protocol }}
        tls: enable
        {{- end }}
        {{- if $sasl }}
        sasl: {{ $settings.sasl_mechanism | lower | replace "plain" "plaintext" | replace "-sha-" "_sha" }}
        {{- end }}
      {{- if or $makesAuthentication .Values.keda.authentication }}
      authenticationRef: {name: {{ .Values.keda.authentication | default $name | quote }}}
      {{- end }}
{{- if $makesAuthentication }}
{{- $parameters := dict "ssl_ca_file" "ca" "ssl_cert_file" "cert" "ssl_key_file" "key" "ssl_key_password_file" "keyPassword" "sasl_username" "username" "sasl_password_file" "password" }}
---
apiVersion: keda.sh/v1alpha1
kind: TriggerAuthentication
{{ include "placestream.metadata" . }}
spec:
  secretTargetRef:
    {{- range $setting, $secret := omit $secrets "oauth_token_file" }}
    - {parameter: {{ get $parameters $setting }}, name: {{ quote $secret.name }}, key: {{ quote $secret.key }}}
    {{- end }}
  {{- if $settings.oauth_token_url }}
  configMapTargetRef:
    - {parameter: oauthTokenEndpointUri, name: {{ $name }}-oauth, key: url}
    - {parameter: scopes, name: {{ $name }}-oauth, key: scopes}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-oauth
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "placestream.labels" . | nindent 4 }}
data:
  url: {{ quote $settings.oauth_token_url }}
  scopes: {{ $settings.oauth_scope | default "" | replace " " "," | quote }}
  {{- end }}
{{- end }}
{{- end }}
