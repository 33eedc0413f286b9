// What the preload costs at start-up, how soon a span leaves, how long exit takes and what SIGKILL loses.
// Set NODE_24 to a second Node binary to time its start-up too.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { startReceiver } from '../test/support/receiver.js';
import { median, printTable, spread } from './figures.js';
import { connectClient } from './variants.js';

const PRELOAD = ['--import', 'mcp-spans/register'];
const now = () => performance.now();
const summary = (values) => ({ 'median ms': Math.round(median(values)), 'most ms': Math.round(Math.max(...values)) });

async function startEverything(flags, receiver, node = process.execPath) {
  const child = spawn(node, [...flags, 'node_modules/.bin/mcp-server-everything', 'stdio'], {
    env: { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url },
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  child.stdin.on('error', () => {});
  const client = await connectClient(new StdioServerTransport(child.stdout, child.stdin));
  const exited = once(child, 'exit');
  return {
    call: () => client.callTool({ name: 'get-sum', arguments: { a: 1, b: 2 } }),
    async stop(signal) {
      const asked = now();
      if (signal) child.kill(signal);
      else child.stdin.end();
      await exited;
      return now() - asked;
    },
  };
}

async function repeated(times, receiverOptions, measure) {
  const values = [];
  for (let time = 0; time < times; time++) {
    const receiver = await startReceiver(receiverOptions);
    values.push(await measure(receiver));
    await receiver.close();
  }
  return values;
}

async function msToFirstReply(flags, receiver, node) {
  const start = now();
  const server = await startEverything(flags, receiver, node);
  await server.call();
  const ms = now() - start;
  await server.stop('SIGKILL');
  return ms;
}

const startUps = {};
for (const node of [process.execPath, process.env.NODE_24].filter(Boolean)) {
  const pairs = await repeated(41, {}, async (receiver) => ({
    bare: await msToFirstReply([], receiver, node),
    preloaded: await msToFirstReply(PRELOAD, receiver, node),
  }));
  startUps[`Node ${execFileSync(node, ['--version']).toString().trim()}`] = {
    'bare ms': Math.round(median(pairs.map(({ bare }) => bare))),
    'preloaded ms': Math.round(median(pairs.map(({ preloaded }) => preloaded))),
    ratio: spread(pairs.map(({ bare, preloaded }) => preloaded / bare)),
  };
}
printTable('From spawning server-everything to its first tool reply', startUps);

const rows = {};
const delays = await repeated(3, {}, async (receiver) => {
  const server = await startEverything(PRELOAD, receiver);
  const times = [];
  for (let call = 1; call <= 20; call++) {
    await server.call();
    const answered = now();
    while (receiver.calls().length < call) await sleep(1);
    times.push(now() - answered);
  }
  await server.stop('SIGKILL');
  return times;
});
rows['reply to span received, first call'] = summary(delays.map(([first]) => first));
rows['reply to span received, later calls'] = summary(delays.flatMap((times) => times.slice(1)));

for (const signal of [undefined, 'SIGTERM', 'SIGINT']) {
  const exits = await repeated(3, { answer: 'hang' }, async (receiver) => {
    const server = await startEverything(PRELOAD, receiver);
    await sleep(500);
    await server.call();
    return server.stop(signal);
  });
  rows[`exit on ${signal ?? 'stdin end'}, receiver hanging`] = summary(exits);
}

const losses = await repeated(6, {}, async (receiver) => {
  const server = await startEverything(PRELOAD, receiver);
  const answeredAt = [];
  for (const end = now() + 700 + 100 * Math.random(); now() < end; await sleep(1)) {
    await server.call();
    answeredAt.push(now());
  }
  const killedAt = now();
  await server.stop('SIGKILL');
  await sleep(100);
  return killedAt - (answeredAt[receiver.calls().length] ?? killedAt);
});
rows['age of the oldest span lost to SIGKILL'] = summary(losses);
printTable('server-everything over stdio', rows);
