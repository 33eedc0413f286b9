import { createMCPClient } from '@ai-sdk/mcp';
import { Experimental_StdioMCPTransport as StdioTransport } from '@ai-sdk/mcp/mcp-stdio';
import { expect, onTestFinished, test } from 'vitest';
import { canariesIn, EMAIL } from '../../support/canaries.js';
import { startHost } from '../../support/host.js';
import { until } from '../../support/receiver.js';
import { serve } from '../../support/setups.js';

const summaryOf = (spans) => spans.map(({ name, attributes }) => [name, attributes['mcp_spans.outcome']]);

async function toolsOf(client) {
  onTestFinished(() => client.close());
  const tools = await client.tools();
  return (name, args, abortSignal) => tools[name].execute(args, { toolCallId: '1', messages: [], abortSignal });
}

test('instrument(transport) traces calls to the published memory server over stdio', async () => {
  const host = await startHost();
  const args = ['node_modules/@modelcontextprotocol/server-memory/dist/index.js'];
  const transport = host.mcp.instrument(new StdioTransport({ command: process.execPath, args, stderr: 'ignore' }));
  const call = await toolsOf(await createMCPClient({ transport }));
  await call('search_nodes', { query: EMAIL });
  await call('add_observations', { observations: [{ entityName: EMAIL, contents: ['x'] }] });

  const spans = await host.spans();
  expect(summaryOf(spans)).toEqual([
    ['tools/call search_nodes', 'ok'],
    ['tools/call add_observations', 'tool_error'],
  ]);
  expect(spans[0].attributes).toMatchObject({
    'mcp_spans.server.name': 'memory-server',
    'network.transport': 'pipe',
    'mcp_spans.is_empty': true,
  });
  expect(spans[1].attributes['mcp_spans.error_reason']).toBe('not_found');
  expect(canariesIn(await host.bytes())).toEqual([]);
});

test.each([
  ['http', 'stateful'],
  ['sse', 'sse'],
])("instrument(client) joins the server's trace over the client's own %s transport", async (type, over) => {
  const host = await startHost();
  const entered = [];
  const options = { prepare: (server) => host.mcp.instrument(server), onEnter: (name) => entered.push(name) };
  const { url, headersSeen } = await serve({ line: 1, over }, options);
  const call = await toolsOf(host.mcp.instrument(await createMCPClient({ transport: { type, url } })));
  await host.tracer.startActiveSpan('agent', (agent) =>
    call('get_order', { order_id: 'ord_1' }).then(() => agent.end()),
  );

  const [[server], [client]] = [await host.calls(1), await host.clientCalls()];
  const agent = (await host.spans()).find(({ name }) => name === 'agent');
  expect([client.parentSpanId, server.parentSpanId]).toEqual([agent.spanId, client.spanId]);
  expect(headersSeen.at(-1).traceparent).toBe(`00-${client.traceId}-${client.spanId}-01`);
  expect(client.attributes).toMatchObject({ 'mcp_spans.server.name': 'shop', 'server.address': '127.0.0.1' });

  const abort = new AbortController();
  const waiting = call('wait', { ms: 60_000 }, abort.signal).catch(() => {});
  await until(() => entered.includes('wait'));
  abort.abort();
  await waiting;
  expect(summaryOf(await host.clientCalls()).at(-1)).toEqual(['tools/call wait', 'cancelled']);
});
