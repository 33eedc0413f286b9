# Jaeger v2 on one machine, keeping traces on disk for 30 days.
#
#   JAEGER_DATA_DIR=./jaeger-data jaeger --config examples/backends/jaeger.yaml
#
# OTLP arrives on 14318, which leaves 4318 to a Collector on the same machine. The UI is on 16686.

receivers:
  otlp:
    protocols:
      http:
        endpoint: ${env:JAEGER_LISTEN_HOST:-127.0.0.1}:${env:JAEGER_OTLP_PORT:-14318}

exporters:
  jaeger_storage_exporter:
    trace_storage: traces

extensions:
  jaeger_storage:
    backends:
      traces:
        badger:
          ephemeral: false
          directories:
            keys: ${env:JAEGER_DATA_DIR:-/var/lib/jaeger}/keys
            values: ${env:JAEGER_DATA_DIR:-/var/lib/jaeger}/values
          ttl:
            spans: 720h

  jaeger_query:
    enable_tracing: false # Otherwise Jaeger traces its own queries and sends them to localhost:4317.
    storage:
      traces: traces
    http:
      endpoint: ${env:JAEGER_LISTEN_HOST:-127.0.0.1}:${env:JAEGER_QUERY_PORT:-16686}
    grpc:
      endpoint: ${env:JAEGER_LISTEN_HOST:-127.0.0.1}:${env:JAEGER_QUERY_GRPC_PORT:-16685}

service:
  extensions: [jaeger_storage, jaeger_query]
  pipelines:
    # No batch processor: Jaeger then answers only after it has stored the spans, so the sender retries what it lost.
    traces:
      receivers: [otlp]
      exporters: [jaeger_storage_exporter]
  telemetry:
    metrics:
      level: none # Its default port, 8888, is the Collector's too.
