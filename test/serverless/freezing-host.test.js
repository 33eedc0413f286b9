import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startReceiver, until } from '../support/receiver.js';
import { outcomesOf, testPromises } from './promises.js';
import { LEGACY, send, toolCall } from './requests.js';

let [host, door] = [];
let [output, log, requests] = ['', '', 0];

beforeAll(async () => {
  host = spawn(process.execPath, ['test/serverless/freezing-host.js'], {
    env: {},
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  host.stdout.on('data', (chunk) => (output += chunk));
  host.stderr.on('data', (chunk) => (log += chunk));
  const port = Number.parseInt(await until(() => output));
  // It wakes the host for each request.
  door = createServer((outer) => {
    const inner = connect(port, '127.0.0.1');
    outer.on('data', (chunk) => String(chunk).startsWith('POST ') && host.stdio[3].write('.') && (requests += 1));
    for (const [from, to] of [
      [outer, inner],
      [inner, outer],
    ])
      from.on('error', () => to.destroy()).pipe(to);
  });
  await once(door.listen(0, '127.0.0.1'), 'listening');
});
afterAll(() => {
  host.kill('SIGKILL');
  door.close();
});

async function start() {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  log = '';
  return {
    url: `http://127.0.0.1:${door.address().port}/${new URL(receiver.url).port}/`,
    receiver,
    lines: () => log.split('\n').filter(Boolean),
    settled: () => until(() => output.endsWith(`\n${requests}\n`)),
  };
}

testPromises(start);

test("a refusal by a handler in Node's style arrives, though it shows only after the response", async () => {
  const { url, receiver, settled } = await start();
  expect((await send(`${url}closed`, toolCall(LEGACY, 'crash'))).status).toBe(403);
  await settled();
  expect(outcomesOf(receiver.calls())).toEqual(['refused']);
});
