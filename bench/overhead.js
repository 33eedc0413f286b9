// Time added per call: one process a variant, interleaved rounds, medians.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { timeCalls } from './time-calls.js';
import { connectClient, VARIANTS } from './variants.js';
import { median, printTable, recordsOfSize, resultOf } from './workload.js';

const WARM_UP_ROUNDS = 5;
const ROUNDS = 31;
const CASES = {
  memory: { over: 'memory', calls: 2000 },
  stdio: { over: 'stdio', calls: 500 },
  http: { over: 'http', calls: 150 },
  '100KB': { over: 'memory', calls: 100, resultBytes: 1e5 },
  '1MB': { over: 'memory', calls: 20, resultBytes: 1e6 },
  '10MB': { over: 'memory', calls: 3, resultBytes: 1e7 },
};

async function startVariant(variant, { over, resultBytes = 0 }) {
  const child = fork(new URL('variant-process.js', import.meta.url), [variant, over, resultBytes], {
    stdio: ['pipe', 'pipe', 'inherit', 'ipc'],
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
    rounds: [],
    time: async (calls) => (client ? timeCalls(client, calls) : (await ask({ calls })).micros),
    async stop() {
      const { spans } = await ask({});
      if (client) await client.close();
      child.kill();
      return spans;
    },
  };
}

function timeStringify(result, times) {
  const start = performance.now();
  // A character is read because V8 leaves the string in pieces until something reads it.
  for (let time = 0; time < times; time++) JSON.stringify(result).charCodeAt(0);
  return ((performance.now() - start) * 1000) / times;
}

async function measure(name, setting) {
  const runners = await Promise.all(VARIANTS.map((variant) => startVariant(variant, setting)));
  const large = setting.resultBytes && resultOf(recordsOfSize(setting.resultBytes));
  const stringifyRounds = [];
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const runner of round % 2 ? runners : runners.toReversed()) {
      const micros = await runner.time(setting.calls);
      if (round >= 0) runner.rounds.push(micros);
    }
    if (large) stringifyRounds.push(timeStringify(large, setting.calls));
  }

  const added = ({ rounds }) => median(rounds.map((micros, round) => micros - runners[0].rounds[round]));
  const [unitName, unit] = large ? ['one stringify', median(stringifyRounds)] : ["SDK's own", added(runners[2])];
  const rows = {};
  for (const runner of runners) {
    const spans = await runner.stop();
    const expected = runner.variant === 'none' ? 0 : (ROUNDS + WARM_UP_ROUNDS) * setting.calls;
    if (spans !== expected) throw new Error(`${runner.variant} exported ${spans} spans, not ${expected}`);
    rows[runner.variant] = {
      'µs a call': Math.round(median(runner.rounds)),
      'µs added': Math.round(added(runner)),
      [`× ${unitName}`]: Number((added(runner) / unit).toFixed(2)),
      spans,
    };
  }
  printTable(`${name}: ${unitName} is ${Math.round(unit)} µs`, rows);
}

const chosen = process.argv.slice(2);
for (const [name, setting] of Object.entries(CASES)) {
  if (chosen.length === 0 || chosen.includes(name)) await measure(name, setting);
}
