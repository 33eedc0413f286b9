import { gunzipSync } from 'node:zlib';
import { trace } from '@opentelemetry/api';
import * as full from 'mcp-spans';
import * as dimensional from 'mcp-spans/dimensional';
import { traceServerless } from 'mcp-spans/serverless';
import { traceServerless as traceDimensions } from 'mcp-spans/serverless/dimensional';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { LONGEST_OPEN_MS } from '../../dist/telemetry/open-calls.js';
import { EMAIL } from '../support/canaries.js';
import { listen, spansIn, startReceiver, until } from '../support/receiver.js';
import { bundleWorker } from './bundle.js';
import { outcomesOf } from './promises.js';
import { MODERN, toolCall } from './requests.js';
import { shopHandler } from './shop.js';

async function start({ env, receiver, entry = traceServerless, ...options } = {}) {
  receiver ??= await startReceiver();
  onTestFinished(receiver.close);
  const lines = [];
  const warn = vi.spyOn(console, 'warn').mockImplementation((line) => lines.push(line));
  onTestFinished(() => warn.mockRestore());
  const promises = [];
  const usual = { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, MCP_SPANS_HASH_KEY: 'key' };
  const mcp = entry({ env: { ...usual, ...env }, waitUntil: (promise) => promises.push(promise), ...options });
  const handler = shopHandler(mcp);
  const answer = async (...call) =>
    (await handler(new Request('http://127.0.0.1/sdk2', toolCall(MODERN, ...call)))).json();
  const call = async (name = 'get_order', args = { order_id: 'ord_1' }) => {
    const { result } = await answer(name, args);
    await Promise.all(promises.splice(0));
    return result;
  };
  return { mcp, receiver, lines, promises, answer, call };
}

/** A receiver that gives these answers in turn, and then the last one again and again. */
async function scripted(...answers) {
  const requests = [];
  const server = await listen(async (request, response) => {
    const chunks = [];
    for await (const chunk of request) chunks.push(chunk);
    const [status, body, headers] = answers[requests.length] ?? answers.at(-1);
    requests.push({ status, headers: request.headers, body: Buffer.concat(chunks) });
    response.writeHead(status, headers).end(body);
  });
  return { ...server, requests };
}

