// Makes calls in memory from many callers at once: burst.mjs <calls> <callers> [<values in each result>]
import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import { McpInstrumentation } from 'mcp-spans';
import { startTracing } from 'mcp-spans/pipeline';

const [calls, callers, values = 1] = process.argv.slice(2).map(Number);
const mcp = new McpInstrumentation();
const tracing = startTracing({ instrumentations: [mcp] });
const row = Array.from({ length: Math.min(values, 20) }, (_, at) => `sku_${at}_stock`);
const text = JSON.stringify(Array.from({ length: Math.ceil(values / 20) }, () => row));
const server = new McpServer({ name: 'shop', version: '1' });
server.registerTool('stock', {}, () => ({ content: [{ type: 'text', text }] }));
const [near, far] = InMemoryTransport.createLinkedPair();
const client = new Client({ name: 'load', version: '1' });
await Promise.all([server.connect(far), client.connect(near)]);

let left = calls;
const caller = async () => {
  while (left-- > 0) await client.callTool({ name: 'stock' });
};
await Promise.all(Array.from({ length: callers }, caller));
if (process.env.SHUT_DOWN) await tracing.shutdown();
