// Replies that a real server gives, judged by the attributes that reach a collector.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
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
  const client = new Client({ name: 'reader', version: '1' });
  await host.mcp.instrument(server).connect(far);
  await client.connect(near);
  for (const { name = 'act', args } of calls) await client.callTool({ name, arguments: args });
  const spans = (await host.calls(calls.length)).map(({ attributes }) => attributes);
  await client.close();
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
