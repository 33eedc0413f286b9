import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { keyValues, post } from './otlp.js';
import { findProgram, freePorts, projectPath, startPrometheus } from './programs.js';
import { connectToStdioShop, failToConnect } from './run-app.js';
import { useStack } from './stack.js';

const stack = useStack();
let prometheus;
let lossy;

const EMAIL = 'odile.marlowe@example.com';
const RULES = readFileSync(projectPath('examples/backends/alerts.yaml'), 'utf8');
const byText = (a, b) => a.localeCompare(b);
const namesIn = (text, pattern) => [...new Set(text.match(pattern))];

const query = async (expression) => (await prometheus.api('query', { query: expression })).result;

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
  prometheus = await startPrometheus([stack.collector.metricsUrl]);
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: stack.collector.otlpHttpUrl };
  await runSession(env);
  await runSession(env);
  for (let start = 0; start < 3; start++) await failToConnect({ ...env, OTEL_SERVICE_NAME: 'dead' });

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

test('the alerts notice the crashes, the retries, the hang, the dead server and the lost spans, and nothing else', async () => {
  await expect
    .poll(() => sums('ALERTS', 'alertname', 'job', 'gen_ai_tool_name'))
    .toEqual({
      'McpToolErrorRateRising shop refund': 1,
      'McpToolRetryRateRising shop refund': 1,
      'McpToolCancelRateRising shop track': 1,
      'McpConnectionsFailing dead ': 1,
      'McpSpansDropped lossy ': 1,
    });
});

test("a server's own /metrics has the series that the Collector gives for it", async ({ onTestFinished }) => {
  const [port] = await freePorts(1);
  const client = await connectToStdioShop({
    OTEL_EXPORTER_OTLP_ENDPOINT: stack.collector.otlpHttpUrl,
    OTEL_EXPORTER_PROMETHEUS_PORT: String(port),
    OTEL_METRICS_EXPORTER: 'otlp,prometheus',
    OTEL_METRIC_EXPORT_INTERVAL: '200',
    OTEL_RESOURCE_ATTRIBUTES: 'service.name=twin,service.namespace=eu,service.version=1.2',
  });
  onTestFinished(() => client.close());
  for (const limit of [0, 1]) await client.callTool({ name: 'find_orders', arguments: { email: EMAIL, limit } });
  for (const name of ['refund', 'missing']) await client.callTool({ name });

  /** To Prometheus, an empty label is none. */
  async function seriesAt(url) {
    const text = await (await fetch(`${url}/metrics`)).text();
    const samples = [...text.matchAll(/^(\w+)\{(.*job="eu\/twin".*)\} (\S+)/gm)];
    const labelsIn = (labels) => labels.match(/\w+="[^"]*"/g).filter((label) => !label.endsWith('""'));
    return Object.fromEntries(
      samples.map(([, name, labels, value]) => [`${name} ${labelsIn(labels).toSorted(byText).join()}`, +value]),
    );
  }
  const own = await seriesAt(`http://127.0.0.1:${port}`);
  expect(Object.keys(own).length).toBeGreaterThan(80);
  await expect.poll(() => seriesAt(stack.collector.metricsUrl)).toEqual(own);

  const input = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  expect(spawnSync(findProgram('promtool'), ['check', 'metrics'], { input, encoding: 'utf8' })).toMatchObject({
    stderr: '',
    status: 0,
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
