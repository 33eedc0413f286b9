// A server that is called in memory with bare JSON-RPC, so that a preload traces no client. Its parent gives the orders.
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { InMemoryTransport, McpServer } from '@modelcontextprotocol/server';
import { trace } from '@opentelemetry/api';
import { z } from 'zod';
import { argumentsFor, recordsFor, resultOf } from './workload.js';

const usesStockTracing = process.argv[2] === 'stock';
if (usesStockTracing) {
  const { NodeSDK } = await import('@opentelemetry/sdk-node');
  new NodeSDK({ autoDetectResources: false, logRecordProcessors: [] }).start();
}

let made = 0;
const server = new McpServer({ name: 'shop', version: '1' }, { openTelemetry: usesStockTracing });
const inputSchema = z.looseObject({ customer_id: z.string() });
server.registerTool('find_orders', { inputSchema }, () => resultOf(recordsFor(made)));
const [near, far] = InMemoryTransport.createLinkedPair();
const waiting = new Map();
near.onmessage = (reply) => waiting.get(reply.id)(reply);
await Promise.all([server.connect(far), near.start()]);

async function request(method, params) {
  const id = made++;
  const replied = new Promise((resolve) => waiting.set(id, resolve));
  await near.send({ jsonrpc: '2.0', id, method, params });
  const { result } = await replied;
  waiting.delete(id);
  if (!result || result.isError) throw new Error(`${method} failed`);
}

async function timedCall() {
  const startMs = performance.now();
  await request('tools/call', { name: 'find_orders', arguments: argumentsFor(made) });
  return performance.now() - startMs;
}

function cpuMicrosNow() {
  const { user, system } = process.cpuUsage();
  return user + system;
}

/** With `everyMs`, calls start on schedule whether or not the last has been answered. The last round bears the flush. */
async function makeCalls({ calls, everyMs = 0, rounds = 1 }) {
  const startMs = performance.now();
  const durations = [];
  const marks = [];
  for (let call = 0; call < calls * rounds; call++) {
    const dueInMs = startMs + call * everyMs - performance.now();
    await (dueInMs >= 1 ? sleep(dueInMs) : nextTurn());
    if (call % calls === 0) marks.push(cpuMicrosNow());
    durations.push(timedCall());
    if (!everyMs) await durations.at(-1);
  }
  const slowestMs = (await Promise.all(durations)).reduce((a, b) => Math.max(a, b));
  const seconds = (performance.now() - startMs) / 1000;
  await trace.getTracerProvider().getDelegate().forceFlush?.();
  const cpuMicros = marks.map((mark, round) => ((marks[round + 1] ?? cpuMicrosNow()) - mark) / calls);
  return { cpuMicros, slowestMs, seconds };
}

await request('initialize', {
  protocolVersion: '2025-11-25',
  capabilities: {},
  clientInfo: { name: 'bench', version: '1' },
});
process.on('message', async (order) => process.send(await makeCalls(order)));
process.send('ready');
