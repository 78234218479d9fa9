{{- define "placestream.name" -}}
{{- ternary .Release.Name (printf "%s-%s" .Release.Name .Chart.Name) (contains .Chart.Name .Release.Name) | trunc 53 | trimSuffix "-" }}
{{- end }}

{{- define "placestream.selector" -}}
app.kubernetes.io/name: {{ .Chart.Name }}
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "placestream.labels" -}}
{{ include "placestream.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
{{- end }}

{{/* Ends with the labels, so that more can follow. */}}
{{- define "placestream.metadata" -}}
metadata:
  name: {{ include "placestream.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "placestream.labels" . | nindent 4 }}
{{- end }}

{{/* The worker's TOML file: the user's settings, and the path of all that is mounted. JSON's scalars are also TOML's. */}}
{{- define "placestream.config" -}}
{{- $settings := merge (deepCopy .Values.settings) (dict "http_host" "0.0.0.0") }}
{{- $_ := required "settings.bootstrap_servers is required" $settings.bootstrap_servers }}
{{- range $name, $_ := $settings }}
  {{- if hasSuffix "_password" $name }}
    {{- fail (printf "settings.%s would be stored in a ConfigMap: use secrets.%s_file" $name $name) }}
  {{- end }}
  {{- range $section := list "secrets" "files" "folders" }}
    {{- if hasKey (get $.Values $section) $name }}
      {{- fail (printf "%s is under both settings and %s: keep one" $name $section) }}
    {{- end }}
  {{- end }}
{{- end }}
{{- range $name, $_ := omit .Values.secrets "sasl_username" }}
  {{- $_ := set $settings $name (printf "/etc/placestream/secrets/%s" $name) }}
{{- end }}
{{- range $name, $file := .Values.files }}
  {{- $_ := set $settings $name (printf "/etc/placestream/files/%s/%s" $name $file.key) }}
{{- end }}
{{- range $name, $_ := .Values.folders }}
  {{- $_ := set $settings $name (printf "/etc/placestream/%s" $name) }}
{{- end }}
{{- if .Values.gpu.enabled }}
  {{- $_ := merge $settings (dict "device" "cuda") }}
{{- end }}
{{- range $name, $value := $settings -}}
{{ $name }} = {{ toJson $value }}
{{ end }}
{{- end }}

{{/* One volume for each claim, which a pod may not name twice. */}}
{{- define "placestream.claimVolume" -}}
claim-{{ sha256sum . | trunc 8 }}
{{- end }}
