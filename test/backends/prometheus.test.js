import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { keyValues, post } from './otlp.js';
import { projectPath, startPrometheus } from './programs.js';
import { connectToStdioShop } from './run-app.js';
import { useStack } from './stack.js';

const stack = useStack();
let prometheus;
let lossy;

const EMAIL = 'odile.marlowe@example.com';
const RULES = readFileSync(projectPath('examples/backends/alerts.yaml'), 'utf8');
const namesIn = (text, pattern) => [...new Set(text.match(pattern))];

async function query(expression) {
  const response = await fetch(`${prometheus.url}/api/v1/query?${new URLSearchParams({ query: expression })}`);
  const { data, error } = await response.json();
  if (error) throw new Error(error);
  return data.result;
}

/** Each series' value, under its label values joined by spaces. */
async function sums(series, ...labels) {
  const results = await query(`sum by (${labels.join()}) (${series})`);
  return Object.fromEntries(results.map(({ metric, value }) => [labels.map((l) => metric[l]).join(' '), +value[1]]));
}

/**
 * One short-lived server: 10 searches, the first empty and so the second a retry, 10 crashes, 10 calls at once that time
 * out, and an unknown tool.
 */
async function runSession(env) {
  const client = await connectToStdioShop({ ...env, OTEL_SERVICE_NAME: 'shop', HANGING_TOOL: 'track' });
  for (let limit = 0; limit < 10; limit++) {
    await client.callTool({ name: 'find_orders', arguments: { email: EMAIL, limit } });
    await client.callTool({ name: 'refund' });
  }
  const track = () => client.callTool({ name: 'track' }, undefined, { timeout: 1000 });
  await Promise.allSettled(Array.from({ length: 10 }, track));
  await client.callTool({ name: EMAIL });
  await client.close();
}

beforeAll(async () => {
  prometheus = await startPrometheus(stack.collector);
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: stack.collector.otlpHttpUrl };
  await runSession(env);
  await runSession(env);

  // It stays up, because a loss is counted only in the next export of metrics.
  lossy = await connectToStdioShop({
    ...env,
    OTEL_SERVICE_NAME: 'lossy',
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${stack.collector.otlpHttpUrl}/missing`,
    OTEL_METRIC_EXPORT_INTERVAL: '500',
  });
  await lossy.callTool({ name: 'refund' });
});
afterAll(async () => {
  await lossy?.close();
  await prometheus?.stop();
});

test('calls add up by tool and outcome across short-lived servers', async () => {
  await expect
    .poll(() => sums('mcp_spans_calls_total{job="shop"}', 'gen_ai_tool_name', 'mcp_spans_outcome'))
    .toEqual({ 'find_orders ok': 20, 'refund crashed': 20, 'track cancelled': 20, '(unknown) unknown_tool': 2 });
});

test.each([
  ['mcp_server_operation_duration_seconds_count', 20],
  ['mcp_spans_response_size_bytes_count', 20],
  ['mcp_spans_retries_total', 2],
  ['mcp_spans_empty_results_total', 2],
])('%s counts per tool', async (name, count) => {
  await expect.poll(() => sums(`${name}{job="shop"}`, 'gen_ai_tool_name')).toMatchObject({ find_orders: count });
});

test.each(namesIn(RULES, /\bmcp_\w+_(?:total|bucket)\b|(?<=record: )\S+/g))(
  '%s, which the rules name, exists',
  async (name) => {
    await expect.poll(() => query(name)).not.toEqual([]);
  },
);

test('the alerts notice the crashes, the retries, the hang and the lost spans, and nothing else', async () => {
  await expect
    .poll(() => sums('ALERTS', 'alertname', 'job', 'gen_ai_tool_name'))
    .toEqual({
      'McpToolErrorRateRising shop refund': 1,
      'McpToolRetryRateRising shop refund': 1,
      'McpToolCancelRateRising shop track': 1,
      'McpSpansDropped lossy ': 1,
    });
});

test('labels from another SDK are redacted', async () => {
  const attributes = keyValues({ 'gen_ai.tool.name': EMAIL, password: 'swordfish', region: 'north' });
  const dataPoints = [{ attributes, asInt: '1', timeUnixNano: `${Date.now()}000000` }];
  const scopeMetrics = [{ metrics: [{ name: 'foreign_load', gauge: { dataPoints } }] }];
  const resource = { attributes: keyValues({ 'service.name': 'foreign', detail: EMAIL }) };
  expect(await post(stack.collector.otlpHttpUrl, 'metrics', { resourceMetrics: [{ resource, scopeMetrics }] })).toBe(
    200,
  );

  await expect
    .poll(() => sums('foreign_load', 'gen_ai_tool_name', 'password', 'region'))
    .toEqual({ '[redacted] [secret] north': 1 });
  expect(JSON.stringify(await query('{job=~".+"}'))).not.toContain(EMAIL);
});
