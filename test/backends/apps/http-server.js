// The shop on stateless HTTP. Tells its parent the port, and exits when the parent disconnects.
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { HttpInstrumentation } from '@opentelemetry/instrumentation-http';
import { startHost } from './host.js';
import { createShop } from './shop.js';

const { mcp, provider } = startHost(process.env.OTEL_SERVICE_NAME, [new HttpInstrumentation()]);
// Without a loader, the HTTP instrumentation sees only require().
const { createServer } = createRequire(import.meta.url)('node:http');

const server = createServer(async (request, response) => {
  if (request.method !== 'POST') return response.writeHead(405).end();
  const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
  await mcp.instrument(createShop()).connect(transport);
  return transport.handleRequest(request, response);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
process.send(server.address().port);

await once(process, 'disconnect');
await once(server.close(), 'close');
await provider.shutdown();
