import { context, propagation, SpanKind, trace } from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { canariesIn, EMAIL, TOKEN } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { listen } from '../support/receiver.js';
import { connect, post, serve } from '../support/setups.js';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { highLevelServer } from '../support/servers.js';

const [HEADER_TRACE, META_TRACE, SPAN] = ['a1'.repeat(16), 'b2'.repeat(16), 'c3'.repeat(8)];
const traceparent = (traceId) => `00-${traceId}-${SPAN}-01`;

describe.each([1, 2])('SDK %i', (line) => {
  async function postOne(_meta, headers) {
    const host = await startHost();
    const { url } = await serve({ line, over: 'stateless' }, { prepare: (server) => host.mcp.instrument(server) });
    await post(url, { name: 'search', arguments: {}, _meta }, headers);
    return { host, span: (await host.calls(1))[0] };
  }

  test.each([undefined, { traceparent: 'nonsense' }, { traceparent: 7 }, { traceparent: traceparent('0'.repeat(32)) }])(
    'the header is the parent when _meta is %o',
    async (_meta) => {
      const { span } = await postOne(_meta, { traceparent: traceparent(HEADER_TRACE) });
      expect(span).toMatchObject({ traceId: HEADER_TRACE, parentSpanId: SPAN, links: [] });
    },
  );

  test('_meta wins over the header, which becomes a link, with or without a propagator', async () => {
    const expected = { traceId: META_TRACE, links: [{ traceId: HEADER_TRACE, spanId: SPAN }] };
    const send = () => postOne({ traceparent: traceparent(META_TRACE) }, { traceparent: traceparent(HEADER_TRACE) });
    expect((await send()).span).toMatchObject(expected);
    propagation.disable();
    onTestFinished(() => void propagation.setGlobalPropagator(new W3CTraceContextPropagator()));
    expect((await send()).span).toMatchObject(expected);
  });

  test('trace state and request ids are kept only in a safe shape', async () => {
    const tracestate = `vendor=t61rcWkgMzE,who=${EMAIL},key=${TOKEN}`;
    const headers = { traceparent: traceparent(HEADER_TRACE), tracestate, 'x-request-id': EMAIL, 'x-trace-id': SPAN };
    const { host, span } = await postOne({ traceparent: traceparent(META_TRACE), tracestate }, headers);
    expect([span.traceState, span.links[0].traceState]).toEqual(['vendor=t61rcWkgMzE', 'vendor=t61rcWkgMzE']);
    expect(span.attributes['mcp_spans.request_id']).toBe(SPAN);
    expect(canariesIn(await host.bytes())).toEqual([]);
  });

  test("other vendors' trace state goes on downstream whole, and is not exported", async () => {
    const host = await startHost();
    host.mcp.enable();
    const downstream = await connect({ line, over: 'stateful' });
    const prepare = (server) => void server.registerTool('relay', {}, () => downstream.call('search', {}));
    const { url } = await serve({ line, over: 'stateless' }, { prepare });
    const tracestate = `vendor=t61rcWkgMzE,who=${EMAIL},dd=s:1;${'t.dm:-4;'.repeat(12)}`;
    await post(url, { name: 'relay' }, { traceparent: traceparent(HEADER_TRACE), tracestate });
    expect(downstream.headersSeen.at(-1).tracestate).toBe(tracestate);
    await host.calls(2);
    expect((await host.spans()).map(({ traceState }) => traceState)).toEqual(Array(3).fill('vendor=t61rcWkgMzE'));
    expect(canariesIn(await host.bytes())).toEqual([]);
  });

  test.each(['memory', 'stdio', 'stateful', 'stateless'])('a start-up span adopts no call over %s', async (over) => {
    const host = await startHost();
    await host.tracer.startActiveSpan('start-up', async (startUp) => {
      const { call } = await connect({ line, over }, { prepare: (server) => host.mcp.instrument(server) });
      for (let count = 0; count < 3; count++) await call('search', {});
      const traceIds = (await host.calls(3)).map(({ traceId }) => traceId);
      expect(new Set([...traceIds, startUp.spanContext().traceId]).size).toBe(4);
    });
  });

  test("the client keeps the caller's _meta and leaves its objects alone", async () => {
    const host = await startHost();
    host.mcp.enable();
    const { client, transport } = await connect({ line });
    const sent = [];
    const send = transport.send.bind(transport);
    transport.send = (message, options) => (sent.push(message), send(message, options));
    const _meta = Object.freeze({ progressToken: 'p1', traceparent: traceparent(META_TRACE) });
    await client.callTool(Object.freeze({ name: 'search', arguments: Object.freeze({}), _meta }));
    const [span] = await host.clientCalls();
    expect(sent.at(-1).params._meta).toEqual({
      progressToken: 'p1',
      traceparent: `00-${META_TRACE}-${span.spanId}-01`,
    });
  });
});

test("the request's own HTTP span is the parent on a stateless server", async () => {
  const host = await startHost();
  const handler = toNodeHandler(createMcpHandler(() => host.mcp.instrument(highLevelServer(2))));
  const httpSpans = [];
  const { url, close } = await listen((request, response) => {
    httpSpans.push(host.tracer.startSpan('POST', { kind: SpanKind.SERVER }));
    void context.with(trace.setSpan(context.active(), httpSpans.at(-1)), () => handler(request, response));
  });
  onTestFinished(close);
  await post(url, { name: 'search', arguments: {} });
  await post(url, { name: 'search', arguments: {}, _meta: { traceparent: traceparent(META_TRACE) } });
  const [plain, withMeta] = await host.calls(2);
  expect(plain.parentSpanId).toBe(httpSpans[0].spanContext().spanId);
  expect([plain, withMeta].map(({ attributes }) => attributes['mcp_spans.retry_scope'])).toEqual(['none', 'trace']);
  expect(withMeta).toMatchObject({ traceId: META_TRACE, links: [{ spanId: httpSpans[1].spanContext().spanId }] });
});
