# Collector, Jaeger and Prometheus. This file has NOT been run: the tests run the same three configurations
# without containers.
#
#   docker compose -f examples/backends/compose.yaml up
#
# Send OTLP to 127.0.0.1:4317 (gRPC) or 127.0.0.1:4318 (HTTP). Jaeger is on port 16686, Prometheus on 9090.

services:
  # New volumes belong to root; the Collector and Jaeger run as user 10001.
  volume-owner:
    image: busybox:1.37
    command: [chown, '10001', /queue, /jaeger]
    volumes:
      - queue:/queue
      - jaeger:/jaeger

  collector:
    image: otel/opentelemetry-collector-contrib:0.165.0
    command: [--config=/etc/collector-config.yaml]
    environment:
      TRACES_BACKEND_URL: http://jaeger:14318
      COLLECTOR_LISTEN_HOST: 0.0.0.0
    volumes:
      - ../../collector-config.yaml:/etc/collector-config.yaml:ro
      - queue:/var/lib/otelcol
    ports:
      - 127.0.0.1:4317:4317
      - 127.0.0.1:4318:4318
      - 127.0.0.1:9090:9090 # Prometheus, which shares this network namespace.
    depends_on:
      volume-owner: { condition: service_completed_successfully }

  jaeger:
    image: jaegertracing/jaeger:2.12.0
    command: [--config=/etc/jaeger.yaml]
    environment:
      JAEGER_LISTEN_HOST: 0.0.0.0
    volumes:
      - ./jaeger.yaml:/etc/jaeger.yaml:ro
      - jaeger:/var/lib/jaeger
    ports:
      - 127.0.0.1:16686:16686
    depends_on:
      volume-owner: { condition: service_completed_successfully }

  prometheus:
    image: prom/prometheus:v3.5.0
    command:
      - --config.file=/etc/prometheus/prometheus.yaml
      - --storage.tsdb.path=/prometheus
      - --storage.tsdb.retention.time=30d
    # So that the loopback targets in prometheus.yaml reach the Collector.
    network_mode: service:collector
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yaml:ro
      - ./alerts.yaml:/etc/prometheus/alerts.yaml:ro
      - prometheus:/prometheus

volumes:
  queue:
  jaeger:
  prometheus:
