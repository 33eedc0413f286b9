import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder, json, reportOf } from './command.js';
import { call, calls, line } from './spans.js';

const PARENT = 'b7ad6b7169203331';

/** Two calls in one session with different arguments, unless the options say otherwise. */
function pair(before = {}, after = {}, both = {}) {
  return [
    call({ session: 's', args: 'a', ...both, ...before }),
    call({ session: 's', args: 'b', at: 1000, ...both, ...after }),
  ];
}

const byCaller = (id, server) => ({ with: { retry_scope: 'caller', 'caller.id': id, 'server.name': server } });

test.each([
  ['other arguments', pair(), 1],
  ['the same arguments', pair({}, { args: 'a' }), 0],
  ['30 s after the answer', pair({ ms: 5000 }, { at: 35_000 }), 1],
  ['just over 30 s after it', pair({ ms: 5000 }, { at: 35_000.01 }), 0],
  ['the instant of the answer', pair({ ms: 1000 }), 1],
  ['calls of no duration', pair({}, {}, { ms: 0 }), 1],
  ['an overlap of a microsecond', pair({ ms: 1000.001 }), 0],
  ['a call that was never answered', pair({ outcome: 'cancelled' }), 0],
  ['another tool', pair({ tool: 'fetch' }), 0],
  ['another session', pair({ session: 'other' }), 0],
  ['a later page', pair({}, { with: { continuation: 'page' } }), 0],
  ['the next round of input', pair({ outcome: 'input_required' }, { with: { continuation: 'input' } }), 0],
  ['one caller', pair(byCaller('k1'), byCaller('k1'), { session: null }), 1],
  ['two callers', pair(byCaller('k1'), byCaller('k2'), { session: null }), 0],
  ['one caller on two servers', pair(byCaller('k1', 'a'), byCaller('k1', 'b'), { session: null }), 0],
  ["the caller's trace", pair({}, {}, { session: null, trace: 't', with: { retry_scope: 'trace' } }), 1],
  ['a parent and no stated scope', pair({}, {}, { session: null, trace: 't', parent: PARENT }), 1],
  ['a scope of none', pair({}, {}, { session: null, trace: 't', parent: PARENT, with: { retry_scope: 'none' } }), 0],
  ['no key id and the key id none', pair({ with: { hash_key_id: 'none' } }), 1],
  ['a live verdict that the spans do not bear out', [call({ with: { repeat: 'reworded' } })], 0],
])('retries for %s', async (_, spans, retries) => {
  expect((await reportOf(spans)).totals.retries).toBe(retries);
});

test('a retry that landed on another replica is found', async () => {
  const [before, after] = pair({}, {}, { with: { hash_key_id: 'shared' } });
  const { tools } = await json(['report', folder({ 'a.jsonl': line([after]), 'b.jsonl': line([before]) })]);
  expect(tools).toMatchObject([{ calls: 2, retries: 1, first_calls: 1, first_call_success: 0 }]);
});

test('calls that cannot be judged are counted by reason', async () => {
  const report = await reportOf([
    ...pair({ with: { hash_key_id: 'k1' } }, { with: { hash_key_id: 'k2' } }),
    ...pair({}, {}, { session: null }),
    ...pair({}, {}, { tool: '(unknown)', outcome: 'unknown_tool' }),
    call({ outcome: 'refused', args: null }),
  ]);
  expect(report.totals.retries).toBe(0);
  expect(report.unjudged).toEqual({ calls: 6, different_hash_key: 1, no_scope: 2, unknown_tool: 2, no_args_hash: 1 });
});

test('a filter changes which calls are counted, not their verdicts', async () => {
  const spans = pair({ outcome: 'tool_error' });
  expect((await reportOf(spans, '--outcome', 'ok')).totals).toMatchObject({ calls: 1, retries: 1 });
  expect((await reportOf(pair(), '--until', '2026-03-01T09:00:01')).totals.first_call_success).toBe(0);
});

test('more interleaved sessions than the live classifier remembers', async () => {
  const sessions = 12_000;
  const spans = calls(2 * sessions, (n) => ({ at: n, session: `s${n % sessions}`, args: String(n) }));
  expect((await reportOf(spans)).totals.retries).toBe(sessions);
});

test('shuffled traffic agrees with the rule applied pair by pair', async () => {
  const attempt = fc.record({
    tool: fc.constantFrom('a', 'b'),
    args: fc.constantFrom('x', 'y'),
    outcome: fc.constantFrom('ok', 'ok', 'tool_error', 'cancelled'),
    session: fc.nat(59).map((n) => `s${n}`),
    second: fc.nat(200),
    seconds: fc.nat(8),
  });
  const traffic = fc
    .sample(attempt, { numRuns: 1500, seed: 1 })
    .map((drawn, n) => ({ ...drawn, at: drawn.second * 1000 + n / 2, ms: drawn.seconds * 1000 + 0.25 }));
  const end = ({ at, ms }) => at + ms;
  const follows = new Map();
  for (const one of traffic) {
    const lane = traffic.filter((other) => other !== one && other.session === one.session && other.tool === one.tool);
    if (lane.some((other) => other.at < end(one) && end(other) > one.at)) continue;
    const answered = lane.filter((other) => other.outcome !== 'cancelled' && end(other) <= one.at);
    const [last] = answered.sort((a, b) => end(b) - end(a));
    if (last && one.at - end(last) <= 30_000 && last.args !== one.args) follows.set(one, last);
  }
  const retried = new Set(follows.values());
  const firstCalls = traffic.filter((one) => !follows.has(one));
  const successes = firstCalls.filter((one) => one.outcome === 'ok' && !retried.has(one));

  const { totals } = await reportOf(traffic.map((one) => call(one)));
  expect(follows.size).toBeGreaterThan(100);
  expect(totals).toMatchObject({ retries: follows.size, first_call_success: successes.length / firstCalls.length });
});
