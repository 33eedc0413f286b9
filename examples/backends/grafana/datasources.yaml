apiVersion: 1

# For the dashboard's links to traces, add your Tempo here, with `type: tempo`.
datasources:
  - name: Prometheus
    uid: prometheus
    type: prometheus
    access: proxy
    url: http://collector:9090 # Prometheus shares the Collector's network namespace.
    isDefault: true
