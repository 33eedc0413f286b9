// What the whole preload costs, encoding and sending included, and whether it keeps up with a slow receiver.
// node bench/delivery.js [--seconds 60] [--rounds 15]; 0 leaves that part out.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { listen } from '../test/support/receiver.js';
import { median, printTable } from './workload.js';

const options = { seconds: { type: 'string', default: '60' }, rounds: { type: 'string', default: '15' } };
const { values } = parseArgs({ options });
const [seconds, rounds] = [Number(values.seconds), Number(values.rounds)];

const STOCK = "SDK's own, stock exporter";
const VARIANTS = {
  none: {},
  [STOCK]: { args: ['stock'] },
  dimensional: { execArgv: ['--import', 'mcp-spans/register/dimensional'] },
  'with bodies': { execArgv: ['--import', 'mcp-spans/register'] },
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
  const { args = [], execArgv = [] } = VARIANTS[variant];
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json' };
  const child = fork(new URL('delivery-server.js', import.meta.url), args, { execArgv, env });
  await once(child, 'message');
  return {
    variant,
    counts,
    async run(order) {
      child.send(order);
      counts.calls += order.calls;
      return (await once(child, 'message'))[0];
    },
    async stop() {
      child.kill('SIGKILL');
      await receiver.close();
      if (variant !== 'none' && counts.spans !== counts.calls) {
        throw new Error(`${variant}: ${counts.spans} spans arrived of ${counts.calls}`);
      }
    },
  };
}

function printCost(title, servers, samples) {
  const added = (at) => median(samples.map((round) => round[at].cpuMicros - round[0].cpuMicros));
  const rows = servers.map(({ variant }, at) => [
    variant,
    {
      'CPU µs a call': Math.round(median(samples.map((round) => round[at].cpuMicros))),
      'added µs': Math.round(added(at)),
      "times the SDK's own": Number((added(at) / added(1)).toFixed(2)),
    },
  ]);
  printTable(title, Object.fromEntries(rows));
}

async function measureCost() {
  const servers = await Promise.all(Object.keys(VARIANTS).map((variant) => start(variant)));
  const inTurn = async (order) => {
    const results = [];
    for (const server of servers) results.push(await server.run(order));
    return results;
  };
  await inTurn({ calls: 4_000 });
  const samples = [];
  while (samples.length < rounds) samples.push(await inTurn({ calls: 1_024 }));
  printCost('CPU of all threads, calls back to back', servers, samples);

  const alone = await Promise.all(servers.map((server) => server.run({ calls: 60, everyMs: 150 })));
  printCost('CPU of all threads, a call every 150 ms, so that ours travels alone', servers, [alone]);
  for (const server of servers) await server.stop();
}

async function measureSlowReceiver() {
  const server = await start('with bodies', 900);
  const result = await server.run({ calls: 400 * seconds, everyMs: 1000 / 400 });
  const { calls, spans, requests } = server.counts;
  const row = {
    'calls a second': Math.round(calls / result.seconds),
    calls,
    'spans delivered': spans,
    requests,
    'slowest call, ms': Math.round(result.slowestMs),
  };
  printTable(`A receiver that takes 900 ms, for ${seconds} s`, { 'with bodies': row });
  await server.stop();
}

if (rounds > 0) await measureCost();
if (seconds > 0) await measureSlowReceiver();
