import { describe, expect, test } from 'vitest';
import { app, pingOnce, PRELOAD, receiverForTest } from '../pipeline/child.js';
import { expectCallWithChild, testPublishedServers, testSetUps } from '../pipeline/set-ups.js';

// test/pipeline has the other half of this matrix.
testSetUps([
  ['--import', 'sdk1.cjs'],
  ['--import', 'sdk2.mjs'],
  ['--require', 'sdk1.mjs'],
  ['--require', 'sdk2.cjs'],
]);
testPublishedServers('mcp-spans/register');
testPublishedServers('mcp-spans/register/dimensional');

const OTEL_LOADER = ['--no-warnings', '--experimental-loader', '@opentelemetry/instrumentation/hook.mjs'];

test.concurrent.each([
  [[app('same-file.mjs'), '1']],
  [[app('same-file.mjs'), '2']],
  [[app('first-import.mjs')]],
  [[app('imports-register.mjs')]],
  [['--import', 'tsx', ...PRELOAD, app('sdk2.cts')]],
  [[...PRELOAD, app('same-file.mjs'), '1']],
  [['--import', app('registers-loader.mjs'), ...PRELOAD, app('sdk2.mjs')]],
  [[...PRELOAD, '--import', app('registers-loader.mjs'), app('sdk2.mjs')]],
  // Beside another loader.
  [['--import', 'tsx', ...PRELOAD, app('sdk1.mjs')]],
  [[...PRELOAD, '--import', 'tsx', app('sdk2.mjs')]],
  [['node_modules/.bin/tsx', ...PRELOAD, app('sdk2.mjs')]],
  [[...OTEL_LOADER, ...PRELOAD, app('sdk2.mjs')]],
  [[...OTEL_LOADER, '--require', 'mcp-spans/register', app('sdk1.mjs')]],
])('tracing starts with %j', async (args) => {
  const receiver = await receiverForTest();
  await pingOnce(receiver.env, args);
  expectCallWithChild(receiver);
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
