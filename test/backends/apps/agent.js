// Makes each of CALLS to the server at SERVER_URL, in a trace of its own. Prints the traces' ids.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { startHost } from './host.js';

const { mcp, provider } = startHost('agent');

for (const { requestId, params } of JSON.parse(process.env.CALLS)) {
  const client = mcp.instrument(new Client({ name: 'agent', version: '1.0.0' }));
  const requestInit = { headers: { 'x-request-id': requestId } };
  await client.connect(new StreamableHTTPClientTransport(new URL(process.env.SERVER_URL), { requestInit }));
  await provider.getTracer('agent').startActiveSpan('invoke_agent', async (span) => {
    await client.callTool(params);
    span.end();
    console.log(span.spanContext().traceId);
  });
  await client.close();
}
await provider.shutdown();
