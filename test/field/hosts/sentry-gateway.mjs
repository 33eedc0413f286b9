// A gateway beside Sentry, set up for errors only. It prints the `_meta` that its downstream server gets.
import { Client, InMemoryTransport } from '@modelcontextprotocol/client';
import { McpServer } from '@modelcontextprotocol/server';
import * as Sentry from '@sentry/node';

Sentry.init({ dsn: process.env.SENTRY_DSN, sendClientReports: false });

async function connect(server) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'clerk', version: '1' });
  await Promise.all([server.connect(far), client.connect(near)]);
  return client;
}

const depot = new McpServer({ name: 'depot', version: '1' });
depot.registerTool('stock', {}, ({ mcpReq }) => (console.log(JSON.stringify(mcpReq._meta)), { content: [] }));
const downstream = await connect(depot);

const gateway = new McpServer({ name: 'gateway', version: '1' });
gateway.registerTool('forward', {}, () => downstream.callTool({ name: 'stock' }));
const [caller, far] = InMemoryTransport.createLinkedPair();
await gateway.connect(far);
const params = { name: 'forward', _meta: JSON.parse(process.argv[2]) };
await caller.send({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
