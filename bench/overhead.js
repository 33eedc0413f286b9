// Time added to a warm call, with spans counted in place of being encoded and sent. Arguments choose among the cases.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { startReceiver } from '../test/support/receiver.js';
import { differences, median, printTable, ratios, spread, whole } from './figures.js';
import { timeCalls } from './time-calls.js';
import { connectClient, SDKS_OWN, VARIANTS } from './variants.js';
import { recordsOfSize, resultOf } from './workload.js';

const WARM_UP_ROUNDS = 10;
const CASES = {
  memory: { over: 'memory', calls: 1024, rounds: 61 },
  stdio: { over: 'stdio', calls: 256, rounds: 21 },
  http: { over: 'http', calls: 64, rounds: 21 },
  '100KB': { over: 'memory', calls: 100, rounds: 21, resultBytes: 1e5 },
  '1MB': { over: 'memory', calls: 40, rounds: 41, resultBytes: 1e6 },
  '10MB': { over: 'memory', calls: 3, rounds: 21, resultBytes: 1e7 },
};

// Our pipeline records metrics only if they have somewhere to go.
const receiver = await startReceiver();

async function startVariant(variant, { over, resultBytes = 0 }) {
  const child = fork(new URL('variant-process.js', import.meta.url), [variant, over, resultBytes], {
    stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
    env: { OTEL_EXPORTER_OTLP_METRICS_ENDPOINT: receiver.url },
  });
  const ask = async (question) => (child.send(question), (await once(child, 'message'))[0]);
  const [{ port }] = await once(child, 'message');
  const transport = () =>
    port
      ? new StreamableHTTPClientTransport(new URL(`http://127.0.0.1:${port}`))
      : new StdioServerTransport(child.stdout, child.stdin);
  const client = over !== 'memory' && (await connectClient(transport()));
  return {
    variant,
    micros: [],
    time: async (calls) => (client ? timeCalls(client, calls) : (await ask({ calls })).micros),
    async stop(calls) {
      const { spans } = await ask({});
      if (client) await client.close();
      child.kill('SIGKILL');
      if (spans !== (VARIANTS[variant].isUntraced ? 0 : calls))
        throw new Error(`${variant}: ${spans} spans of ${calls}`);
    },
  };
}

function timeStringify(result, times) {
  const start = performance.now();
  // A character is read because V8 leaves the string in pieces until something reads it.
  for (let time = 0; time < times; time++) JSON.stringify(result).charCodeAt(0);
  return ((performance.now() - start) * 1000) / times;
}

/** Gives the microseconds that each variant adds in each round, and those of the unit that they are measured in. */
async function measure(setting) {
  const { calls, rounds, resultBytes } = setting;
  const runners = await Promise.all(Object.keys(VARIANTS).map((variant) => startVariant(variant, setting)));
  const large = resultBytes && resultOf(recordsOfSize(resultBytes));
  const stringify = [];
  for (let round = -WARM_UP_ROUNDS; round < rounds; round++) {
    for (const runner of round % 2 ? runners : runners.toReversed()) {
      const micros = await runner.time(calls);
      if (round >= 0) runner.micros.push(micros);
    }
    if (large && round >= 0) stringify.push(timeStringify(large, calls));
  }
  for (const runner of runners) await runner.stop((rounds + WARM_UP_ROUNDS) * calls);
  const [untraced, ...traced] = runners;
  const added = Object.fromEntries(
    traced.map(({ variant, micros }) => [variant, differences(micros, untraced.micros)]),
  );
  return { untraced: untraced.micros, added, unit: large ? stringify : added[SDKS_OWN] };
}

const chosen = process.argv.slice(2);
for (const [name, setting] of Object.entries(CASES)) {
  if (chosen.length > 0 && !chosen.includes(name)) continue;
  const { untraced, added, unit } = await measure(setting);
  const unitName = setting.resultBytes ? `one JSON.stringify (${whole(median(unit))} µs)` : "the SDK's own";
  // Between processes, what the SDK's own tracing adds is lost in the noise, and no ratio to it means anything.
  const rowOf = (micros) =>
    setting.over === 'memory'
      ? { 'µs added': whole(median(micros)), [`Times ${unitName}`]: spread(ratios(micros, unit)) }
      : { 'µs added': spread(micros, 0) };
  const rows = Object.entries(added).map(([variant, micros]) => [variant, rowOf(micros)]);
  printTable(
    `${name}: a call with no tracing takes ${whole(median(untraced))} µs`,
    Object.fromEntries(rows),
    'Variant',
  );
}
await receiver.close();
