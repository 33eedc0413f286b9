import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { OUTCOMES } from '../../dist/methods/outcome.js';
import { reportOf, run } from './command.js';
import { call, calls, line } from './spans.js';

const failing = (error_reason, error_outline, more) => ({
  outcome: 'crashed',
  with: { error_reason, error_outline },
  ...more,
});
const NOT_FOUND = failing('not_found', 'Entity with name … not found');
const EMPTY = { with: { is_empty: true } };
const TIMED_OUT = { outcome: 'cancelled', with: { error_reason: 'timeout' } };
const textOf = async (spans) => (await run(['report', '-'], line(spans))).stdout;
const messagesOf = async (spans) => (await reportOf(spans)).findings.map(({ message }) => message);
const kindsOf = async (spans) => (await reportOf(spans)).findings.map(({ kind }) => kind);

test('failures come by kind, the most frequent first, and the finding names the first', async () => {
  const spans = calls(10, (n) => (n < 2 ? failing('timeout', '… timed out') : n < 7 ? NOT_FOUND : {}));
  const { tools, findings } = await reportOf(spans);
  expect(tools[0].failures).toMatchObject([
    { reason: 'not_found', outline: 'Entity with name … not found', count: 5, example_span_id: spans[6].spanId },
    { reason: 'timeout', outline: '… timed out', count: 2, example_span_id: spans[1].spanId },
  ]);
  expect(findings[0].message).toContain('in 5 calls, is "Entity with name … not found" (not_found).');
  expect((await run(['report', '-'], line(spans))).stdout).toMatch(/search +2 +crashed +timeout +\w{16} +… timed out/);
});

test('a failure without isError is no error, but costs health and is a finding', async () => {
  const unflagged = { with: { unflagged_error: true, error_outline: 'Error: … failed' } };
  const { tools, findings } = await reportOf(calls(10, (n) => (n < 2 ? unflagged : {})));
  expect(tools).toMatchObject([{ errors: 0, unflagged_errors: 2, first_call_success: 0.8, health: 80 }]);
  expect(findings).toMatchObject([
    {
      kind: 'unflagged_error',
      message: expect.stringMatching(/without setting isError in 2 of 10 .*"Error: … failed"/),
    },
  ]);
});

test('the tables show failures without isError beside the errors, and a tie has no leader', async () => {
  const unflagged = (n) => ({ with: { unflagged_error: true, error_outline: `Error ${'abcd'[n]}` } });
  const text = await textOf(calls(10, (n) => (n < 4 ? unflagged(n) : {})));
  expect(text).toContain('in 4 of 10 calls. No failure leads: 4 kinds have 1 call each, such as "Error a".');
  expect(text).toMatch(/Errors +Unflagged .*\n +search +60 +10 +0% +40% /);
  expect(text).toMatch(/search +6 ok, 4 failed without isError/);
  expect(await messagesOf([call(unflagged(0))])).toEqual([expect.stringContaining('The failure is "Error a".')]);
  expect(await textOf(calls(10))).not.toMatch(/Unflagged|Cancelled/);
});

test('an unknown tool is a finding even if the server sets no isError', async () => {
  const unflagged = { tool: '(unknown)', with: { unflagged_error: true, error_outline: 'Error: Unknown tool: …' } };
  expect((await reportOf(calls(3, unflagged))).findings).toMatchObject([
    { kind: 'unknown_tool', message: expect.stringMatching(/^3 calls .* without isError.*Unknown tool/) },
  ]);
  expect(await kindsOf(calls(3, { tool: '(unknown)' }))).toEqual([]);
});

test('many cancellations are a finding and cost health, though they are no errors', async () => {
  const hung = (n) => (n >= 30 ? {} : n >= 20 ? TIMED_OUT : n >= 10 ? { outcome: 'cancelled' } : {});
  const spans = calls(40, (n) => ({ session: 's', args: String(n), ...hung(n) }));
  expect(await reportOf(spans)).toMatchObject({
    tools: [{ errors: 0, cancelled: 20, cancelled_rate: 0.5, timed_out: 10, health: 75, failures: [] }],
    findings: [{ kind: 'cancelled', message: expect.stringMatching(/50% of calls .* timeout ended 10 of them/) }],
  });
  expect(await textOf(spans)).toMatch(/Errors +Cancelled .*\n +search +75 +40 +0% +50% /);
  expect(await kindsOf(calls(10, (n) => (n < 2 ? TIMED_OUT : {})))).toEqual([]);
});

test('withheld results have no empty rate in the table', async () => {
  const spans = [...calls(10, { tool: 'withheld', with: { is_empty: null } }), ...calls(10)];
  const text = await textOf(spans);
  expect(text).toMatch(/withheld +100 +10 +0% +0% +- +100%/);
  expect(text).toMatch(/search +100 +10 +0% +0% +0% +100%/);
  expect(text).toMatch(/10 answers could not be judged for emptiness.*: withheld\./);
});

