// One variant's server. In memory it holds the client too; otherwise the parent is the client.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { timeCalls } from './time-calls.js';
import { connectInMemory, setUp } from './variants.js';

const [variant, over, resultBytes] = process.argv.slice(2);
const { newServer, countSpans } = await setUp(variant, Number(resultBytes));
const ready = {};
let client;

if (over === 'memory') client = await connectInMemory(newServer());
else if (over === 'stdio') await newServer().connect(new StdioServerTransport());
else {
  const transport = new NodeStreamableHTTPServerTransport({ sessionIdGenerator: randomUUID });
  await newServer().connect(transport);
  const http = createServer((request, response) => void transport.handleRequest(request, response));
  await once(http.listen(0, '127.0.0.1'), 'listening');
  ready.port = http.address().port;
}

process.on('message', async ({ calls }) => {
  process.send(calls ? { micros: await timeCalls(client, calls) } : { spans: await countSpans() });
});
process.send(ready);
