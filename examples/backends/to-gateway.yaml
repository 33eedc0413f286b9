# Sends each trace to one of several gateway Collectors. This file has NOT been run. See docs/scaling.md.
#
# It speaks gRPC, with TLS unless told otherwise. A gRPC receiver drops any request over 4 MiB, which is why batches
# stop at 3 MB. Retries can deliver a span twice. In merged files, a later list replaces an earlier one.

exporters:
  load_balancing:
    routing_key: traceID
    resolver:
      dns:
        hostname: otel-gateway.internal # One address for each gateway, such as a headless service.
    protocol:
      otlp:
        sending_queue:
          enabled: false # Failures return to the disk queue below, which routes them afresh.
    retry_on_failure:
      enabled: true
      max_elapsed_time: 0s
    sending_queue:
      enabled: true
      storage: file_storage
      batch: { sizer: bytes, min_size: 1000000, max_size: 3000000, flush_timeout: 200ms }

service:
  pipelines:
    traces:
      exporters: [load_balancing]
