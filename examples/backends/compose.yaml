# Collector, Jaeger, Prometheus and Grafana. This file has NOT been run: the tests run the first three, with the same
# configurations, without containers.
#
#   docker compose -f examples/backends/compose.yaml up
#
# Send OTLP to 127.0.0.1:4317 (gRPC) or 127.0.0.1:4318 (HTTP). Jaeger is on port 16686, Prometheus on 9090,
# and the dashboard on 3000.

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

  grafana:
    image: grafana/grafana:12.3.0
    environment:
      # No login, as for the others: the ports are published on loopback only. Viewers cannot open Explore.
      GF_AUTH_ANONYMOUS_ENABLED: 'true'
      GF_AUTH_ANONYMOUS_ORG_ROLE: Editor
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/mcp-spans.json
      GF_ANALYTICS_REPORTING_ENABLED: 'false'
      GF_ANALYTICS_CHECK_FOR_UPDATES: 'false'
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: 'false'
    volumes:
      - ./grafana/datasources.yaml:/etc/grafana/provisioning/datasources/mcp-spans.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/mcp-spans.yaml:ro
      - ./dashboard.json:/etc/grafana/dashboards/mcp-spans.json:ro
    ports:
      - 127.0.0.1:3000:3000

volumes:
  queue:
  jaeger:
  prometheus:
