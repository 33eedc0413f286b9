apiVersion: 1

providers:
  - name: mcp-spans
    type: file
    options:
      path: /etc/grafana/dashboards
