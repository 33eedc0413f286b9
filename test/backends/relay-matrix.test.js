// The same calls to the same servers, seen once from inside and once on the wire.
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, test } from 'vitest';
import { outcomeOf } from '../relay/commands.js';
import { canariesIn, EMAIL } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { serve, SETUPS } from '../support/setups.js';
import { projectPath } from './programs.js';
import { makeCalls, throughProxy, throughWrap } from './relay-clients.js';

const CALLS = [
  ['get_order', { order_id: 'ord_1', email: EMAIL }],
  ['search', { query: 'red shoes' }],
  ['search', { query: 'shoes' }],
  ['refund'],
  ['crash'],
  ['break_schema'],
  ['get_order', { order_id: 7, lines: [{ sku: 1 }] }],
  [EMAIL],
  ['constructor'],
];
const TIMED_OUT = ['wait', { ms: 60_000 }, { timeout: 1000 }];
const env = { MCP_SPANS_HASH_KEY: 'key' };

async function relayed(setup) {
  const { line, level, over, isHttp } = setup;
  if (!isHttp)
    return throughWrap([process.execPath, projectPath('test/backends/apps/matrix-server.js'), `${line}`, level], env);
  const Transport = over === 'sse' ? SSEClientTransport : line === 1 ? StreamableHTTPClientTransport : undefined;
  return throughProxy((await serve(setup)).url, { Transport, env });
}

/** Each connection has a session of its own. */
function comparable({ name, kind, status, attributes }) {
  const session = attributes['mcp.session.id']?.replace(/^s_[\da-f]{16}$/, 'a digest');
  return { name, kind, status, attributes: { ...attributes, 'mcp.session.id': session } };
}

/** The differences that docs/wrap.md lists. */
function asTheWireShows(span, { level }) {
  const { status, attributes } = span;
  for (const name of ['exception.type', 'code.file.path', 'code.line.number']) delete attributes[name];
  if (attributes['gen_ai.tool.name'] === 'crash' && level === 'McpServer') {
    attributes['mcp_spans.outcome'] = status.message = 'tool_error';
  }
  return span;
}

test.each(SETUPS.filter(({ over }) => over !== 'memory'))('$title', async (setup) => {
  // A stateless server before 2026-07-28 cannot be told of a cancellation.
  const calls = setup.over === 'stateless' && !setup.modern ? CALLS : [TIMED_OUT, ...CALLS];
  const host = await startHost({ options: { hashKey: env.MCP_SPANS_HASH_KEY } });
  const { transport } = await serve(setup, { prepare: (server) => host.mcp.instrument(server) });
  const inside = await makeCalls({ transport, finish: () => host.calls(calls.length) }, calls, setup);
  const way = await relayed(setup);
  const outside = await makeCalls(way, calls, setup);

  expect(outside.replies).toEqual(inside.replies);
  expect(new Set(inside.spans.map(outcomeOf)).size).toBeGreaterThanOrEqual(5);
  expect(outside.spans.map(comparable)).toEqual(inside.spans.map((span) => asTheWireShows(comparable(span), setup)));
  expect(canariesIn(way.receiver.bytes())).toEqual([]);
});
