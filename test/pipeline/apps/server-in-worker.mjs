// A worker that answers one call, and never yields again once the program has had input.
import 'mcp-spans/register';
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { isMainThread, parentPort, Worker } from 'node:worker_threads';

if (isMainThread) {
  const worker = new Worker(new URL(import.meta.url));
  await once(process.stdin, 'data');
  worker.postMessage('stick');
} else {
  const { Client } = await import('@modelcontextprotocol/client');
  const { InMemoryTransport, McpServer } = await import('@modelcontextprotocol/server');
  const server = new McpServer({ name: 'shop', version: '1' });
  server.registerTool('ping', {}, () => ({ content: [] }));
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'agent', version: '1' });
  await Promise.all([server.connect(far), client.connect(near)]);
  await client.callTool({ name: 'ping' });
  writeSync(1, 'called\n');
  await once(parentPort, 'message');
  writeSync(1, 'stuck\n');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}
