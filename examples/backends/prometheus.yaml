# Scrapes a Collector that runs collector-config.yaml on the same machine. With no Collector, list the servers that
# have OTEL_METRICS_EXPORTER=prometheus as the targets, such as 127.0.0.1:9464.
#
#   prometheus --config.file=examples/backends/prometheus.yaml --storage.tsdb.retention.time=30d

global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yaml

scrape_configs:
  - job_name: mcp-tools
    # Keeps `job` (service.name) and `instance` (service.instance.id) as each MCP server reported them.
    honor_labels: true
    static_configs:
      - targets: ['127.0.0.1:8889']
