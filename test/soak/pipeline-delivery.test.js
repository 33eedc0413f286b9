import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { app, droppedIn, receiverForTest, run, temporaryFolder } from '../pipeline/child.js';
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

test('four busy processes never take a folder over its cap', async () => {
  const folder = temporaryFolder();
  const sizeOf = (name) => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  const sizes = [];
  const measure = () => sizes.push(readdirSync(folder).reduce((sum, name) => sum + sizeOf(name), 0));
  const timer = setInterval(measure, 2);
  const env = { MCP_SPANS_DIR: folder, MCP_SPANS_MAX_MB: '4', SHUT_DOWN: '1' };
  const children = [1, 2, 3, 4].map(() => run([app('burst.mjs'), '3000', '20'], env));
  await Promise.all(children.map(({ exited }) => exited));
  clearInterval(timer);
  measure();
  expect(children.map(({ stderr }) => stderr)).toEqual(['', '', '', '']);
  expect(Math.max(...sizes)).toBeLessThanOrEqual(4e6);
  expect(sizes.at(-1)).toBeGreaterThan(3.2e6);
});

testWaysOut('sdk1.mjs');
testWaysOut('sdk2.cjs');
