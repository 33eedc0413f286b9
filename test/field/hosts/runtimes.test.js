import { resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { until } from '../../support/receiver.js';
import { app, pingOnce, receiverForTest, run, temporaryFolder } from '../../pipeline/child.js';
import { expectCallWithChild } from '../../pipeline/set-ups.js';

const bin = (name) => resolve('test/field/hosts/node_modules/.bin', name);
const quiet = () => ({ PATH: process.env.PATH, HOME: temporaryFolder(), DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1' });

describe.each([
  ['deno', ['run', '--allow-all', '--no-lock', '--cached-only', '--node-modules-dir=manual']],
  ['bun', ['--no-install']],
])('under %s', (runtime, flags) => {
  const preloaded = (server) => [...flags, '--preload', './dist/register.js', app(server)];

  test.each(['sdk1.mjs', 'sdk1.cjs', 'sdk2.mjs', 'sdk2.cjs'])('the preload traces %s', async (server) => {
    const receiver = await receiverForTest();
    const child = await pingOnce({ ...quiet(), ...receiver.env }, preloaded(server), bin(runtime));
    expect(child.stderr).toBe('');
    expectCallWithChild(receiver);
  });

  test('startTracing traces', async () => {
    const receiver = await receiverForTest();
    const child = await pingOnce({ ...quiet(), ...receiver.env }, [...flags, app('same-file.mjs'), '1'], bin(runtime));
    expect(child.stderr).toBe('');
    expectCallWithChild(receiver);
  });

  test('SIGTERM ends the process, and its open call is delivered', async () => {
    const receiver = await receiverForTest();
    const child = await run(preloaded('sdk2.mjs'), { ...quiet(), ...receiver.env }, bin(runtime)).initialize();
    child.send('tools/call', { name: 'hang' });
    await until(() => child.stderr.includes('hanging'));
    child.process.kill('SIGTERM');
    await child.exited;
    expect(receiver.calls()).toMatchObject([{ attributes: { 'mcp_spans.outcome': 'connection_closed' } }]);
  });
});
