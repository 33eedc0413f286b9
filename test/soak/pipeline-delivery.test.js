import { expect, test } from 'vitest';
import { app, droppedIn, receiverForTest, run } from '../pipeline/child.js';
import { testWaysOut } from '../pipeline/ways-out.js';

test.each([
  ['a quick receiver', { delayMs: 0 }, {}],
  ['a slow receiver and shutdown()', { delayMs: 400 }, { SHUT_DOWN: '1' }],
])('20,000 calls from 200 callers all arrive, with %s', async (_, options, env) => {
  const receiver = await receiverForTest(options);
  const child = run([app('burst.mjs'), '20000', '200'], { ...receiver.env, ...env });
  expect(await child.exited).toEqual([0, null]);
  expect(child.stderr).toBe('');
  expect(new Set(receiver.calls().map(({ spanId }) => spanId)).size).toBe(20_000);
  expect(receiver.spans).toHaveLength(40_000);
});

test.each(['hang', 503])('with a receiver that answers %s, calls go on and every loss is counted', async (answer) => {
  const receiver = await receiverForTest({ answer });
  const child = run([app('burst.mjs'), '15000', '50', '300'], receiver.env);
  expect(await child.exited).toEqual([0, null]);
  expect(droppedIn(child.warnings())).toBe(30_000);
  // The first line comes when the bound on memory is reached, well before the end.
  expect(child.warnings().filter((line) => /dropped/.test(line))).toHaveLength(2);
});

testWaysOut('sdk1.mjs');
testWaysOut('sdk2.cjs');
