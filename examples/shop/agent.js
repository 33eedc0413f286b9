// An ordinary MCP client, which starts the shop server as a second process.
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { trace } from '@opentelemetry/api';
import { LATER_CALLS, ORDER, PARCEL } from './calls.js';

const client = new Client({ name: 'shop-agent', version: '1.0.0' });
await client.connect(
  new StdioClientTransport({
    command: process.execPath,
    args: [...process.execArgv, fileURLToPath(new URL('server.js', import.meta.url))],
    // A stdio server inherits no OTEL_* variable unless it is passed on.
    env: { ...process.env, OTEL_SERVICE_NAME: 'shop-server' },
  }),
);
await client.listTools();

const takeTurn = (name, args) =>
  trace.getTracer('agent').startActiveSpan('agent turn', async (span) => {
    const result = await client.callTool({ name, arguments: args });
    span.end();
    return { traceId: span.spanContext().traceId, arguments: args, result };
  });

const order = await takeTurn('create_order', ORDER);
const failure = await takeTurn('track_parcel', PARCEL);
console.log(JSON.stringify({ order, failure }));
for (const [name, args] of LATER_CALLS) await client.callTool({ name, arguments: args });
await client.close();
