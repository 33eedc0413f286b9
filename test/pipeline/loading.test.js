import { describe, expect, test } from 'vitest';
import { app, pingOnce, PRELOAD, receiverForTest } from './child.js';
import { expectCallWithChild, testPublishedServers, testSetUps } from './set-ups.js';

// test/soak has the other half of each matrix.
testSetUps([
  ['--import', 'sdk1.mjs'],
  ['--import', 'sdk2.cjs'],
  ['--require', 'sdk1.cjs'],
  ['--require', 'sdk2.mjs'],
]);

test.concurrent.each([
  [[app('same-file.mjs'), '1']],
  [[app('same-file.mjs'), '2']],
  [[app('first-import.mjs')]],
  [[app('imports-register.mjs')]],
  [['--import', 'tsx', ...PRELOAD, app('sdk2.cts')]],
  [[...PRELOAD, app('same-file.mjs'), '1']],
  [['--import', app('registers-loader.mjs'), ...PRELOAD, app('sdk2.mjs')]],
  [[...PRELOAD, '--import', app('registers-loader.mjs'), app('sdk2.mjs')]],
])('tracing starts with %j', async (args) => {
  const receiver = await receiverForTest();
  await pingOnce(receiver.env, args);
  expectCallWithChild(receiver);
});

test.concurrent('code that starts the full entry point under the dimensional preload brings no body back', async () => {
  const receiver = await receiverForTest();
  await pingOnce(receiver.env, ['--import', 'mcp-spans/register/dimensional', app('same-file.mjs'), '2']);
  expectCallWithChild(receiver);
  expect(receiver.bytes()).not.toContain('gen_ai.tool.call.');
});

describe.concurrent('beside a provider of the program', () => {
  const own = ['--import', app('node-sdk.cjs')];

  test.each([
    ['before', ['--require', app('node-sdk.cjs'), ...PRELOAD]],
    ['after', ['--require', 'mcp-spans/register', ...own]],
  ])('set %s ours, we export the call, it exports the rest, and one line says so', async (_, flags) => {
    const [ours, theirs] = [await receiverForTest(), await receiverForTest()];
    const child = await pingOnce({ ...ours.env, OWN_ENDPOINT: theirs.url }, [...flags, app('sdk1.mjs')]);
    expect(ours.spans).toMatchObject([{ name: 'tools/call ping' }]);
    expect(theirs.spans).toMatchObject([{ name: 'query', parentSpanId: ours.spans[0].spanId }]);
    expect(child.warnings()).toEqual([expect.stringContaining('its own tracer provider')]);
  });

  test('that registers its own McpInstrumentation, the call goes there alone', async () => {
    const [ours, theirs] = [await receiverForTest(), await receiverForTest()];
    const env = { ...ours.env, OWN_ENDPOINT: theirs.url, OWN_INSTRUMENTATION: '1' };
    await pingOnce(env, [...PRELOAD, ...own, app('sdk2.mjs')]);
    expect(ours.spans).toEqual([]);
    expectCallWithChild(theirs);
  });
});

testPublishedServers('mcp-spans/register');
