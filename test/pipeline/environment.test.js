import { userInfo } from 'node:os';
import { gunzipSync } from 'node:zlib';
import { startTracing } from 'mcp-spans/pipeline';
import { expect, test } from 'vitest';
import { canariesIn, EMAIL, TOKEN } from '../support/canaries.js';
import { app, pingOnce, PRELOAD, receiverForTest, run } from './child.js';

const pathsOf = ({ requests }) => [...new Set(requests.map(({ path }) => path))].sort((a, b) => a.localeCompare(b));

test('the general variables', async () => {
  const receiver = await receiverForTest();
  await pingOnce({
    OTEL_EXPORTER_OTLP_ENDPOINT: `${receiver.url}/otlp/`,
    OTEL_EXPORTER_OTLP_HEADERS: 'authorization=Basic%20YQ==, x-team = shop',
    OTEL_SERVICE_NAME: 'shop',
    OTEL_RESOURCE_ATTRIBUTES: `service.name=other,deployment.environment.name=prod,owner=${EMAIL}`,
  });
  expect(pathsOf(receiver)).toEqual(['/otlp/v1/metrics', '/otlp/v1/traces']);
  expect(receiver.requests[0].headers).toMatchObject({ authorization: 'Basic YQ==', 'x-team': 'shop' });
  const { resource } = receiver.spans[0];
  expect(resource).toMatchObject({ 'service.name': 'shop', 'deployment.environment.name': 'prod' });
  expect(JSON.stringify(resource)).not.toMatch(new RegExp(`sdk1|process|"${userInfo().username}"`));
  expect(receiver.metrics.map(({ name }) => name)).toContain('mcp_spans.calls');
  expect(canariesIn(receiver.bytes())).toEqual([]);
});

test('the variables for one signal win', async () => {
  const [general, traces] = [await receiverForTest(), await receiverForTest()];
  await pingOnce({
    ...general.env,
    OTEL_EXPORTER_OTLP_HEADERS: 'a=general,b=general',
    OTEL_EXPORTER_OTLP_TRACES_HEADERS: 'a=traces',
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${traces.url}/here`,
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/protobuf',
    OTEL_EXPORTER_OTLP_TRACES_COMPRESSION: 'gzip',
  });
  expect([pathsOf(general), pathsOf(traces)]).toEqual([['/v1/metrics'], ['/here']]);
  expect(traces.requests[0].headers).toMatchObject({
    a: 'traces',
    b: 'general',
    'content-type': 'application/x-protobuf',
  });
  expect(traces.requests.map(({ body }) => gunzipSync(body)).join()).toContain('tools/call ping');
});

test.each([
  [{ OTEL_TRACES_EXPORTER: 'none' }, ['/v1/metrics']],
  [{ OTEL_METRICS_EXPORTER: 'NONE' }, ['/v1/traces']],
  [{ OTEL_SDK_DISABLED: 'true' }, []],
])('%o', async (env, paths) => {
  const receiver = await receiverForTest();
  expect((await pingOnce({ ...receiver.env, ...env })).stderr).toBe('');
  expect(pathsOf(receiver)).toEqual(paths);
});

test.each([
  ['OTEL_EXPORTER_OTLP_ENDPOINT', `collector:4318/${TOKEN}`, 0],
  ['OTEL_EXPORTER_OTLP_PROTOCOL', 'grpc', 1],
  ['OTEL_EXPORTER_OTLP_HEADERS', `Bearer ${TOKEN}`, 1],
  ['OTEL_EXPORTER_OTLP_HEADERS', `a=${TOKEN}%0D%0Ab`, 1],
  ['OTEL_TRACES_EXPORTER', 'console', 1],
  ['OTEL_RESOURCE_ATTRIBUTES', 'a=%zz', 1],
  ['OTEL_SDK_DISABLED', 'maybe', 1],
  ['OTEL_LOG_LEVEL', 'loud', 1],
  ['MCP_SPANS_HASHKEY', TOKEN, 1],
])('an unusable %s gets one line, and the server runs', async (name, value, calls) => {
  const receiver = await receiverForTest();
  const child = await pingOnce({ ...receiver.env, [name]: value });
  expect(child.stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(name)]);
  expect(canariesIn(child.stderr)).toEqual([]);
  expect(receiver.calls()).toHaveLength(calls);
});

test('debug logging and a failing receiver put nothing but JSON-RPC on stdout', async () => {
  const receiver = await receiverForTest({ answer: 500 });
  const child = await pingOnce({ ...receiver.env, OTEL_LOG_LEVEL: 'debug' });
  expect(child.messages().map(({ jsonrpc }) => jsonrpc)).toEqual(['2.0', '2.0']);
  expect(child.stderr).toContain('opentelemetry: ');
  expect(child.stderr).toMatch(/dropped 2 spans.*HTTP 500/);
});

test('a call that its caller flagged as unsampled is recorded', async () => {
  const receiver = await receiverForTest();
  const child = await run([...PRELOAD, app('sdk2.mjs')], receiver.env).initialize();
  await child.call('ping', {}, { traceparent: `00-${'a1'.repeat(16)}-${'b2'.repeat(8)}-00` });
  await child.close();
  expect(receiver.calls()).toMatchObject([{ traceId: 'a1'.repeat(16) }]);
});

test.each([
  [undefined, /must be an object/],
  [{ instrumentations: ['http'] }, /array of instrumentations/],
  [{ instrumentations: [] }, /needs an McpInstrumentation/],
  [{ exporter: {} }, /no option "exporter"/],
])('startTracing(%o) throws', (options, message) => {
  expect(() => startTracing(options)).toThrow(message);
});
