import fc from 'fast-check';
import { expect, test } from 'vitest';
import { folder, json, reportOf, run } from './command.js';
import { call, line, span } from './spans.js';

const EMPTY = { outcome: 'ok', with: { is_empty: true } };
const PARENT = 'b7ad6b7169203331';

/** Two calls in one session with different arguments, the first of which fails, unless the options say otherwise. */
function pair(before = {}, after = {}, both = {}) {
  return [
    call({ session: 's', args: 'a', outcome: 'tool_error', ...both, ...before }),
    call({ session: 's', args: 'b', at: 1000, ...both, ...after }),
  ];
}

const byCaller = (id, server) => ({ with: { retry_scope: 'caller', 'caller.id': id, 'server.name': server } });

test.each([
  ['other arguments', pair(), 1],
  ['the same arguments', pair({}, { args: 'a' }), 1],
  ['a call that went well', pair({ outcome: 'ok' }), 0],
  ['an error without isError', pair({ outcome: 'ok', with: { unflagged_error: true } }), 1],
  ['an empty answer', pair(EMPTY), 1],
  ['polling after an empty answer', pair(EMPTY, { args: 'a' }), 0],
  ['an error under another hash key', pair({ with: { hash_key_id: 'k1' } }), 1],
  ['a refusal that names no server', pair({ outcome: 'refused' }, { with: { 'server.name': 'shop' } }), 1],
  ['30 s after the answer', pair({ ms: 5000 }, { at: 35_000 }), 1],
  ['just over 30 s after it', pair({ ms: 5000 }, { at: 35_000.01 }), 0],
  ['the instant of the answer', pair({ ms: 1000 }), 1],
  ['calls of no duration', pair({}, {}, { ms: 0 }), 1],
  ['an overlap of a microsecond', pair({ ms: 1000.001 }), 0],
  ['a cancelled call', pair({ outcome: 'cancelled' }), 1],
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
  ['no key id and the key id none', pair({ outcome: 'ok', with: { is_empty: true, hash_key_id: 'none' } }), 1],
  ['a live verdict that the spans do not bear out', [call({ with: { repeat: 'reworded', retry: 'after_error' } })], 0],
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
    ...pair({ outcome: 'ok', with: { hash_key_id: 'k1' } }, { with: { hash_key_id: 'k2' } }),
    ...pair({}, {}, { session: null }),
    ...pair({}, {}, { tool: '(unknown)', outcome: 'unknown_tool' }),
    call({ outcome: 'refused', args: null }),
  ]);
  expect(report.totals.retries).toBe(0);
  expect(report.unjudged).toEqual({ calls: 6, different_hash_key: 1, no_scope: 2, unknown_tool: 2, no_args_hash: 1 });
});

test('a filter changes which calls are counted, not their verdicts', async () => {
  const spans = pair();
  expect((await reportOf(spans, '--outcome', 'ok')).totals).toMatchObject({ calls: 1, retries: 1 });
  expect((await reportOf(spans, '--since', '2026-03-01T09:00:01')).totals).toMatchObject({ calls: 1, retries: 1 });
});

test('shuffled traffic agrees with the rule applied pair by pair', async () => {
  const attempt = fc.record({
    tool: fc.constantFrom('a', 'b'),
    args: fc.constantFrom('x', 'y'),
    outcome: fc.constantFrom('ok', 'ok', 'tool_error', 'cancelled'),
    isEmpty: fc.boolean(),
    session: fc.nat(59).map((n) => `s${n}`),
    second: fc.nat(200),
    seconds: fc.nat(8),
  });
  const traffic = fc
    .sample(attempt, { numRuns: 1500, seed: 1 })
    .map((drawn, n) => ({ ...drawn, at: drawn.second * 1000 + n / 2, ms: drawn.seconds * 1000 + 0.25 }));
  const end = ({ at, ms }) => at + ms;
  const isEmpty = (one) => one.outcome === 'ok' && one.isEmpty;
  const [reworded, retries] = [new Set(), new Set()];
  for (const one of traffic) {
    const lane = traffic.filter((other) => other !== one && other.session === one.session && other.tool === one.tool);
    if (lane.some((other) => other.at < end(one) && end(other) > one.at)) continue;
    const recent = lane.filter((other) => end(other) <= one.at && one.at - end(other) <= 30_000);
    const [last] = recent.sort((a, b) => end(b) - end(a));
    const lastAnswered = recent.find(({ outcome }) => outcome !== 'cancelled');
    if (lastAnswered && lastAnswered.args !== one.args) reworded.add(one);
    if (last && (last.outcome !== 'ok' || (isEmpty(last) && last.args !== one.args))) retries.add(one);
  }
  const firstCalls = traffic.filter((one) => !retries.has(one));
  const successes = firstCalls.filter((one) => one.outcome === 'ok' && !isEmpty(one));

  const { totals } = await reportOf(traffic.map((one) => call({ ...one, with: { is_empty: isEmpty(one) } })));
  expect(Math.min(reworded.size, retries.size)).toBeGreaterThan(100);
  expect(totals).toMatchObject({
    reworded: reworded.size,
    retries: retries.size,
    first_call_success: successes.length / firstCalls.length,
  });
});

test("a trace that began with the server's own HTTP span is no scope, and no table shows a rate", async () => {
  const request = (trace, parent) => {
    const http = span({ name: 'POST', trace, parent });
    const claims = { retry_scope: 'trace', 'client.name': 'ide' };
    return [http, call({ session: null, trace, parent: http.spanId, with: claims })];
  };
  const own = [...request('a'), ...request('b')];
  expect((await reportOf([...own, ...request('c', PARENT)])).totals).toMatchObject({
    calls_without_scope: 2,
    judged_calls: 1,
  });
  const { stdout } = await run(['report', '-'], line(own));
  expect(stdout).toMatch(/search +- +2 +0% +- +0%/);
  expect(stdout).toMatch(/ide +2 +0% +-$/m);
});
