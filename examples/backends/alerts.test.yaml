# promtool test rules examples/backends/alerts.test.yaml
# Each test holds series that must fire beside series that must not.

rule_files:
  - alerts.yaml

evaluation_interval: 1m

tests:
  - name: error rate
    interval: 1m
    input_series:
      # Healthy for two hours, then half of its calls crash.
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="breaks", mcp_spans_outcome="ok"}
        values: 0+10x150
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="breaks", mcp_spans_outcome="crashed"}
        values: 0x120 10+10x29
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="always_flaky", mcp_spans_outcome="ok"}
        values: 0+8x150
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="always_flaky", mcp_spans_outcome="tool_error"}
        values: 0+2x150
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="seldom_called", mcp_spans_outcome="crashed"}
        values: 0x120 1+1x29
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="asks_back", mcp_spans_outcome="input_required"}
        values: 0x120 10+10x29
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="given_up_on", mcp_spans_outcome="cancelled"}
        values: 0x120 10+10x29
    alert_rule_test:
      - alertname: McpToolErrorRateRising
        eval_time: 119m
      - alertname: McpToolErrorRateRising
        eval_time: 140m
        exp_alerts:
          - exp_labels: { severity: warning, job: shop, gen_ai_tool_name: breaks }
            exp_annotations: { summary: 50% of calls to breaks fail }

  - name: errors without isError
    interval: 1m
    input_series:
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="breaks", mcp_spans_outcome="ok"}
        values: 0+10x150
      - series: mcp_spans_failures_total{job="shop", gen_ai_tool_name="breaks", mcp_spans_unflagged_error="true"}
        values: 0x120 10+10x29
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="always_flaky", mcp_spans_outcome="ok"}
        values: 0+10x150
      - series: mcp_spans_failures_total{job="shop", gen_ai_tool_name="always_flaky", mcp_spans_unflagged_error="true"}
        values: 0+2x150
    alert_rule_test:
      - alertname: McpToolUnflaggedErrorsRising
        eval_time: 140m
        exp_alerts:
          - exp_labels: { severity: warning, job: shop, gen_ai_tool_name: breaks }
            exp_annotations: { summary: 100% of calls to breaks fail without isError }

  - name: error rate of stdio servers that each export once
    interval: 1m
    input_series:
      - series: mcp_spans_calls_total{job="cli", instance="a", gen_ai_tool_name="read", mcp_spans_outcome="ok"}
        values: 15x4 stale
      - series: mcp_spans_calls_total{job="cli", instance="b", gen_ai_tool_name="read", mcp_spans_outcome="crashed"}
        values: _ 5x4 stale
    alert_rule_test:
      - alertname: McpToolErrorRateRising
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: warning, job: cli, gen_ai_tool_name: read }
            exp_annotations: { summary: 25% of calls to read fail }
      - alertname: McpToolErrorRateRising
        eval_time: 12m

  - name: a tool that never failed has rates of 0
    interval: 1m
    input_series:
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="sound", mcp_spans_outcome="ok"}
        values: 0+10x20
    promql_expr_test:
      - expr: |
          (
            tool:mcp_failures:increase10m + tool:mcp_retries:increase10m
            + tool:mcp_empty_results:increase10m + tool:mcp_cancellations:increase10m
          ) / tool:mcp_calls:increase10m
        eval_time: 15m
        exp_samples:
          - labels: '{job="shop", gen_ai_tool_name="sound"}'
            value: 0

  - name: failed connections
    interval: 1m
    input_series:
      # Its backend dies after two hours.
      - series: mcp_spans_connections_total{job="breaks", mcp_spans_outcome="ok"}
        values: 0+2x120 240x29
      - series: mcp_spans_connections_total{job="breaks", mcp_spans_outcome="error"}
        values: _x121 2+2x29
      - series: mcp_spans_connections_total{job="never_worked", mcp_spans_outcome="refused"}
        values: 0+1x150
      - series: mcp_spans_connections_total{job="tokens_expire", mcp_spans_outcome="ok"}
        values: 0+7x150
      - series: mcp_spans_connections_total{job="tokens_expire", mcp_spans_outcome="refused"}
        values: 0+3x150
      - series: mcp_spans_connections_total{job="stray", mcp_spans_outcome="connection_closed"}
        values: _x135 1x15
    alert_rule_test:
      - alertname: McpConnectionsFailing
        eval_time: 119m
        exp_alerts:
          - &never_worked
            exp_labels: { severity: warning, job: never_worked }
            exp_annotations: { summary: 100% of connections to never_worked fail }
      - alertname: McpConnectionsFailing
        eval_time: 140m
        exp_alerts:
          - *never_worked
          - exp_labels: { severity: warning, job: breaks }
            exp_annotations: { summary: 100% of connections to breaks fail }

  - name: a stdio server that dies at each start
    interval: 1m
    input_series:
      - series: mcp_spans_connections_total{job="cli", instance="a", mcp_spans_outcome="connection_closed"}
        values: 1x4 stale
      - series: mcp_spans_connections_total{job="cli", instance="b", mcp_spans_outcome="connection_closed"}
        values: _ 1x4 stale
      - series: mcp_spans_connections_total{job="cli", instance="c", mcp_spans_outcome="connection_closed"}
        values: _ _ 1x4 stale
    alert_rule_test:
      - alertname: McpConnectionsFailing
        eval_time: 5m
        exp_alerts:
          - exp_labels: { severity: warning, job: cli }
            exp_annotations: { summary: 100% of connections to cli fail }

  - name: retry rate
    interval: 1m
    input_series:
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="confusing", mcp_spans_outcome="ok"}
        values: 0+10x150
      - series: mcp_spans_retries_total{job="shop", gen_ai_tool_name="confusing"}
        values: 0+1x120 124+4x29
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="always_refined", mcp_spans_outcome="ok"}
        values: 0+10x150
      - series: mcp_spans_retries_total{job="shop", gen_ai_tool_name="always_refined"}
        values: 0+4x150
    alert_rule_test:
      - alertname: McpToolRetryRateRising
        eval_time: 119m
      - alertname: McpToolRetryRateRising
        eval_time: 140m
        exp_alerts:
          - exp_labels: { severity: warning, job: shop, gen_ai_tool_name: confusing }
            exp_annotations: { summary: 40% of calls to confusing are retries }

  - name: empty rate
    interval: 1m
    input_series:
      # It loses its data after two hours.
      - series: mcp_spans_calls_total{job="memory", gen_ai_tool_name="search", mcp_spans_outcome="ok"}
        values: 0+10x150
      - series: mcp_spans_empty_results_total{job="memory", gen_ai_tool_name="search"}
        values: 0+1x120 130+10x29
      - series: mcp_spans_calls_total{job="memory", gen_ai_tool_name="polled", mcp_spans_outcome="ok"}
        values: 0+10x150
      - series: mcp_spans_empty_results_total{job="memory", gen_ai_tool_name="polled"}
        values: 0+9x150
    alert_rule_test:
      - alertname: McpToolEmptyRateRising
        eval_time: 119m
      - alertname: McpToolEmptyRateRising
        eval_time: 140m
        exp_alerts:
          - exp_labels: { severity: warning, job: memory, gen_ai_tool_name: search }
            exp_annotations: { summary: 100% of calls to search come back empty }

  - name: cancellations
    interval: 1m
    input_series:
      # Its upstream hangs after two hours.
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="hangs", mcp_spans_outcome="ok"}
        values: 0+10x120 1200x29
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="hangs", mcp_spans_outcome="cancelled"}
        values: _x121 10+10x29
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="often_stopped", mcp_spans_outcome="ok"}
        values: 0+7x150
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="often_stopped", mcp_spans_outcome="cancelled"}
        values: 0+3x150
    alert_rule_test:
      - alertname: McpToolCancelRateRising
        eval_time: 119m
      - alertname: McpToolCancelRateRising
        eval_time: 140m
        exp_alerts:
          - exp_labels: { severity: warning, job: shop, gen_ai_tool_name: hangs }
            exp_annotations: { summary: 100% of calls to hangs are cancelled }

  - name: bugs
    interval: 1m
    input_series:
      - series: mcp_spans_failures_total{job="shop", gen_ai_tool_name="buggy", mcp_spans_error_reason="bug"}
        values: _x5 1x30
      - series: mcp_spans_failures_total{job="shop", gen_ai_tool_name="read", mcp_spans_error_reason="not_found"}
        values: 0+10x35
    alert_rule_test:
      - alertname: McpToolBug
        eval_time: 6m
        exp_alerts:
          - exp_labels: { severity: warning, job: shop, gen_ai_tool_name: buggy }
            exp_annotations: { summary: buggy hit a bug; mcp-spans calls --reason bug lists the calls }
      - alertname: McpToolBug
        eval_time: 20m

  - name: slow tool
    interval: 1m
    input_series:
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="slow", mcp_spans_outcome="ok"}
        values: 0+10x30
      - series: mcp_server_operation_duration_seconds_bucket{job="shop", gen_ai_tool_name="slow", mcp_method_name="tools/call", le="10"}
        values: 0+8x30
      - series: mcp_server_operation_duration_seconds_bucket{job="shop", gen_ai_tool_name="slow", mcp_method_name="tools/call", le="30"}
        values: 0+10x30
      - series: mcp_server_operation_duration_seconds_bucket{job="shop", gen_ai_tool_name="slow", mcp_method_name="tools/call", le="+Inf"}
        values: 0+10x30
      - series: mcp_spans_calls_total{job="shop", gen_ai_tool_name="quick", mcp_spans_outcome="ok"}
        values: 0+10x30
      - series: mcp_server_operation_duration_seconds_bucket{job="shop", gen_ai_tool_name="quick", mcp_method_name="tools/call", le="10"}
        values: 0+10x30
      - series: mcp_server_operation_duration_seconds_bucket{job="shop", gen_ai_tool_name="quick", mcp_method_name="tools/call", le="+Inf"}
        values: 0+10x30
    alert_rule_test:
      - alertname: McpToolSlow
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, job: shop, gen_ai_tool_name: slow }
            exp_annotations: { summary: One call in 20 to slow takes over 10 seconds }

  - name: dropped spans
    interval: 1m
    input_series:
      - series: mcp_spans_dropped_spans_total{job="shop", mcp_spans_drop_reason="queue_full"}
        values: _x20 7x30 9x10
    alert_rule_test:
      - alertname: McpSpansDropped
        eval_time: 21m
        exp_alerts: &dropping
          - exp_labels: { severity: warning, job: shop, mcp_spans_drop_reason: queue_full }
            exp_annotations: { summary: 'shop is dropping spans: queue_full' }
      - alertname: McpSpansDropped
        eval_time: 40m
      - alertname: McpSpansDropped
        eval_time: 55m
        exp_alerts: *dropping
