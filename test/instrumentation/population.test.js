import { z } from 'zod';
import { createMcpHandler, McpServer, inputRequired } from '@modelcontextprotocol/server';
import { metrics, trace } from '@opentelemetry/api';
import { expect, onTestFinished, test } from 'vitest';
import { startHost } from '../support/host.js';
import { connect, post, serve } from '../support/setups.js';
import { text } from '../support/servers.js';

const repeatsOf = (spans) => spans.map(({ attributes }) => attributes['mcp_spans.repeat']);

async function startShop(setup = {}, options) {
  const host = await startHost({ options });
  return { host, ...(await connect(setup, { prepare: (server) => host.mcp.instrument(server) })) };
}

test.each(['McpServer', 'Server'])('%s: tells rewording from polling, paging and parallel calls', async (level) => {
  const { host, call } = await startShop({ level });
  await call('search', { query: 'a' });
  await call('search', { query: 'b' });
  await call('search', { query: 'b' });
  await call('search', { query: 'b', page: 2 });
  await call('search', { query: 'b', nextCursor: 'c2' });
  await call('search', { query: 'c', page: 1, offset: 0, cursor: '' });
  await Promise.all([call('wait', { ms: 20 }), call('wait', { ms: 21 })]);
  const _ = undefined;
  expect(repeatsOf(await host.calls(8))).toEqual([_, 'reworded', 'identical', _, _, 'reworded', _, _]);
  const points = await host.metrics();
  expect(points('mcp_spans.retries')).toMatchObject([{ attributes: { 'gen_ai.tool.name': 'search' }, value: 2 }]);
  expect(points('mcp_spans.empty_results')).toMatchObject([{ value: 6 }]);
});

test.each(['McpServer', 'Server'])(
  '%s: a retry follows a failure, a cancellation or an empty answer',
  async (level) => {
    const { host, call } = await startShop({ level });
    const _ = undefined;
    const calls = [
      ['get_order', { order_id: 'a' }, _],
      ['get_order', { order_id: 'b' }, _],
      ['get_order', { order_id: 7 }, _],
      ['get_order', { order_id: '7' }, 'after_error'],
      ['get_order', { order_id: 'c' }, _],
      ['crash', {}, _],
      ['crash', {}, 'after_error'],
      ['search', { query: 'a' }, _],
      ['search', { query: 'a' }, _],
      ['search', { query: 'b' }, 'after_empty'],
      ['wait', { ms: 60_000 }, _, { timeout: 10 }],
      ['wait', { ms: 1 }, 'after_error'],
    ];
    for (const [name, args, , options] of calls) await call(name, args, options);
    const retries = (await host.calls(calls.length)).map(({ attributes }) => attributes['mcp_spans.retry']);
    expect(retries).toEqual(calls.map(([, , retry]) => retry));
    const points = await host.metrics();
    expect(points('mcp_spans.retries').map(({ value }) => value)).toEqual([1, 1, 1, 1]);
    expect(points('mcp_spans.failures').map(({ attributes, value }) => [attributes, value])).toEqual([
      [{ 'gen_ai.tool.name': 'get_order', 'mcp_spans.error_reason': 'invalid_input' }, 1],
      [expect.objectContaining({ 'gen_ai.tool.name': 'crash' }), 2],
    ]);
  },
);

test('isEmpty decides where it gives a boolean, and its faults are its own', async () => {
  const isEmpty = (tool, { content }) => ({ get_order: () => content.length === 1, search: () => 'no' })[tool]();
  const { host, call } = await startShop({}, { isEmpty });
  for (const [name, args] of [
    ['get_order', { order_id: 'a' }],
    ['search', {}],
    ['wait', { ms: 1 }],
  ])
    await call(name, args);
  expect((await host.calls(3)).map(({ attributes }) => attributes['mcp_spans.is_empty'])).toEqual([true, true, false]);
});

