// Replies that a real server gives, judged by the attributes that reach a collector.
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { startHost } from '../support/host.js';

const PREFIX = 'mcp_spans.';

/**
 * Each call is `{ result, name, args, inputSchema, annotations }`, and gets its span's own attributes without their
 * prefix. A server that is not `listing` leaves it to the wording whether a tool exists.
 */
export async function served(calls, { listing = true, ...hostOptions } = {}) {
  const host = await startHost(hostOptions);
  const tools = new Map(calls.map((call) => [call.name ?? 'act', call]));
  const server = new Server({ name: 'answers', version: '1' }, { capabilities: { tools: {} } });
  const listed = ([name, { inputSchema = { type: 'object' }, annotations }]) => ({ name, inputSchema, annotations });
  if (listing) server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [...tools].map(listed) }));
  let next = 0;
  server.setRequestHandler(CallToolRequestSchema, () => calls[next++].result);
  const [near, far] = InMemoryTransport.createLinkedPair();
  await host.mcp.instrument(server).connect(far);
  // A client would only parse each reply once more, and there are thousands.
  const request = (id, method, params) =>
    new Promise((resolve) => {
      Object.assign(near, { onmessage: resolve });
      void near.send({ jsonrpc: '2.0', id, method, params });
    });
  const clientInfo = { name: 'reader', version: '1' };
  await request(0, 'initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo });
  for (const [index, { name = 'act', args }] of calls.entries()) {
    await request(index + 1, 'tools/call', { name, arguments: args });
  }
  const spans = (await host.calls(calls.length)).map(({ attributes }) => attributes);
  await near.close();
  host.mcp.disable();
  const own = ([key]) => key.startsWith(PREFIX);
  const shortened = ([key, value]) => [key.slice(PREFIX.length), value];
  return spans
    .sort((a, b) => a['jsonrpc.request.id'] - b['jsonrpc.request.id'])
    .map((attributes) => Object.fromEntries(Object.entries(attributes).filter(own).map(shortened)));
}

export function verdictOf({ unflagged_error, is_empty }) {
  return unflagged_error ? 'failed' : is_empty ? 'empty' : 'neither';
}
