// Serves shop.js as Vercel would: `waitUntil` finds its request by async context, and between requests nothing runs.
// The first part of a path is the port of the receiver to use. Each request is announced by a byte on descriptor 3.
import { AsyncLocalStorage } from 'node:async_hooks';
import { once } from 'node:events';
import { readSync, writeSync } from 'node:fs';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { traceServerless } from 'mcp-spans/serverless';
import { listen } from '../support/receiver.js';
import { shopHandler } from './shop.js';

const awaited = new AsyncLocalStorage();
const waitUntil = (promise) => awaited.getStore()?.push(promise);
const handlers = new Map();

function handlerFor(port) {
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${port}`, MCP_SPANS_HASH_KEY: 'key' };
  const mcp = traceServerless({ env, waitUntil });
  const shop = toNodeHandler({ fetch: shopHandler(mcp) });
  const closed = mcp.recordRefusals((_request, response) => response.writeHead(403).end());
  return (request, response) => (request.url.endsWith('closed') ? closed : shop)(request, response);
}

let [announced, finished] = [0, 0];

/** The read blocks the thread, and with it every timer, promise and socket. */
function freezeIfIdle() {
  if (finished >= announced) writeSync(1, `${finished}\n`);
  while (finished >= announced) announced += readSync(3, Buffer.alloc(100)) || process.exit();
}

const { url } = await listen(async (request, response) => {
  const port = request.url.split('/')[1];
  if (!handlers.has(port)) handlers.set(port, handlerFor(port));
  const promises = [once(response, 'close')];
  awaited.run(promises, handlers.get(port), request, response);
  // Once the response has left, a new promise comes too late.
  await promises[0];
  await Promise.all(promises.splice(0));
  finished += 1;
  freezeIfIdle();
});
writeSync(1, `${new URL(url).port} `);
freezeIfIdle();
