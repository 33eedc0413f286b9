import { writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { defaultTextMapGetter, defaultTextMapSetter, ROOT_CONTEXT, trace } from '@opentelemetry/api';
import { startTracing } from 'mcp-spans/pipeline';
import { describe, expect, test } from 'vitest';
import { propagatorFrom } from '../../dist/pipeline/host/propagators.js';
import { canariesIn, EMAIL, TOKEN } from '../support/canaries.js';
import { until } from '../support/receiver.js';
import { app, pingOnce, PRELOAD, receiverForTest, run, runScript, temporaryFolder } from './child.js';
import { linesWith, open } from './in-process.js';

const pathsOf = ({ requests }) => [...new Set(requests.map(({ path }) => path))].sort((a, b) => a.localeCompare(b));
const BOTH = ['/v1/metrics', '/v1/traces'];

async function sendOneOfEach(variables) {
  const pipeline = open(variables);
  pipeline.spans(1);
  pipeline.meter.createCounter('things').add(1);
  await pipeline.flush();
  return pipeline;
}

describe.concurrent('under the preload', () => {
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

  test.each([
    [{ OTEL_SDK_DISABLED: 'true' }, [], 0],
    [{ MCP_SPANS_METHODS: 'prompts/get' }, [], 1],
    [{ MCP_SPANS_METHODS: '?!' }, [expect.stringMatching(/MCP_SPANS_METHODS.*going on without it/)], 1],
  ])('%o', async (env, lines, spans) => {
    const receiver = await receiverForTest();
    const child = await runScript("tracer.startSpan('work').end()", { ...receiver.env, ...env });
    expect(child.stderr.split('\n').slice(0, -1)).toEqual(lines);
    expect(receiver.requests).toHaveLength(spans);
  });

  test('debug logging and a failing receiver put nothing but JSON-RPC on stdout', async () => {
    const receiver = await receiverForTest({ answer: 500 });
    const child = await run([...PRELOAD, app('sdk1.mjs')], { ...receiver.env, OTEL_LOG_LEVEL: 'debug' }).initialize();
    await child.call('ping');
    await until(() => child.stderr.includes('HTTP 500'));
    await child.close();
    expect(child.messages().map(({ jsonrpc }) => jsonrpc)).toEqual(['2.0', '2.0']);
    expect(child.stderr).toContain('opentelemetry: ');
    expect(child.stderr).toMatch(/dropped 2 spans.*HTTP 500/);
  });

  test('a call that its caller flagged as unsampled is recorded, as is one with the context of OTEL_PROPAGATORS', async () => {
    const receiver = await receiverForTest();
    const env = { ...receiver.env, OTEL_PROPAGATORS: 'tracecontext,b3' };
    const child = await run([...PRELOAD, app('sdk2.mjs')], env).initialize();
    await child.call('ping', {}, { traceparent: `00-${'a1'.repeat(16)}-${'b2'.repeat(8)}-00` });
    await child.call('ping', {}, { b3: `${'c3'.repeat(16)}-${'b2'.repeat(8)}-1` });
    await child.close();
    expect(receiver.calls()).toMatchObject([{ traceId: 'a1'.repeat(16) }, { traceId: 'c3'.repeat(16) }]);
  });

  test.each([
    ['is used', '\uFEFF{ "effects": { "ping": "read" } }\r\n', [], { 'mcp_spans.effect': 'read' }, true],
    ['is broken', '{ "redact": ', [expect.stringMatching(/not valid JSON.*no arguments or results/)], {}, false],
  ])('a configuration file that %s', async (_, text, lines, attributes, hasBodies) => {
    const [receiver, file] = [await receiverForTest(), join(temporaryFolder(), 'config.json')];
    writeFileSync(file, text);
    const child = await pingOnce({ ...receiver.env, MCP_SPANS_CONFIG: file });
    expect(child.warnings()).toEqual(lines);
    expect(receiver.calls()).toMatchObject([{ attributes }]);
    expect(receiver.bytes().includes('gen_ai.tool.call.')).toBe(hasBodies);
  });
});

test('the variables for one signal win', async () => {
  const [general, traces] = [await receiverForTest(), await receiverForTest()];
  await sendOneOfEach({
    ...general.env,
    OTEL_EXPORTER_OTLP_HEADERS: 'a=general,b=general',
    OTEL_EXPORTER_OTLP_TRACES_HEADERS: 'a=traces',
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${traces.url}/here`,
    OTEL_EXPORTER_OTLP_TRACES_PROTOCOL: 'http/protobuf',
    OTEL_EXPORTER_OTLP_TRACES_COMPRESSION: 'gzip',
  });
  expect([pathsOf(general), pathsOf(traces)]).toEqual([['/v1/metrics'], ['/here']]);
  const [{ headers, body }] = traces.requests;
  expect(headers).toMatchObject({ a: 'traces', b: 'general', 'content-type': 'application/x-protobuf' });
  expect(gunzipSync(body).toString()).toContain('work');
});

test.each([
  [{ OTEL_TRACES_EXPORTER: 'none' }, ['/v1/metrics']],
  [{ OTEL_METRICS_EXPORTER: 'NONE' }, ['/v1/traces']],
  [{ OTEL_TRACES_SAMPLER: 'always_on', OTEL_LOGS_EXPORTER: 'none', OTEL_SEMCONV_STABILITY_OPT_IN: 'http' }, BOTH],
])('%o needs no word', async (env, paths) => {
  const receiver = await receiverForTest();
  expect((await sendOneOfEach({ ...receiver.env, ...env })).atStart).toEqual([]);
  expect(pathsOf(receiver)).toEqual(paths);
});

test.each([
  ['OTEL_EXPORTER_OTLP_ENDPOINT', `collector:4318/${TOKEN}`, []],
  ['OTEL_EXPORTER_OTLP_PROTOCOL', 'grpc', []],
  ['OTEL_EXPORTER_OTLP_METRICS_PROTOCOL', 'grpc', ['/v1/traces']],
  ['OTEL_TRACES_EXPORTER', 'console', ['/v1/metrics']],
  ['OTEL_METRICS_EXPORTER', 'console,otlp', BOTH],
  ['OTEL_EXPORTER_PROMETHEUS_PORT', '9464', BOTH],
  ['OTEL_EXPORTER_OTLP_HEADERS', `Bearer ${TOKEN}`, BOTH],
  ['OTEL_RESOURCE_ATTRIBUTES', 'a=%zz', BOTH],
  ['OTEL_SDK_DISABLED', 'maybe', BOTH],
  ['OTEL_LOG_LEVEL', 'loud', BOTH],
  ['OTEL_BSP_SCHEDULE_DELAY', '5s', BOTH],
  ['OTEL_TRACES_SAMPLER', 'traceidratio', BOTH],
  ['OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT', '10', BOTH],
  ['OTEL_EXPORTER_OTLP_ENDPIONT', TOKEN, BOTH],
  ['MCP_SPANS_HASHKEY', TOKEN, BOTH],
])('an unusable %s gets one line', async (name, value, paths) => {
  const receiver = await receiverForTest();
  const { atStart } = await sendOneOfEach({ ...receiver.env, [name]: value });
  expect(atStart).toEqual([expect.stringContaining(name)]);
  expect(canariesIn(atStart.join())).toEqual([]);
  expect(pathsOf(receiver)).toEqual(paths);
});

test('one bad header does not drop the others', async () => {
  const receiver = await receiverForTest();
  const { atStart } = await sendOneOfEach({ ...receiver.env, OTEL_EXPORTER_OTLP_HEADERS: `a=1,b=${TOKEN}%0D%0Ac,d=4` });
  expect(atStart).toEqual([expect.stringContaining('entry 2 of OTEL_EXPORTER_OTLP_HEADERS')]);
  expect(canariesIn(atStart.join())).toEqual([]);
  expect(receiver.requests[0].headers).toMatchObject({ a: '1', d: '4' });
});

test('OTEL_BSP_SCHEDULE_DELAY holds spans back, and the temporality preference reaches the wire', async () => {
  const receiver = await receiverForTest();
  const pipeline = open({
    ...receiver.env,
    OTEL_BSP_SCHEDULE_DELAY: '60000',
    OTEL_METRIC_EXPORT_INTERVAL: '200',
    OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE: 'Delta',
  });
  pipeline.spans(1);
  for (const amount of [2, 3]) {
    pipeline.meter.createCounter('things').add(amount);
    await until(() => receiver.metrics[0]?.sum.dataPoints[0].asDouble === amount);
  }
  await sleep(100);
  expect(receiver.metrics[0].sum.aggregationTemporality).toBe(1);
  expect(receiver.spans).toEqual([]);
});

test.each([
  [{}, ['unknown_service:node', 'shop']],
  [{ OTEL_SERVICE_NAME: 'given' }, ['given', 'given']],
])('with %o, a service that is named later is %j', async (env, names) => {
  const receiver = await receiverForTest();
  const pipeline = await sendOneOfEach({ ...receiver.env, ...env });
  pipeline.spans(1);
  pipeline.nameService('shop');
  pipeline.nameService('another');
  await pipeline.flush();
  expect(receiver.spans.map(({ resource }) => resource['service.name'])).toEqual(names);
});

test.each([
  [undefined, ['traceparent']],
  ['B3', ['b3']],
  ['b3multi, jaeger', ['x-b3-traceid', 'x-b3-spanid', 'x-b3-sampled', 'uber-trace-id']],
  ['xray,b3', ['b3']],
  ['none', []],
])('OTEL_PROPAGATORS=%s writes %j, and reads it', (names, headers) => {
  const [propagator, carrier] = [propagatorFrom({ OTEL_PROPAGATORS: names }), {}];
  const sent = { traceId: 'a1'.repeat(16), spanId: 'b2'.repeat(8), traceFlags: 1 };
  propagator.inject(trace.setSpanContext(ROOT_CONTEXT, sent), carrier, defaultTextMapSetter);
  expect(Object.keys(carrier)).toEqual(headers);
  const read = trace.getSpanContext(propagator.extract(ROOT_CONTEXT, carrier, defaultTextMapGetter));
  expect(read?.traceId).toBe(names === 'none' ? undefined : sent.traceId);
  if (names?.includes('xray')) expect(linesWith('OTEL_PROPAGATORS')).toHaveLength(1);
});

test.each([
  [undefined, /must be an object/],
  [{ instrumentations: ['http'] }, /array of instrumentations/],
  [{ instrumentations: [] }, /needs an McpInstrumentation/],
  [{ exporter: {} }, /exporter must be a span exporter/],
  [{ exporters: [] }, /no option "exporters"/],
])('startTracing(%o) throws', (options, message) => {
  expect(() => startTracing(options)).toThrow(message);
});