test('a long run of fruitless retries shows, though it has only one first call', async () => {
  const stuck = (how) => calls(40, (n) => ({ session: 's', args: String(n), ...(n >= 18 && n < 38 && how) }));
  expect(await reportOf(stuck(NOT_FOUND))).toMatchObject({
    tools: [{ first_call_success: 0.95, health: 50 }],
    findings: [{ kind: 'errors', message: expect.stringMatching(/fails in 50% of calls .*Entity with name/) }],
  });
  expect(await reportOf(stuck(EMPTY))).toMatchObject({
    tools: [{ health: 75 }],
    findings: [{ kind: 'empty' }, { kind: 'loop' }],
  });
});

test('one bug is a finding, with its place', async () => {
  const attributes = { 'code.file.path': 'src/orders.js', 'code.line.number': 41 };
  expect(await messagesOf([call(failing('bug', 'Cannot read properties of undefined', { attributes }))])).toEqual([
    'search hit a bug in 1 of 1 call: "Cannot read properties of undefined" at src/orders.js:41.',
  ]);
});

test('tokens come from the text, not from its structured copy or an image', async () => {
  const { tools, findings } = await reportOf([
    ...calls(10, { tool: 'read', bytes: 11_300, with: { text_bytes: 5600 } }),
    ...calls(10, { tool: 'screenshot', bytes: 360_000, with: { text_bytes: 0, media_bytes: 359_000 } }),
  ]);
  expect(tools).toMatchObject([
    { tool: 'read', mean_estimated_tokens: 1400, mean_response_bytes: 11_300, large: 0, health: 100 },
    { tool: 'screenshot', estimated_tokens: 0, media_bytes: 3_590_000, health: 100 },
  ]);
  expect(findings).toEqual([]);
});

test('the tool that uses the most context is named, if that is much for a session', async () => {
  const traffic = (reads, session) => [
    ...calls(reads, (n) => ({ tool: 'read', bytes: 4000, args: String(n), session })),
    ...calls(10, { bytes: 8000 }),
  ];
  expect(await messagesOf(traffic(80, 's'))).toEqual([
    'read uses the most context: about 80,000 tokens in 80 calls, 80% of the total.',
  ]);
  expect(await messagesOf(traffic(49, 's'))).toEqual([]);
  expect(await messagesOf(traffic(80))).toEqual([]);
});

test('a couple of empty searches, slow calls and bad arguments are no finding', async () => {
  const invalid = { outcome: 'invalid_arguments', with: { invalid_fields: ['query'] } };
  const odd = [EMPTY, EMPTY, invalid, invalid, { ms: 2500 }, { ms: 2500 }];
  expect(await kindsOf(calls(15, (n) => odd[n] ?? {}))).toEqual([]);
});

describe('an outage', () => {
  const turning = (good, bad, how) => calls(good + bad, (n) => ({ args: String(n), ...(n >= good && how) }));

  test('is the first finding, though a long healthy past hides it in the rates', async () => {
    const worse = calls(10, (n) => ({ tool: 'other', outcome: n < 5 ? 'crashed' : 'ok' }));
    expect((await messagesOf([...turning(600, 12, EMPTY), ...worse]))[0]).toBe(
      'search has an outage: its last 12 calls, since 2026-03-01 09:10:00 UTC, all came back empty.',
    );
    expect(await messagesOf(turning(600, 10, NOT_FOUND))).toEqual([expect.stringMatching(/all failed\. .*Entity/)]);
  });

  test.each([
    ['all failed', NOT_FOUND, 0],
    ['all came back empty', EMPTY, 50],
    ["all ran into the client's timeout", TIMED_OUT, 50],
  ])('in which %s caps health, and so fails --fail-under', async (fate, how, health) => {
    const { code, stdout, stderr } = await run(['report', '-', '--fail-under', '95'], line(turning(600, 12, how)));
    expect(stdout).toContain(fate);
    expect({ code, stderr }).toEqual({ code: 1, stderr: `Health under 95: search (${health})\n` });
  });

  test.each([
    ['a batch that the user stopped', turning(600, 12, { outcome: 'cancelled' })],
    ['nine calls', turning(600, 9, EMPTY)],
    ['polling', turning(600, 30, { ...EMPTY, args: 'same' })],
    ['a tool that has recovered', [...turning(20, 20, EMPTY), call({ at: 99_000 })]],
    ['a tool that seldom finds anything', calls(110, (n) => ({ args: String(n), ...((n % 10 || n > 99) && EMPTY) }))],
  ])('is not %s', async (_, spans) => {
    expect(await kindsOf(spans)).not.toContain('outage');
  });
});

test('the alert rules count the same outcomes as errors', async () => {
  const rules = readFileSync(new URL('../../examples/backends/alerts.yaml', import.meta.url), 'utf8');
  const [, spared] = /mcp_spans_outcome!~"(.*?)"/.exec(rules);
  const { tools } = await reportOf(OUTCOMES.map((outcome) => call({ tool: outcome, outcome })));
  expect(tools.filter(({ errors }) => errors === 0).map(({ tool }) => tool)).toEqual(spared.split('|').sort());
});
