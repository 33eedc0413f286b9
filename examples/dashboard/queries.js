// The dashboard's PromQL and TraceQL. They need no recording rules, whose windows overlap and so cannot be added up.
import { isFailure, OUTCOMES } from '../../dist/methods/outcome.js';

const FAILURES = OUTCOMES.filter(isFailure).join('|');
const OF_SERVICE = 'job=~"$service"';
const OF_TOOL = `${OF_SERVICE}, gen_ai_tool_name=~"$tool"`;

/**
 * What a counter gained in the window. increase() would miss the first value of a series, which for a short-lived
 * server is all there is, and estimates the rest. So it serves only where a process restarted under the same id.
 */
function gained(series, window, by) {
  const [during, before] = [`${series}[${window}]`, `${series}[1h] offset ${window}`];
  return `sum by (${by}) (
  (increase(${during}) and resets(${during}) > 0)
  or (last_over_time(${during}) - last_over_time(${before}) >= 0)
  or last_over_time(${during})
)`;
}

const counted = (series) => (window, by) => gained(series, window, by);

export const calls = counted(`mcp_spans_calls_total{${OF_TOOL}}`);
export const failures = counted(`mcp_spans_failures_total{${OF_TOOL}}`);
export const failedConnections = counted(`mcp_spans_connections_total{${OF_SERVICE}, mcp_spans_outcome!="ok"}`);
export const droppedSpans = counted(`mcp_spans_dropped_spans_total{${OF_SERVICE}}`);

/** A tool to which it never happened has no such series, and a rate of 0. */
const shareOfCalls = (series) => (window, by) =>
  `(${gained(series, window, by)} or 0 * ${calls(window, by)})\n/ (${calls(window, by)} > 0)`;

export const errorRate = shareOfCalls(`mcp_spans_calls_total{${OF_TOOL}, mcp_spans_outcome=~"${FAILURES}"}`);
export const retryRate = shareOfCalls(`mcp_spans_retries_total{${OF_TOOL}}`);
export const emptyRate = shareOfCalls(`mcp_spans_empty_results_total{${OF_TOOL}}`);

/** The comparison drops the NaN of a tool with no calls. */
export const latency = (quantile) => (window, by) => {
  const buckets = `mcp_server_operation_duration_seconds_bucket{${OF_TOOL}, mcp_method_name="tools/call"}`;
  return `histogram_quantile(${quantile}, ${gained(buckets, window, `${by}, le`)}) >= 0`;
};

export function responseSize(window, by) {
  const [sum, count] = ['sum', 'count'].map((part) =>
    gained(`mcp_spans_response_size_bytes_${part}{${OF_TOOL}}`, window, by),
  );
  return `${sum}\n/ (${count} > 0)`;
}

export const SERVICES = 'label_values({__name__=~"mcp_spans_(calls|connections|dropped_spans)_total"}, job)';
export const TOOLS = `label_values(mcp_spans_calls_total{${OF_SERVICE}}, gen_ai_tool_name)`;

/**
 * By outcome, as a call with invalid arguments has no error status. The job of a service with a namespace is not its
 * name, and cannot be split, as a name may hold a slash too.
 */
export function failingTraces(job, tool) {
  return (
    `{ span:kind = server && span.gen_ai.tool.name = "${tool}"` +
    ` && (resource.service.name = "${job}" || resource.service.namespace != "")` +
    ` && (span.mcp_spans.outcome =~ "${FAILURES}" || span.mcp_spans.unflagged_error = true) }`
  );
}
