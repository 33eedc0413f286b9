# Alerts on MCP tools. Test with: promtool test rules examples/backends/alerts.test.yaml
#
# A counter first appears with its count already above zero, and a stdio server may export only once, as it exits.
# increase() alone misses both, so each count below takes a series that is new in the window at its full value.
# A tool to which something never happened has no such counter, so `or 0 * …` gives it a count of 0.

groups:
  - name: mcp-spans
    rules:
      - record: outcome:mcp_calls:increase10m
        expr: |
          sum by (job, gen_ai_tool_name, mcp_spans_outcome) (
            (max_over_time(mcp_spans_calls_total[10m]) unless last_over_time(mcp_spans_calls_total[1h] offset 10m))
            or increase(mcp_spans_calls_total[10m])
          )

      - record: tool:mcp_calls:increase10m
        expr: sum by (job, gen_ai_tool_name) (outcome:mcp_calls:increase10m)

      # The outcomes that `mcp-spans report` counts as errors.
      - record: tool:mcp_failures:increase10m
        expr: |
          sum by (job, gen_ai_tool_name) (
            outcome:mcp_calls:increase10m{mcp_spans_outcome!~"ok|input_required|cancelled"}
          )
          or 0 * tool:mcp_calls:increase10m

      - record: tool:mcp_cancellations:increase10m
        expr: |
          sum by (job, gen_ai_tool_name) (outcome:mcp_calls:increase10m{mcp_spans_outcome="cancelled"})
          or 0 * tool:mcp_calls:increase10m

      # These include the replies that report an error without isError.
      - record: reason:mcp_failures:increase10m
        expr: |
          sum by (job, gen_ai_tool_name, mcp_spans_error_reason) (
            (
              max_over_time(mcp_spans_failures_total[10m])
              unless last_over_time(mcp_spans_failures_total[1h] offset 10m)
            )
            or increase(mcp_spans_failures_total[10m])
          )

      - record: tool:mcp_unflagged_failures:increase10m
        expr: |
          sum by (job, gen_ai_tool_name) (
            (
              max_over_time(mcp_spans_failures_total{mcp_spans_unflagged_error="true"}[10m])
              unless last_over_time(mcp_spans_failures_total[1h] offset 10m)
            )
            or increase(mcp_spans_failures_total{mcp_spans_unflagged_error="true"}[10m])
          )
          or 0 * tool:mcp_calls:increase10m

      - record: tool:mcp_empty_results:increase10m
        expr: |
          sum by (job, gen_ai_tool_name) (
            (
              max_over_time(mcp_spans_empty_results_total[10m])
              unless last_over_time(mcp_spans_empty_results_total[1h] offset 10m)
            )
            or increase(mcp_spans_empty_results_total[10m])
          )
          or 0 * tool:mcp_calls:increase10m

      - record: tool:mcp_retries:increase10m
        expr: |
          sum by (job, gen_ai_tool_name) (
            (max_over_time(mcp_spans_retries_total[10m]) unless last_over_time(mcp_spans_retries_total[1h] offset 10m))
            or increase(mcp_spans_retries_total[10m])
          )
          or 0 * tool:mcp_calls:increase10m

      - record: tool:mcp_duration_seconds:p95_10m
        expr: |
          histogram_quantile(0.95, sum by (job, gen_ai_tool_name, le) (
            (
              max_over_time(mcp_server_operation_duration_seconds_bucket{mcp_method_name="tools/call"}[10m])
              unless last_over_time(mcp_server_operation_duration_seconds_bucket[1h] offset 10m)
            )
            or increase(mcp_server_operation_duration_seconds_bucket{mcp_method_name="tools/call"}[10m])
          ))

      - record: reason:mcp_dropped_spans:increase10m
        expr: |
          sum by (job, mcp_spans_drop_reason) (
            (
              max_over_time(mcp_spans_dropped_spans_total[10m])
              unless last_over_time(mcp_spans_dropped_spans_total[1h] offset 10m)
            )
            or increase(mcp_spans_dropped_spans_total[10m])
          )

      - record: outcome:mcp_connections:increase10m
        expr: |
          sum by (job, mcp_spans_outcome) (
            (
              max_over_time(mcp_spans_connections_total[10m])
              unless last_over_time(mcp_spans_connections_total[1h] offset 10m)
            )
            or increase(mcp_spans_connections_total[10m])
          )

      - record: job:mcp_connections:increase10m
        expr: sum by (job) (outcome:mcp_connections:increase10m)

      - record: job:mcp_failed_connections:increase10m
        expr: |
          sum by (job) (outcome:mcp_connections:increase10m{mcp_spans_outcome!="ok"})
          or 0 * job:mcp_connections:increase10m

      # At least 3 failed handshakes, and over 10% of all. Tokens expire every day, so the share must also be more than
      # twice that of the day before, or else over 90%.
      - alert: McpConnectionsFailing
        expr: |
          (job:mcp_failed_connections:increase10m >= 3) / job:mcp_connections:increase10m > 0.1
          unless
          (job:mcp_failed_connections:increase10m / job:mcp_connections:increase10m <= 0.9)
            <= 2 * sum_over_time(job:mcp_failed_connections:increase10m[1d] offset 1h)
                 / sum_over_time(job:mcp_connections:increase10m[1d] offset 1h)
        for: 2m
        labels:
          severity: warning
        annotations:
          summary: '{{ $value | humanizePercentage }} of connections to {{ $labels.job }} fail'

      # Over 5% of at least 20 calls, and more than twice the tool's own share over the day before.
      - alert: McpToolErrorRateRising
        expr: |
          tool:mcp_failures:increase10m / (tool:mcp_calls:increase10m >= 20) > 0.05
          unless
          tool:mcp_failures:increase10m / tool:mcp_calls:increase10m
            <= 2 * sum_over_time(tool:mcp_failures:increase10m[1d] offset 1h)
                 / sum_over_time(tool:mcp_calls:increase10m[1d] offset 1h)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $value | humanizePercentage }} of calls to {{ $labels.gen_ai_tool_name }} fail'

      # The same, for replies that report an error without isError, and so have the outcome ok.
      - alert: McpToolUnflaggedErrorsRising
        expr: |
          tool:mcp_unflagged_failures:increase10m / (tool:mcp_calls:increase10m >= 20) > 0.05
          unless
          tool:mcp_unflagged_failures:increase10m / tool:mcp_calls:increase10m
            <= 2 * sum_over_time(tool:mcp_unflagged_failures:increase10m[1d] offset 1h)
                 / sum_over_time(tool:mcp_calls:increase10m[1d] offset 1h)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $value | humanizePercentage }} of calls to {{ $labels.gen_ai_tool_name }} fail without isError'

      # Over 20% of at least 20 calls, and more than twice the tool's own share over the day before.
      - alert: McpToolRetryRateRising
        expr: |
          tool:mcp_retries:increase10m / (tool:mcp_calls:increase10m >= 20) > 0.2
          unless
          tool:mcp_retries:increase10m / tool:mcp_calls:increase10m
            <= 2 * sum_over_time(tool:mcp_retries:increase10m[1d] offset 1h)
                 / sum_over_time(tool:mcp_calls:increase10m[1d] offset 1h)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $value | humanizePercentage }} of calls to {{ $labels.gen_ai_tool_name }} are retries'

      # Over half of at least 20 calls, and more than twice the tool's own share over the day before.
      - alert: McpToolEmptyRateRising
        expr: |
          tool:mcp_empty_results:increase10m / (tool:mcp_calls:increase10m >= 20) > 0.5
          unless
          tool:mcp_empty_results:increase10m / tool:mcp_calls:increase10m
            <= 2 * sum_over_time(tool:mcp_empty_results:increase10m[1d] offset 1h)
                 / sum_over_time(tool:mcp_calls:increase10m[1d] offset 1h)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $value | humanizePercentage }} of calls to {{ $labels.gen_ai_tool_name }} come back empty'

      # A tool that hangs never fails: its clients give up. Over 10% of at least 20 calls, and more than twice the
      # tool's own share over the day before.
      - alert: McpToolCancelRateRising
        expr: |
          tool:mcp_cancellations:increase10m / (tool:mcp_calls:increase10m >= 20) > 0.1
          unless
          tool:mcp_cancellations:increase10m / tool:mcp_calls:increase10m
            <= 2 * sum_over_time(tool:mcp_cancellations:increase10m[1d] offset 1h)
                 / sum_over_time(tool:mcp_calls:increase10m[1d] offset 1h)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: '{{ $value | humanizePercentage }} of calls to {{ $labels.gen_ai_tool_name }} are cancelled'

      - alert: McpToolBug
        expr: sum by (job, gen_ai_tool_name) (reason:mcp_failures:increase10m{mcp_spans_error_reason="bug"}) > 0
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.gen_ai_tool_name }} hit a bug; mcp-spans calls --reason bug lists the calls'

      - alert: McpToolSlow
        expr: tool:mcp_duration_seconds:p95_10m > 10 and tool:mcp_calls:increase10m >= 20
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: 'One call in 20 to {{ $labels.gen_ai_tool_name }} takes over 10 seconds'

      - alert: McpSpansDropped
        expr: reason:mcp_dropped_spans:increase10m > 0
        labels:
          severity: warning
        annotations:
          summary: '{{ $labels.job }} is dropping spans: {{ $labels.mcp_spans_drop_reason }}'
