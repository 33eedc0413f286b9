import { test } from 'vitest';
import { app, pingOnce, PRELOAD, receiverForTest } from '../pipeline/child.js';
import { expectCallWithChild, testPublishedServers, testSetUps } from '../pipeline/set-ups.js';

// test/pipeline has the other half of each matrix.
testSetUps([
  ['--import', 'sdk1.cjs'],
  ['--import', 'sdk2.mjs'],
  ['--require', 'sdk1.mjs'],
  ['--require', 'sdk2.cjs'],
]);
testPublishedServers('mcp-spans/register/dimensional');

const OTEL_LOADER = ['--no-warnings', '--experimental-loader', '@opentelemetry/instrumentation/hook.mjs'];

test.concurrent.each([
  [['--import', 'tsx', ...PRELOAD, app('sdk1.mjs')]],
  [[...PRELOAD, '--import', 'tsx', app('sdk2.mjs')]],
  [['node_modules/.bin/tsx', ...PRELOAD, app('sdk2.mjs')]],
  [[...OTEL_LOADER, ...PRELOAD, app('sdk2.mjs')]],
  [[...OTEL_LOADER, '--require', 'mcp-spans/register', app('sdk1.mjs')]],
])('beside another loader, tracing starts with %j', async (args) => {
  const receiver = await receiverForTest();
  await pingOnce(receiver.env, args);
  expectCallWithChild(receiver);
});