test("without a session, the scope is the caller's trace, or nothing", async () => {
  const host = await startHost();
  const { url } = await serve({ over: 'stateless' }, { prepare: (server) => host.mcp.instrument(server) });
  const inTrace = (digit) => ({ traceparent: `00-${digit.repeat(32)}-${digit.repeat(16)}-01` });
  for (const [at, headers] of [{}, {}, inTrace('a'), inTrace('b'), inTrace('a')].entries()) {
    await post(url, { name: 'search', arguments: { at } }, headers);
  }
  expect(repeatsOf(await host.calls(5))).toEqual([undefined, undefined, undefined, undefined, 'reworded']);
});

test('two servers in one trace are two scopes, as in the report', async () => {
  const host = await startHost();
  const traceparent = `00-${'a'.repeat(32)}-${'a'.repeat(16)}-01`;
  for (const [at, name] of ['crm', 'shop', 'crm'].entries()) {
    const server = host.mcp.instrument(new McpServer({ name, version: '1' }));
    server.registerTool('search', { inputSchema: z.object({ at: z.number() }) }, () => text('1'));
    const body = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'search', arguments: { at } } };
    const headers = { traceparent, 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
    const request = new Request('http://127.0.0.1/', { method: 'POST', headers, body: JSON.stringify(body) });
    await (await createMcpHandler(() => server).fetch(request)).text();
  }
  expect(repeatsOf(await host.calls(3))).toEqual([undefined, undefined, 'reworded']);
});

test('the next round of input_required is no repeat', async () => {
  const host = await startHost();
  host.mcp.enable();
  const prepare = (server) =>
    void server.registerTool('confirm', {}, ({ mcpReq }) =>
      mcpReq.requestState() ? text('1') : inputRequired({ requestState: 'asked' }),
    );
  await (await connect({ over: 'stdio', modern: true }, { prepare })).call('confirm', {});
  const spans = await host.calls(2);
  expect(spans.map(({ attributes }) => attributes['mcp_spans.outcome'])).toEqual(['input_required', 'ok']);
  expect(repeatsOf(spans)).toEqual([undefined, undefined]);
  expect(await host.clientCalls()).toHaveLength(1);
});

test.each([1, 2])('SDK %i: tools/list gets a span with names and schema sizes', async (line) => {
  const { host, client } = await startShop({ line });
  const { tools } = await client.listTools();
  const [{ name, attributes }] = await host.spans();
  expect(name).toBe('tools/list');
  expect(attributes['mcp_spans.tool_names']).toEqual(tools.map((tool) => tool.name));
  expect(attributes['mcp_spans.tool_schema_bytes']).toEqual(tools.map((tool) => JSON.stringify(tool).length));
});

test("counts each call once beside SDK 2's own metrics, and a cancelled one under its tool", async () => {
  const host = await startHost();
  metrics.setGlobalMeterProvider(host.meterProvider);
  trace.setGlobalTracerProvider(host.provider);
  onTestFinished(() => [metrics, trace].forEach((api) => api.disable()));
  host.mcp.enable();
  const own = { openTelemetry: true };
  const { call } = await connect({}, { serverOptions: own, clientOptions: own });
  await call('refund', {});
  await call('wait', { ms: 60_000 }, { timeout: 10 });
  await host.calls(2);

  const points = await host.metrics();
  for (const side of ['server', 'client']) {
    const calls = points(`mcp.${side}.operation.duration`).filter(
      (p) => p.attributes['mcp.method.name'] === 'tools/call',
    );
    expect(calls.map(({ attributes, value }) => [attributes['gen_ai.tool.name'], value.count])).toEqual([
      ['refund', 1],
      ['wait', 1],
    ]);
    expect(calls[0].value.buckets.boundaries).toEqual([0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300]);
  }
  expect(points('mcp_spans.calls').map(({ attributes }) => Object.values(attributes))).toEqual([
    ['refund', 'tool_error'],
    ['wait', 'cancelled'],
  ]);
  expect(points('mcp_spans.response.size')).toHaveLength(1);
});