describe('options and variables', () => {
  test("each entry gives its McpInstrumentation, with that one's options", async () => {
    const withBodies = await start({ redact: { fields: ['order_id', 'lines'] } });
    const without = await start({ entry: traceDimensions, env: { MCP_SPANS_HASH_KEY: undefined } });
    expect(withBodies.mcp).toBeInstanceOf(full.McpInstrumentation);
    expect(without.mcp).toBeInstanceOf(dimensional.McpInstrumentation);
    await Promise.all([withBodies.call(), without.call()]);
    expect(withBodies.receiver.spans).toMatchObject([
      { attributes: { 'order.lines': '[redacted]' } },
      { attributes: { 'gen_ai.tool.call.arguments': '{"order_id":"[redacted]"}' } },
    ]);
    expect(without.receiver.spans).toMatchObject([
      { attributes: { 'order.lines': 2 } },
      { name: 'tools/call get_order' },
    ]);
    expect(without.receiver.bytes()).not.toContain('ord_1');
    expect(without.lines).toEqual([]);
  });

  test.each([
    [undefined, 'must be an object'],
    [{ env: {} }, 'needs waitUntil'],
    [{ env: 'production', waitUntil() {} }, 'env must be an object'],
    [{ waitUntil() {}, endpoint: 'x' }, 'no option "endpoint"'],
    [{ waitUntil() {}, env: { MCP_SPANS_METHODS: 'tool/call' } }, 'MCP_SPANS_METHODS'],
  ])('%j throws', (options, cause) => {
    expect(() => traceServerless(options)).toThrow(cause);
  });

  test('reads the usual variables from env', async () => {
    const env = {
      OTEL_EXPORTER_OTLP_HEADERS: 'X-Api-Key=a%20b',
      OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
      OTEL_SERVICE_NAME: 'shop',
      OTEL_RESOURCE_ATTRIBUTES: `service.version=1.2,team.contact=${EMAIL}`,
      OTEL_METRICS_EXPORTER: 'none',
    };
    const { receiver, lines, call } = await start({ env });
    await call();
    const [{ path, headers, body }] = receiver.requests;
    expect([path, headers['x-api-key'], lines]).toEqual(['/v1/traces', 'a b', []]);
    const { resource, attributes } = spansIn(JSON.parse(gunzipSync(body)))[1];
    expect(resource).toMatchObject({ 'service.name': 'shop', 'service.version': '1.2' });
    expect(resource['team.contact']).toMatch(/^\[\w+]$/);
    expect(attributes['mcp_spans.args_hash']).toBe(full.argsHash({ order_id: 'ord_1' }, 'key'));
  });

  test.each([
    [{ MCP_SPANS_DIR: '/spans' }, 'MCP_SPANS_DIR is ignored', true],
    [{ OTEL_METRICS_EXPORTER: 'otlp' }, 'OTEL_METRICS_EXPORTER is ignored', true],
    [{ OTEL_EXPORTER_OTLP_CERTIFICATE: 'ca.pem' }, 'CERTIFICATE is ignored', true],
    [{ OTEL_PROPAGATORS: 'b3' }, 'of OTEL_PROPAGATORS', true],
    [{ OTEL_SERVICE_NAME: { get() {} } }, 'OTEL_SERVICE_NAME is not used: it must be text', true],
    [{ MCP_SPANS_HASH_KEY: '' }, 'args_hash cannot be compared', true],
    [{ OTEL_EXPORTER_OTLP_ENDPOINT: '' }, 'no span is sent', false],
    [{ OTEL_EXPORTER_OTLP_PROTOCOL: 'grpc' }, 'nothing is sent that way', false],
    [{ OTEL_SDK_DISABLED: true }, undefined, false],
    [{ OTEL_TRACES_EXPORTER: 'none' }, undefined, false],
    [{ OTEL_LOG_LEVEL: 'none', OTEL_TRACES_SAMPLER: 'always_off' }, undefined, true],
  ])('%j says %j', async (env, line, sends) => {
    const { receiver, lines, call } = await start({ env });
    expect((await call('crash')).isError).toBe(true);
    expect(lines).toEqual(line ? [expect.stringContaining(line)] : []);
    expect(receiver.calls()).toHaveLength(sends ? 1 : 0);
  });

  test('a waitUntil that throws gets a line, and spares the call and its span', async () => {
    const { receiver, lines, call } = await start({ waitUntil: () => JSON.parse('') });
    expect((await call()).content).toHaveLength(1);
    await until(() => receiver.calls().length === 1);
    expect(lines).toEqual([expect.stringContaining('waitUntil() threw')]);
  });
});

describe("a handler's own spans", () => {
  test("leave in their call's request, as a host limits the number of those", async () => {
    const { receiver, call } = await start();
    await call('get_order', { queries: 60, ms: 0 });
    expect([receiver.spans.length, receiver.requests.length]).toEqual([61, 1]);
  });

  test('carry the context on, and one outside any call is sent too', async () => {
    const { receiver, call, promises } = await start();
    const { content } = await call('headers', {});
    const [{ traceId, spanId }] = receiver.spans;
    expect(JSON.parse(content[0].text)).toEqual({ traceparent: `00-${traceId}-${spanId}-01` });
    trace.getTracer('cron').startSpan('tidy').end();
    await Promise.all(promises);
    expect(receiver.spans[1]).toMatchObject({ name: 'tidy', scope: 'cron' });
  });

  test('a traced fetch makes no span of an export', async () => {
    const { receiver, call } = await start();
    const original = fetch;
    const traced = (...args) =>
      trace.getTracer('fetch').startActiveSpan('POST', (span) => original(...args).finally(() => span.end()));
    vi.stubGlobal('fetch', traced);
    onTestFinished(() => void vi.unstubAllGlobals());
    await call('crash');
    await call('crash');
    expect(outcomesOf(receiver.spans)).toEqual(['crashed', 'crashed']);
  });
});

