import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { context, propagation, trace } from '@opentelemetry/api';
import { W3CTraceContextPropagator } from '@opentelemetry/core';
import { B3InjectEncoding, B3Propagator } from '@opentelemetry/propagator-b3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { canariesIn, EMAIL } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { newClient, text } from '../support/servers.js';
import { connect, serve } from '../support/setups.js';

const outcomesOf = (spans) => spans.map(({ name, kind, attributes }) => [name, kind, attributes['mcp_spans.outcome']]);

function usePropagator(propagator) {
  const replace = (next) => (propagation.disable(), void propagation.setGlobalPropagator(next));
  replace(propagator);
  onTestFinished(() => replace(new W3CTraceContextPropagator()));
}

function watchFetch(listener) {
  subscribe('undici:request:create', listener);
  onTestFinished(() => void unsubscribe('undici:request:create', listener));
}

describe.each([1, 2])('SDK %i', (line) => {
  async function callOverHttp(hostOptions) {
    const host = await startHost(hostOptions);
    host.mcp.enable();
    const { call, headersSeen, transport } = await connect({ line, over: 'stateful' });
    const send = vi.spyOn(transport, 'send');
    const baggage = propagation.createBaggage({ tenant: { value: 'north 1' } });
    await context.with(propagation.setBaggage(context.active(), baggage), () => call('search', {}));
    const [span] = await host.clientCalls();
    const traceparent = `00-${span.traceId}-${span.spanId}-01`;
    return { span, traceparent, headers: headersSeen.at(-1), params: send.mock.calls.at(-1)[0].params };
  }

  test('the span has the id that the request was sent with', async () => {
    const host = await startHost();
    host.mcp.enable();
    const { call } = await connect({ line });
    await Promise.all([call('wait', { ms: 20 }), call('search', {})]);
    const idsOf = (spans) => spans.map(({ name, attributes }) => `${name} ${attributes['jsonrpc.request.id']}`).sort();
    expect(idsOf(await host.clientCalls())).toEqual(['tools/call search 2', 'tools/call wait 1']);
    expect(idsOf(await host.calls(2))).toEqual(idsOf(await host.clientCalls()));
  });

  test("a result that callTool rejects for the tool's output schema is a crash", async () => {
    const host = await startHost();
    const outputSchema = { type: 'object', properties: { total: { type: 'number' } }, required: ['total'] };
    const { transport } = await serve({ line });
    const answer = ({ id, method, params }) => {
      const tools = [{ name: 'sum', inputSchema: { type: 'object' }, outputSchema }];
      const result = method === 'tools/list' ? { tools } : { ...text('x'), structuredContent: params.arguments };
      queueMicrotask(() => transport.onmessage({ jsonrpc: '2.0', id, result }));
    };
    const send = transport.send.bind(transport);
    transport.send = async (message) => (message.method.startsWith('tools/') ? answer(message) : send(message));
    const client = host.mcp.instrument(newClient(line));
    await client.connect(transport);
    await client.listTools();
    await client.callTool({ name: 'sum', arguments: { total: 1 } });
    await expect(client.callTool({ name: 'sum', arguments: { total: EMAIL } })).rejects.toThrow(/output schema/);
    expect(outcomesOf(await host.spans())).toEqual([
      ['tools/call sum', 3, 'ok'],
      ['tools/call sum', 3, 'crashed'],
    ]);
    expect(canariesIn(await host.bytes())).toEqual([]);
  });

  test('beside a tracer that takes the globals and watches fetch, W3C headers still go out', async () => {
    const inject = (_, carrier, setter) => setter.set(carrier, 'baggage', 'tracker-release=1');
    usePropagator({ inject, extract: (base) => base, fields: () => ['tracker-trace', 'baggage'] });
    watchFetch(({ request }) => request.addHeader('tracker-trace', '1'));
    const { headers, traceparent, params } = await callOverHttp();
    const carried = { traceparent, baggage: 'tracker-release=1,tenant=north%201' };
    expect(headers).toMatchObject({ ...carried, 'tracker-trace': '1' });
    expect(params._meta).toEqual(carried);
  });

  test('where an instrumentation of fetch adds a traceparent, there is only that one', async () => {
    const theirs = `00-${'a1'.repeat(16)}-${'b2'.repeat(8)}-01`;
    watchFetch(({ request }) => request.addHeader('traceparent', theirs));
    expect((await callOverHttp()).headers.traceparent).toBe(theirs);
  });

  test("the global propagator's own headers go out too", async () => {
    usePropagator(new B3Propagator({ injectEncoding: B3InjectEncoding.MULTI_HEADER }));
    const { headers, span, traceparent } = await callOverHttp();
    expect(headers).toMatchObject({ 'x-b3-traceid': span.traceId, traceparent });
  });

  test('OTEL_PROPAGATORS=none leaves the request as it was', async () => {
    vi.stubEnv('OTEL_PROPAGATORS', 'none');
    onTestFinished(() => void vi.unstubAllEnvs());
    const { headers, params } = await callOverHttp();
    expect([headers.traceparent, params]).toEqual([undefined, { name: 'search', arguments: {} }]);
  });

  test.each(['memory', 'stateful'])('instrument(transport) traces a client over %s', async (over) => {
    const host = await startHost();
    const { transport, headersSeen } = await serve(
      { line, over },
      { prepare: (server) => host.mcp.instrument(server) },
    );
    const client = newClient(line);
    await client.connect(host.mcp.instrument(host.mcp.instrument(transport)));
    onTestFinished(() => client.close());
    await host.tracer.startActiveSpan('agent', (agent) => client.callTool({ name: 'refund' }).then(() => agent.end()));
    const [agent, server, sent] = (await host.spans()).toSorted((a, b) => a.kind - b.kind);
    expect(outcomesOf([server, sent])).toEqual([2, 3].map((kind) => ['tools/call refund', kind, 'tool_error']));
    expect([server.parentSpanId, sent.parentSpanId]).toEqual([sent.spanId, agent.spanId]);
    expect(sent.attributes).toMatchObject({ 'mcp_spans.server.name': 'shop', 'mcp_spans.client.name': 'test-agent' });
    expect(headersSeen?.at(-1).traceparent).toBe(headersSeen && `00-${sent.traceId}-${sent.spanId}-01`);
  });

  test('a transport and its owner, both instrumented, give one span a side', async () => {
    const host = await startHost();
    const both = (peer) => {
      const { connect: original } = peer;
      peer.connect = (transport) => original.call(peer, host.mcp.instrument(transport));
    };
    host.mcp.enable();
    await (await connect({ line }, { prepare: both, prepareClient: both })).call('crash', {});
    expect(outcomesOf(await host.spans())).toEqual([
      ['tools/call crash', 2, 'crashed'],
      ['tools/call crash', 3, 'tool_error'],
    ]);
  });

  test("a server's transport alone gives server spans, from the wire", async () => {
    const host = await startHost();
    const prepare = (server) => ({ connect: (transport) => server.connect(host.mcp.instrument(transport)) });
    const { call } = await connect({ line }, { prepare, onEnter: () => expect(trace.getActiveSpan()).toBeDefined() });
    await call('search', {});
    await call(EMAIL, {});
    expect(outcomesOf(await host.spans())).toEqual([
      ['tools/call search', 2, 'ok'],
      ['tools/call', 2, 'unknown_tool'],
    ]);
  });
});
