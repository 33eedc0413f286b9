import { expect, test } from 'vitest';
import { app, pingOnce, receiverForTest } from './child.js';
import { expectCallWithChild, testSetUps } from './set-ups.js';

// test/soak has the other ways to load it, and the published servers.
testSetUps([
  ['--import', 'sdk1.mjs'],
  ['--import', 'sdk2.cjs'],
  ['--require', 'sdk1.cjs'],
  ['--require', 'sdk2.mjs'],
]);

test.concurrent('code that starts the full entry point under the dimensional preload brings no body back', async () => {
  const receiver = await receiverForTest();
  await pingOnce(receiver.env, ['--import', 'mcp-spans/register/dimensional', app('same-file.mjs'), '2']);
  expectCallWithChild(receiver);
  expect(receiver.bytes()).not.toContain('gen_ai.tool.call.');
});
