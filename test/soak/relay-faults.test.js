import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import {
  app,
  BIN,
  callOf,
  lineOf,
  outcomeOf,
  replyOf,
  startProxy,
  startWrap,
  summaryOf,
  WITH_FRAIL_READER,
} from '../relay/commands.js';
import { JSON_TYPE, send } from '../relay/http.js';
import { listen, startReceiver, until } from '../support/receiver.js';

const shell = (script) => ['sh', '-c', script];
const ANSWERING = shell(`while read -r line; do echo '${JSON.stringify(replyOf(1))}'; done`);
const peakMegabytes = ({ pid }) => /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024;
const onLinux = test.runIf(process.platform === 'linux');

/** As the SDKs' clients do it: the end of the input, then SIGTERM, then SIGKILL, two seconds apart. */
async function closeAsClient({ child, ended }) {
  child.stdin.end();
  for (const signal of ['SIGTERM', 'SIGKILL']) {
    if ((await Promise.race([ended, sleep(2000, 'late')])) === 'late') child.kill(signal);
  }
  return ended;
}

async function startServer() {
  const server = await listen((request, response) =>
    request.resume().on('end', () => response.writeHead(200, JSON_TYPE).end(JSON.stringify(replyOf(1)))),
  );
  onTestFinished(server.close);
  return server.url;
}

test('a reader that is stuck says so, and is replaced by one that reads what waited', async () => {
  const wrap = await startWrap(ANSWERING, [], WITH_FRAIL_READER);
  wrap.child.stdin.write(lineOf(callOf(1, 'before')));
  await wrap.calls(1);
  wrap.child.stdin.write(lineOf(callOf(1, 'ENDLESS')));
  await until(() => wrap.stderr());
  expect(wrap.stderr()).toBe('mcp-spans: tracing is stuck: it has read nothing for 5 s, while calls still pass\n');
  wrap.child.stdin.write(lineOf(callOf(1, 'after')));
  await wrap.calls(2);
  wrap.child.stdin.end();
  expect(await wrap.ended).toBe(0);
  expect(wrap.stderr()).toContain('tracing failed (stuck) and starts again');
  expect((await wrap.calls()).map(summaryOf)).toEqual(['before ok', 'after ok']);
});

test('a reader whose heap fills up delivers its spans and is replaced', async () => {
  const proxy = await startProxy(await startServer(), [], WITH_FRAIL_READER);
  for (let calls = 1; !proxy.stderr().includes('(out of memory) and starts again'); calls++) {
    await send(proxy.url, '/mcp', callOf(1, 'GREEDY')).whole();
    await proxy.calls(calls);
  }
  await send(proxy.url, '/mcp', callOf(1, 'after')).whole();
  await proxy.stop();
  expect(new Set((await proxy.calls()).map(summaryOf))).toEqual(new Set(['GREEDY ok', 'after ok']));
});

onLinux('what waits for a reader that never starts is bounded, however much passes', async () => {
  const options = {
    env: { THREAD_CODE: 'setInterval(() => {}, 1000)' },
    nodeFlags: ['--require', app('broken-threads.cjs')],
  };
  const wrap = await startWrap(['cat'], [], { ...options, isRead: false });
  let bytes = 0;
  wrap.child.stdout.on('data', (chunk) => (bytes += chunk.length));
  const lines = [1e6, 50_000].map((length) => Buffer.from(lineOf(callOf(1, 'upload', { file: 'x'.repeat(length) }))));
  const sent = [...Array(500).fill(lines[0]), ...Array(10_000).fill(lines[1])];
  for (const line of sent) if (!wrap.child.stdin.write(line)) await once(wrap.child.stdin, 'drain');
  await until(() => bytes === sent.reduce((sum, { length }) => sum + length, 0));
  expect(peakMegabytes(wrap.child)).toBeLessThan(450);
  expect(await closeAsClient(wrap)).toBe(0);
  expect(wrap.stderr()).toMatch(
    /no body and no hash\n[^]*cannot keep up\n[^]*did not finish in time \(messages unread: \d+\)\n$/,
  );
});

onLinux(
  'with --propagate, 18 large calls at once all get their spans, and take little of the traffic thread',
  async () => {
    const proxy = await startProxy(await startServer(), ['--propagate', '--drain', '120']);
    const { pid } = proxy.child;
    const cpuMs = () =>
      readFileSync(`/proc/${pid}/task/${pid}/stat`, 'utf8')
        .split(' ')
        .slice(13, 15)
        .reduce((sum, ticks) => sum + ticks * 10, 0);
    const rows = Array.from({ length: 150_000 }, (_, row) => ({ row, code: `c${row}`, done: false }));
    const call = Buffer.from(JSON.stringify(callOf(1, 'import', { rows })));
    const beforeMs = cpuMs();
    await Promise.all(Array.from({ length: 18 }, () => send(proxy.url, '/mcp', call).whole()));
    expect((cpuMs() - beforeMs) / 18).toBeLessThan(100);
    await proxy.stop();
    expect((await proxy.calls()).map(outcomeOf), proxy.stderr()).toEqual(Array(18).fill('ok'));
  },
);

test("wrap leaves before the client's SIGKILL while a slow backend has gone silent, and says what is lost", async () => {
  const wrap = await startWrap(ANSWERING, [], { delayMs: 1500 });
  wrap.child.stdin.write(lineOf(callOf(1, 'kept')));
  await wrap.calls(1);
  wrap.receiver.answer = 'hang';
  wrap.child.stdin.write(lineOf(callOf(1, 'lost')));
  expect(await closeAsClient(wrap)).toBe(0);
  expect(wrap.stderr()).toMatch(/^mcp-spans: dropped 1 span .*\n$/);
});

test('a call to a server that outlasts SIGTERM has its span before the SIGKILL', async () => {
  const wrap = await startWrap(shell(`trap '' TERM; read line; echo '${JSON.stringify(replyOf(1))}'; exec sleep 60`));
  wrap.child.stdin.write(lineOf(callOf(1, 'first')) + lineOf(callOf(2, 'first')));
  await wrap.calls(1);
  expect(await closeAsClient(wrap)).toBe('SIGKILL');
  expect((await wrap.calls()).map(outcomeOf)).toEqual(['ok', 'connection_closed']);
});

onLinux('wrap behind a launcher and real pipes stops its server once the client has died', async () => {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const wrap = [
    process.execPath,
    BIN,
    'wrap',
    '--endpoint',
    receiver.url,
    '--',
    ...shell('read line; echo up >&2; exec sleep 600'),
  ];
  // The outer shell is the client: it reads the output, and has ended the input.
  const script = `output=$(exec sh -c 'echo "$0" | "$@"; exit' '${JSON.stringify(callOf(1, 'slow'))}' "$@")`;
  const client = spawn('sh', ['-c', script, 'sh', ...wrap], { env: { PATH: process.env.PATH } });
  let stderr = '';
  client.stderr.on('data', (chunk) => (stderr += chunk));
  await until(() => stderr);
  await sleep(7000);
  expect(stderr).toBe('up\n');
  client.kill('SIGKILL');
  await once(client, 'close');
  expect(stderr).toContain('since its client left');
  expect(receiver.calls().map(outcomeOf)).toEqual(['connection_closed']);
});
