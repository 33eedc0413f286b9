import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { StreamableHTTPClientTransport as Transport2 } from '@modelcontextprotocol/client';
import { StreamableHTTPClientTransport as Transport1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { bundleWorker } from '../../serverless/bundle.js';
import { outcomesOf, sendByHand, testPromises, WAYS } from '../../serverless/promises.js';
import { LEGACY, MODERN, request, send, toolCall } from '../../serverless/requests.js';
import { canariesIn, EMAIL } from '../../support/canaries.js';
import { startReceiver, until } from '../../support/receiver.js';
import { newClient } from '../../support/servers.js';
import { startWorkerd } from './workerd.js';

const shopOn = (entry, { before = '', options = '' } = {}) => `
  import { env, waitUntil } from 'cloudflare:workers';
  import { traceServerless } from '${entry}';
  import { shopHandler } from './test/serverless/shop.js';
  ${before}
  export default { fetch: shopHandler(traceServerless({ env, waitUntil, ${options} })) };`;

const bundles = new Map();

async function start(source = shopOn('mcp-spans/serverless'), { bindings, ...options } = {}) {
  if (!bundles.has(source)) bundles.set(source, (await bundleWorker(source)).code);
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const usual = { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, OTEL_SERVICE_NAME: 'shop', MCP_SPANS_HASH_KEY: 'key' };
  const worker = await startWorkerd(bundles.get(source), { bindings: { ...usual, ...bindings }, ...options });
  onTestFinished(worker.stop);
  return { ...worker, receiver, settled: until };
}

testPromises(start);

test.each([
  ...WAYS.map((way) => ({ ...way, entry: 'mcp-spans/serverless' })),
  { ...WAYS[2], entry: 'mcp-spans/serverless/dimensional' },
])("judges the calls of the SDK's client: $entry, $path, $protocol", async ({ entry, path, protocol }) => {
  const { url, receiver, lines } = await start(shopOn(entry));
  const line = path === 'sdk1' ? 1 : 2;
  const client = newClient(line, { modern: protocol === MODERN });
  await client.connect(new (line === 1 ? Transport1 : Transport2)(new URL(url + path)));
  const _meta = { traceparent: `00-${'ab'.repeat(16)}-${'cd'.repeat(8)}-00` };
  await client.listTools();
  for (const [at, name] of ['crash', 'crash', 'get_order', 'refund'].entries()) {
    await client.callTool({ name, arguments: { order_id: 'ord_1', email: EMAIL }, _meta }).catch(() => {});
    await until(() => receiver.calls().length > at);
  }
  await client.close();

  const calls = receiver.calls();
  expect(outcomesOf(calls)).toEqual(['crashed', 'crashed', 'ok', 'unknown_tool']);
  expect(calls[1]).toMatchObject({
    traceId: 'ab'.repeat(16),
    parentSpanId: 'cd'.repeat(8),
    resource: { 'service.name': 'shop' },
    attributes: { 'mcp_spans.error_reason': 'rate_limited', 'mcp_spans.retry': 'after_error' },
  });
  expect(receiver.bytes().includes('ord_1')).toBe(entry === 'mcp-spans/serverless');
  expect(receiver.spans.map(({ name }) => name).filter((name) => !name.startsWith('tools/call'))).toEqual([
    'tools/list',
    'load order',
  ]);
  expect(canariesIn(receiver.bytes())).toEqual([]);
  expect(lines()).toEqual([]);
});

test('a declined handshake is forgiven by the next request, which cannot clear its timer', async () => {
  const { url, receiver, lines } = await start();
  const headers = { authorization: 'Bearer right' };
  await send(`${url}guarded`, request(LEGACY, 'ping', {}, headers));
  await send(`${url}guarded`, request('2099-01-01', 'server/discover', {}, headers));
  const hello = { protocolVersion: LEGACY, capabilities: {}, clientInfo: { name: 'test-agent', version: '1.0.0' } };
  expect((await send(`${url}guarded`, request(LEGACY, 'initialize', hello, headers))).status).toBe(200);
  await sleep(1_500);
  expect([receiver.spans, lines()]).toEqual([[], []]);
});

test('a call that is refused before its body has come gets a span, or else a line', async () => {
  const { url, receiver, lines } = await start();
  const refused = (protocol) => toolCall(protocol, 'crash', {}, { authorization: 'Bearer wrong' });
  const sendHead = (protocol) => sendByHand(`${url}guarded`, refused(protocol), '');
  // The headers of the newer protocol say enough.
  await once(sendHead(MODERN), 'data');
  await until(() => receiver.calls().length === 1);
  await once(sendHead(LEGACY), 'data');
  await until(() => lines().length > 0);
  expect(lines()).toEqual([expect.stringContaining('a refused request got no span')]);

  // A busy machine may make the body later than the short wait for it.
  await until(async () => {
    const socket = sendHead(LEGACY);
    await sleep(40);
    socket.write(refused(LEGACY).body);
    await sleep(200);
    return receiver.calls().length > 1;
  });
  expect(new Set(outcomesOf(receiver.calls()))).toEqual(new Set(['refused']));
});

test('at an older compatibility date, timers are numbers and a hang-up does not show', async () => {
  const { url, receiver, lines } = await start(undefined, { compatibilityDate: '2025-09-15' });
  await send(`${url}guarded`, toolCall(MODERN, 'crash'));
  const socket = sendByHand(`${url}gateway`, toolCall(MODERN, 'wait', { ms: 1_000 }));
  await until(() => lines().length > 0);
  socket.resetAndDestroy();
  await until(() => receiver.calls().length === 2);
  expect([outcomesOf(receiver.calls()), lines()]).toEqual([['refused', 'ok'], ['waiting']]);
});

test("warming up encodes spans, but draws nothing, sends nothing, counts nothing and calls none of the user's functions", async () => {
  const before = `
    import { createNoopMeter, metrics } from '@opentelemetry/api';
    const noting = (what) => () => (console.error(what), 0.5);
    const instrument = () => ({ add: noting('counted'), record: noting('counted') });
    const meter = Object.create(createNoopMeter(), { createCounter: { value: instrument }, createHistogram: { value: instrument } });
    metrics.setGlobalMeterProvider({ getMeter: () => meter });
    const { stringify } = JSON;
    JSON.stringify = (value) => (value?.name === 'mcp-spans' && console.error('encoded'), stringify(value));
    Object.assign(Math, { random: noting('drawn') });
    Object.assign(globalThis, { fetch: noting('sent'), setTimeout: noting('timed') });`;
  const { lines } = await start(shopOn('mcp-spans/serverless', { before, options: "isEmpty: noting('asked')" }));
  await until(() => lines().length > 0);
  await sleep(200);
  expect(new Set(lines())).toEqual(new Set(['encoded']));
});

test('with no hash key, one line says what that costs; and variables need not be text', async () => {
  const bindings = {
    MCP_SPANS_HASH_KEY: '',
    OTEL_EXPORTER_OTLP_TIMEOUT: 5000,
    OTEL_EXPORTER_OTLP_COMPRESSION: 'gzip',
    PLAN: {},
  };
  const { url, receiver, lines } = await start(undefined, { bindings });
  for (const _ of [1, 2]) await send(`${url}sdk2`, toolCall(MODERN, 'crash'));
  await until(() => receiver.requests.length === 2);
  expect(String(gunzipSync(receiver.requests[0].body))).toContain('mcp_spans.args_hash');
  expect(lines()).toEqual([expect.stringContaining('args_hash cannot be compared')]);
});

test("it can be called inside each request, with that request's env and context", async () => {
  const { url, receiver, lines } = await start(`
    import { traceServerless } from 'mcp-spans/serverless';
    import { shopHandler } from './test/serverless/shop.js';
    const fetch = (request, env, ctx) => shopHandler(traceServerless({ env, waitUntil: (sent) => ctx.waitUntil(sent) }))(request);
    export default { fetch };`);
  await Promise.all([1, 2, 3].map(() => send(`${url}sdk2`, toolCall(LEGACY, 'get_order', { ms: 50 }))));
  await until(() => receiver.spans.length === 6);
  expect([receiver.requests.length, lines()]).toEqual([3, []]);
});

test("new McpInstrumentation() works at module scope, with a provider of the program's", async () => {
  const { url, lines } = await start(
    `
    import { BasicTracerProvider } from '@opentelemetry/sdk-trace-base';
    import { McpInstrumentation, RedactingSpanProcessor } from 'mcp-spans';
    import { shopHandler } from './test/serverless/shop.js';
    const printer = { onStart() {}, onEnd: ({ name, attributes }) => console.error(name, attributes['mcp_spans.outcome']) };
    const mcp = new McpInstrumentation();
    mcp.setTracerProvider(new BasicTracerProvider({ spanProcessors: [new RedactingSpanProcessor(printer)] }));
    export default { fetch: shopHandler(mcp) };`,
    { bindings: { MCP_SPANS_HASH_KEY: '' } },
  );
  await send(`${url}sdk2`, toolCall(MODERN, 'crash'));
  await until(() => lines().length > 0);
  expect(lines()).toEqual(['tools/call crash crashed']);
});
