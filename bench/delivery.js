// What the whole preload costs, encoding and sending included, and whether it keeps up with a slow receiver.
// Arguments choose among the parts: busy, alone, cold and slow.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { listen } from '../test/support/receiver.js';
import { differences, median, printTable, ratios, spread, whole } from './figures.js';

const STOCK = "SDK 2.x's tracing, with the stock exporter";
const VARIANTS = {
  'No tracing': { isUntraced: true },
  [STOCK]: { args: ['stock'] },
  'The preload, dimensional': { execArgv: ['--import', 'mcp-spans/register/dimensional'] },
  'The preload, with bodies': { execArgv: ['--import', 'mcp-spans/register'] },
};
const CALL_SPAN = Buffer.from('"name":"tools/call find_orders"');

/** A server with a receiver of its own, which counts spans without parsing them. */
async function start(variant, receiverDelayMs = 0) {
  const counts = { calls: 0, spans: 0, requests: 0 };
  const receiver = await listen(async (request, response) => {
    const body = await buffer(request);
    if (receiverDelayMs) await sleep(receiverDelayMs);
    for (let at = -1; (at = body.indexOf(CALL_SPAN, at + 1)) !== -1;) counts.spans += 1;
    counts.requests += 1;
    response.end('{}');
  });
  const { args = [], execArgv = [], isUntraced } = VARIANTS[variant];
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };
  const child = fork(new URL('delivery-server.js', import.meta.url), args, { execArgv, env });
  await once(child, 'message');
  return {
    variant,
    counts,
    async run(order) {
      child.send(order);
      counts.calls += order.calls * (order.rounds ?? 1);
      return (await once(child, 'message'))[0];
    },
    async stop() {
      child.kill('SIGKILL');
      await receiver.close();
      if (!isUntraced && counts.spans !== counts.calls) {
        throw new Error(`${variant}: ${counts.spans} spans arrived of ${counts.calls}`);
      }
    },
  };
}

const startAll = () => Promise.all(Object.keys(VARIANTS).map((variant) => start(variant)));

/** Takes each server's CPU microseconds a call, round by round. */
async function printCost(title, servers, [untraced, ...traced]) {
  const added = traced.map((micros) => differences(micros, untraced));
  const rows = added.map((micros, at) => [
    servers[at + 1].variant,
    { 'µs added': spread(micros, 0), "Times the SDK's own": spread(ratios(micros, added[0])) },
  ]);
  const heading = `CPU of all threads, ${title}: a call with no tracing takes ${whole(median(untraced))} µs`;
  printTable(heading, Object.fromEntries(rows), 'Variant');
  for (const server of servers) await server.stop();
}

async function backToBack() {
  const servers = await startAll();
  for (const server of servers) await server.run({ calls: 4_000 });
  const micros = servers.map(() => []);
  for (let round = 0; round < 31; round++) {
    for (const [at, server] of servers.entries()) micros[at].push(...(await server.run({ calls: 1_024 })).cpuMicros);
  }
  await printCost('calls back to back', servers, micros);
}

/** A round lasts a whole number of the stock exporter's 5 s. The servers run together, but no two call at one moment. */
async function alone(title, warmUpCalls, order) {
  const servers = await startAll();
  for (const server of servers) await server.run({ calls: warmUpCalls });
  const inItsTurn = async (server, at) => {
    await sleep((at * order.everyMs) / servers.length);
    return (await server.run(order)).cpuMicros;
  };
  await printCost(title, servers, await Promise.all(servers.map(inItsTurn)));
}

async function withSlowReceiver() {
  const server = await start('The preload, with bodies', 900);
  const result = await server.run({ calls: 400 * 60, everyMs: 1000 / 400 });
  const { calls, spans, requests } = server.counts;
  const row = {
    'Calls a second': whole(calls / result.seconds),
    Calls: whole(calls),
    'Spans delivered': whole(spans),
    Requests: requests,
    'Slowest call, ms': whole(result.slowestMs),
  };
  printTable('A receiver that takes 900 ms, for a minute', { [server.variant]: row });
  await server.stop();
}

const PARTS = {
  busy: backToBack,
  alone: () => alone('a call every 150 ms, after 4,000', 4_000, { everyMs: 150, calls: 34, rounds: 21 }),
  cold: () => alone('a call every 2 s, after the first', 1, { everyMs: 2_000, calls: 5, rounds: 15 }),
  slow: withSlowReceiver,
};
const chosen = process.argv.slice(2);
for (const [name, part] of Object.entries(PARTS)) if (chosen.length === 0 || chosen.includes(name)) await part();
