import { expect, test } from 'vitest';
import { canariesIn, EMAIL, PASSWORD, TOKEN } from '../support/canaries.js';
import { until } from '../support/receiver.js';
import { post } from '../support/setups.js';
import { app, PRELOAD, receiverForTest, run } from '../pipeline/child.js';

const SIGNED_IN = { authorization: `Bearer ${TOKEN}` };
const MODERN = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
};

async function startServer(args) {
  const receiver = await receiverForTest();
  const child = run(args, receiver.env);
  const url = `http://127.0.0.1:${Number(await until(() => child.stdout))}`;
  return { receiver, url, stop: () => (child.process.kill(), child.exited) };
}

test.concurrent.each([
  [[...PRELOAD, app('http.mjs')]],
  [[...PRELOAD, app('http.cjs')]],
  [['--import', app('start-tracing.mjs'), app('http.mjs')]],
  [['--import', app('with-http.mjs'), app('http.mjs')]],
])("the SDKs' own refusals each get one span under %j", async (args) => {
  const { receiver, url, stop } = await startServer(args);
  const mismatch = { 'mcp-protocol-version': '2026-07-28', 'mcp-method': 'tools/call', 'mcp-name': EMAIL };
  const requests = [
    [url, { name: 'ping' }, SIGNED_IN],
    [url, { name: 'ping' }, {}],
    [`${url}/sdk1`, { name: 'ping' }, {}],
    [`${url}/express`, { name: 'ping' }, {}],
    [url, { name: 'purge' }, SIGNED_IN],
    [url, { name: 'ping', _meta: MODERN }, { ...SIGNED_IN, ...mismatch }],
  ];
  for (const [at, request] of requests.entries()) {
    await post(...request);
    await until(() => receiver.calls().length > at);
  }
  await stop();
  const summary = ({ name, attributes }) => [
    name,
    attributes['mcp_spans.outcome'],
    attributes['http.response.status_code'],
  ];
  expect(receiver.calls().map(summary)).toEqual([
    ['tools/call ping', 'ok', undefined],
    ['tools/call ping', 'refused', 401],
    ['tools/call ping', 'refused', 401],
    ['tools/call ping', 'refused', 401],
    ['tools/call purge', 'refused', 403],
    ['tools/call ping', 'refused', 400],
  ]);
  expect(receiver.calls()[4].attributes['mcp_spans.caller.id']).toBe('acme');
  expect(canariesIn(receiver.bytes())).toEqual([]);
});

test.concurrent(
  'beside the HTTP instrumentation, the call nests in the request, which stays useful and clean',
  async () => {
    const { receiver, url, stop } = await startServer(['--import', app('with-http.mjs'), app('http.mjs')]);
    const traceId = 'a1'.repeat(16);
    await post(
      `${url}/mcp?page=2&api_key=${PASSWORD}&to=${encodeURIComponent(EMAIL)}`,
      { name: 'ping' },
      {
        ...SIGNED_IN,
        cookie: `sid=${PASSWORD}`,
        'mcp-param-who': PASSWORD,
        traceparent: `00-${traceId}-${'b2'.repeat(8)}-00`,
      },
    );
    await stop();
    const request = receiver.spans.find(({ name }) => name === 'POST');
    expect(receiver.calls()).toMatchObject([{ traceId, parentSpanId: request.spanId }]);
    expect(request.attributes).toMatchObject({
      'http.request.method': 'POST',
      'http.response.status_code': 200,
      'server.address': '127.0.0.1',
      'url.path': '/mcp',
      'url.query': 'page=2&api_key=[secret]&to=[email]',
      'user_agent.original': 'node',
      'http.request.header.authorization': ['[secret]'],
      'http.request.header.accept': ['application/json, text/event-stream'],
    });
    expect(canariesIn(receiver.bytes())).toEqual([]);
  },
);
