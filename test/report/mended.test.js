import { expect, test } from 'vitest';
import { reportOf, run } from './command.js';
import { calls, line } from './spans.js';

const HOUR_MS = 3_600_000;
const bug = (error_outline) => ({ outcome: 'crashed', with: { error_reason: 'bug', error_outline } });
const [BUG, OTHER_BUG] = [bug('x is not a function'), bug('y is undefined')];
const NOT_FOUND = { outcome: 'tool_error', with: { error_reason: 'not_found', error_outline: '… not found' } };
const every = (nth, options) => (n) => (n % nth === 0 ? options : {});

/** `count` calls to a release, from that hour on. */
const release = (version, hour, count, options = () => ({})) =>
  calls(count, (n) => ({
    at: hour * HOUR_MS + n * 1000,
    ...options(n),
    with: { 'server.name': 'shop', 'server.version': version, ...options(n).with },
  }));
const broken = () => release('1.0', 0, 40, every(2, BUG));
const findingOf = async (kind, spans, ...flags) =>
  (await reportOf(spans.flat(), ...flags)).findings.find((one) => one.kind === kind);

test('a failure that a release mended says so, asks for no fix, and ranks after live ones', async () => {
  const live = release('1.1', 2, 1, () => ({ ...OTHER_BUG, tool: 'refund' }));
  const { stdout } = await run(['report', '-'], line([...broken(), ...release('1.1', 1, 30), ...live]));
  expect(stdout).toMatch(/1\. refund hit a bug[^]*2\. Not seen since 1\.1: search hit a bug in 20 of 70 calls/);
  expect(stdout).toContain('> The 30 calls since then do not show it. Change nothing');
});

test.each([
  ['bug', every(2, BUG)],
  ['unflagged_error', every(2, { with: { unflagged_error: true } })],
  ['empty', (n) => ({ args: `q${n}`, with: { is_empty: n % 2 === 0 } })],
  ['slow', () => ({ ms: 3000 })],
  ['large_response', () => ({ bytes: 90_000 })],
  ['dead_end', every(2, NOT_FOUND)],
  ['loop', (n) => ({ ...NOT_FOUND, session: `loop ${n >> 2}` })],
  ['unknown_tool', every(2, { tool: '(unknown)', outcome: 'unknown_tool' })],
])('%s can be mended', async (kind, options) => {
  const spans = [release('1.0', 0, 40, options), release('1.1', 1, 30), release('1.2', 2, 1)];
  expect(await findingOf(kind, spans)).toMatchObject({ mended_in: '1.1' });
});

test('a filter on outcomes does not hide the calls that worked', async () => {
  expect(await findingOf('bug', [broken(), release('1.1', 1, 30)], '--outcome', 'failed')).toMatchObject({
    mended_in: '1.1',
  });
});

test.each([
  ['few calls', [broken(), release('1.1', 1, 9)]],
  ['a failure too rare to be missed', [release('1.0', 0, 300, every(100, BUG)), release('1.1', 1, 50)]],
  [
    'one session in trouble',
    [release('1.0', 0, 60, (n) => (n < 20 ? { ...BUG, session: 'stuck' } : {})), release('1.1', 1, 20)],
  ],
  ['calls to other tools', [broken(), release('1.1', 1, 50, () => ({ tool: 'refund' }))]],
  ['another server', [broken(), release('1.1', 1, 50, () => ({ with: { 'server.name': 'mail' } }))]],
  ['a rollback', [broken(), release('1.1', 1, 50), release('1.0', 2, 5)]],
  ['an old release that goes on failing', [broken(), release('1.1', 1, 50), release('1.0', 2, 1, () => BUG)]],
  ['a bug that is only rarer', [broken(), release('1.1', 1, 50, every(50, BUG))]],
])('no fix is claimed from %s', async (_, spans) => {
  const finding = await findingOf('bug', spans);
  expect(finding).not.toHaveProperty('mended_in');
  expect(finding.advice).toMatch(/^Fix/);
});

test('too few calls to tell are said to be so', async () => {
  expect((await findingOf('bug', [broken(), release('1.1', 1, 3)])).message).toMatch(
    /Too few calls since 1\.1 \(3\) to tell if it is gone\.$/,
  );
});

test('a rate that fell to under its threshold is not said to be gone', async () => {
  const spans = [release('1.0', 0, 100, every(1, NOT_FOUND)), release('1.1', 1, 100, every(50, NOT_FOUND))];
  expect((await findingOf('first_call_success', spans)).message).toMatch(/^Less frequent since 1\.1: search/);
});

test('a mended bug does not hide a new one', async () => {
  const finding = await findingOf('bug', [broken(), release('1.1', 1, 40, every(20, OTHER_BUG))]);
  expect(finding.message).toBe('Since 1.1: search hit a bug in 2 of 40 calls: "y is undefined".');
  expect(finding).not.toHaveProperty('mended_in');
});
