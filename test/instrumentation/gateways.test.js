import { setTimeout as sleep } from 'node:timers/promises';
import { Server } from '@modelcontextprotocol/server';
import { diag } from '@opentelemetry/api';
import { describe, expect, test, vi } from 'vitest';
import { startHost } from '../support/host.js';
import { text } from '../support/servers.js';
import { connect, post, serve } from '../support/setups.js';

const warnings = [];
const ignore = () => {};
diag.setLogger({ warn: (line) => warnings.push(line), error: ignore, info: ignore, debug: ignore, verbose: ignore });

const toolsNamed = (...names) => names.map((name) => ({ name, inputSchema: { type: 'object' } }));
const toolsOf = (spans) => spans.map(({ attributes }) => attributes['gen_ai.tool.name']);

/** A low-level server that passes any call on, and lists what `list` gives. */
function gateway(host, list) {
  const prepare = () => {
    const server = new Server({ name: 'gateway', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', list);
    server.setRequestHandler('tools/call', () => text('1'));
    return host.mcp.instrument(server);
  };
  return { prepare };
}

test('a cold gateway under load is asked once, and names every call', async () => {
  const host = await startHost();
  const list = vi.fn(() => sleep(1_500, { tools: toolsNamed('search') }));
  const { url } = await serve({ over: 'stateless' }, gateway(host, list));
  await Promise.all(Array.from({ length: 20 }, () => post(url, { name: 'search' })));
  expect(toolsOf(await host.calls(20))).toEqual(Array(20).fill('search'));
  expect(list).toHaveBeenCalledTimes(1);
});

describe.each(['memory', 'stateless'])('over %s', (over) => {
  test('a list of 100 pages is read to its end, once', async () => {
    const host = await startHost();
    const list = vi.fn(({ params }) => {
      const page = Number(params?.cursor ?? 0);
      return { tools: toolsNamed(`tool_${page}`), ...(page < 99 && { nextCursor: String(page + 1) }) };
    });
    const { call, transport } = await connect({ over }, gateway(host, list));
    for (const name of ['tool_99', 'invented', 'tool_0', 'invented']) {
      await call(name, {});
      await transport.send({ jsonrpc: '2.0', method: 'notifications/tools/list_changed' });
    }
    expect(toolsOf(await host.calls(4))).toEqual(['tool_99', '(unknown)', 'tool_0', '(unknown)']);
    expect(list).toHaveBeenCalledTimes(100);
  });
});

test("each tenant's tools are named, though its server shares a name with the others", async () => {
  const host = await startHost();
  const list = (_, { http }) => ({ tools: toolsNamed(`for_${http.req.headers.get('tenant')}`) });
  const { url } = await serve({ over: 'stateless' }, gateway(host, list));
  for (const tenant of ['north', 'south', 'north']) await post(url, { name: `for_${tenant}` }, { tenant });
  expect(toolsOf(await host.calls(3))).toEqual(['for_north', 'for_south', 'for_north']);
});

test('a listing of over 1,000 tools says that it is cut, and later tools keep their names', async () => {
  const host = await startHost();
  const tools = toolsNamed(...Array.from({ length: 1_200 }, (_, at) => `tool_${at}`));
  const { client, call } = await connect(
    {},
    gateway(host, () => ({ tools })),
  );
  await client.listTools();
  await call('tool_1199', {});
  const [listing, last] = await host.spans();
  expect([listing.attributes['mcp_spans.tool_names'].length, last.name]).toEqual([1_000, 'tools/call tool_1199']);
  expect(warnings.filter((line) => line.includes('over 1000 tools'))).toHaveLength(1);
});