describe('delivery', () => {
  const lossOf = (count, cause) => [
    expect.stringMatching(new RegExp(`^mcp-spans: dropped ${count} on the way to http://[\\d.:]+ \\(${cause}\\)$`)),
  ];

  test.each([
    ['tries again', [[503], [200]], [503, 200], []],
    ['gives up after three tries', [[503]], [503, 503, 503], lossOf('2 spans', 'HTTP 503')],
    [
      'does not wait longer than a host allows',
      [[429, '', { 'retry-after': '60' }]],
      [429],
      lossOf('2 spans', 'HTTP 429'),
    ],
    [
      'shows a refusal, but not the key',
      [[401, 'bad key opensesame']],
      [401],
      lossOf('2 spans', 'HTTP 401: bad key \\[secret]'),
    ],
    ['halves a request that is too large', [[413], [200], [413]], [413, 200, 413], lossOf('1 span', 'HTTP 413')],
    ['falls back on protobuf', [[415], [200]], [415, 200], []],
    [
      'counts rejected spans',
      [[200, '{"partialSuccess":{"rejectedSpans":1}}']],
      [200],
      lossOf('1 span', 'partial success'),
    ],
  ])('%s', async (_, answers, statuses, said) => {
    const env = { OTEL_EXPORTER_OTLP_HEADERS: 'x-api-key=opensesame' };
    const { receiver, lines, call } = await start({ receiver: await scripted(...answers), env });
    await call();
    expect(receiver.requests.map(({ status }) => status)).toEqual(statuses);
    expect(lines).toEqual(said);
  });

  test('sends protobuf if asked, and a login in the URL as a header', async () => {
    const receiver = await scripted([200]);
    const env = {
      OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url.replace('//', '//shop:a%40b@'),
      OTEL_EXPORTER_OTLP_PROTOCOL: 'http/protobuf',
    };
    await (await start({ receiver, env })).call();
    const [{ headers, body }] = receiver.requests;
    expect(headers).toMatchObject({
      'content-type': 'application/x-protobuf',
      authorization: `Basic ${btoa('shop:a@b')}`,
    });
    expect(String(body)).toContain('tools/call get_order');
  });

  test('a call is answered while the receiver is silent', async () => {
    const env = { OTEL_EXPORTER_OTLP_TIMEOUT: '50' };
    const { lines, promises, answer } = await start({ receiver: await startReceiver({ answer: 'hang' }), env });
    await answer('crash');
    expect(lines).toEqual([]);
    await Promise.all(promises);
    expect(lines).toEqual(lossOf('1 span', 'no answer'));
  });

  test('a call that its host stopped is abandoned by a later one', async () => {
    const { receiver, answer, call, promises } = await start();
    vi.spyOn(console, 'error').mockImplementationOnce(() => {});
    void answer('wait', { ms: 1e9 });
    await until(() => promises.length > 0);
    const later = performance.now() + LONGEST_OPEN_MS + 1;
    const clock = vi.spyOn(performance, 'now').mockReturnValue(later);
    onTestFinished(() => clock.mockRestore());
    await call('crash');
    expect(outcomesOf(receiver.calls())).toEqual(['abandoned', 'crashed']);
  });
});

test.each(['mcp-spans/serverless', 'mcp-spans/serverless/dimensional'])(
  "a bundle of %s needs no file system, thread or module hook, nor OpenTelemetry's SDK",
  async (entry) => {
    const { code, imports } = await bundleWorker(`export * from '${entry}';`);
    const portable = ['async_hooks', 'crypto', 'diagnostics_channel', 'net', 'os', 'path', 'url'];
    expect(imports.filter((name) => !portable.includes(name.replace('node:', '')))).toEqual([]);
    expect(code).not.toMatch(/AlwaysOnSampler|registerHooks/);
    expect(code.includes('scrubWith')).toBe(entry === 'mcp-spans/serverless');
  },
);
