import { describe, expect, test } from 'vitest';
import { OUTCOMES } from '../../dist/methods/outcome.js';
import { reportOf, run } from './command.js';
import { call, calls, line, listing } from './spans.js';

test('figures for a tool', async () => {
  const spans = calls(100, (n) => ({
    ms: (n + 1) * 25,
    bytes: n < 20 ? 20_000 : 1000,
    outcome: n < 10 ? 'tool_error' : 'ok',
    with: { is_empty: n >= 90, error_code: n < 4 ? 'not_found' : null },
  }));
  const { tools } = await reportOf([...spans, listing({ search: 640 })]);
  expect(tools).toEqual([
    {
      tool: 'search',
      server: null,
      health: 77, // 100 × (0.9 + 0.8) / 2 × 0.95 × 0.95
      calls: 100,
      outcomes: { ok: 90, tool_error: 10 },
      errors: 10,
      error_rate: 0.1,
      unflagged_errors: 0,
      retries: 0,
      reworded: 0,
      judged_calls: 100,
      retry_rate: 0,
      calls_without_scope: 0,
      identical_repeats: 0,
      empty: 10,
      empty_rate: 0.1,
      unread_answers: 0,
      cancelled: 0,
      cancelled_rate: 0,
      timed_out: 0,
      first_calls: 100,
      first_call_success: 0.8,
      p50_ms: 1250,
      p95_ms: 2375,
      p99_ms: 2475,
      slow: 20,
      large: 20,
      response_bytes: 480_000,
      mean_response_bytes: 4800,
      text_bytes: 480_000,
      mean_text_bytes: 4800,
      media_bytes: 0,
      estimated_tokens: 120_000,
      mean_estimated_tokens: 1200,
      schema_bytes: 640,
      invalid_fields: [],
      failures: [
        expect.objectContaining({ reason: null, outline: null, count: 6, example_span_id: spans[9].spanId }),
        expect.objectContaining({ reason: 'not_found', outline: null, count: 4, example_span_id: spans[3].spanId }),
      ],
      outage: null,
      error_causes: [{ cause: 'not_found', calls: 4 }],
    },
  ]);
});

test('every outcome but ok, input_required and cancelled is an error', async () => {
  const { tools } = await reportOf(OUTCOMES.map((outcome) => call({ tool: outcome, outcome })));
  expect(tools.filter(({ errors }) => errors === 0).map(({ tool }) => tool)).toEqual([
    'cancelled',
    'input_required',
    'ok',
  ]);
});

test('calls with no size do not lower the mean response', async () => {
  expect((await reportOf([call({ bytes: 800 }), call({ bytes: null })])).totals.mean_response_bytes).toBe(800);
});

describe('findings', () => {
  test.each([
    ['first_call_success', (n, over) => ({ outcome: n < 30 + over ? 'crashed' : 'ok' })],
    ['empty', (n, over) => ({ with: { is_empty: n < 5 + over } })],
    ['large_response', (_, over) => ({ bytes: 10_240 + over })],
    ['slow', (n, over) => ({ ms: n < 10 + over ? 2001 : 2000 })],
  ])('%s is raised past its threshold, not at it', async (kind, options) => {
    const at = calls(100, (n) => ({ tool: 'at', session: null, args: String(n), ...options(n, 0) }));
    const past = calls(100, (n) => ({ tool: 'past', session: null, args: String(n), ...options(n, 1) }));
    expect((await reportOf([...at, ...past])).findings).toMatchObject([{ tool: 'past', kind }]);
  });

  test('are grouped by tool, the costliest first, and too few calls are not scored', async () => {
    const invalid = (fields) => ({ outcome: 'invalid_arguments', with: { invalid_fields: fields } });
    const spans = [
      ...calls(20, { tool: 'big', bytes: 20_480, session: null }),
      ...calls(10, (n) => ({ tool: 'book', session: null, ...invalid(n < 3 ? ['city', 'date'] : ['date']) })),
      ...calls(4, { tool: 'rare', outcome: 'crashed', session: null }),
      ...calls(12, { tool: '(unknown)', outcome: 'unknown_tool', session: null }),
    ];
    const { stdout } = await run(['report', '-'], line(spans));
    expect(stdout.split('\n').slice(0, 10)).toEqual([
      '46 calls to 3 tools, 2026-03-01 09:00:00 to 2026-03-01 09:00:19 UTC',
      '',
      'Findings',
      expect.stringMatching(/^  1. 12 calls asked for a tool that the server does not have. Example: \w{16}$/),
      '  2. book is up, but gets the model nowhere: its 10 calls all failed. The failure is invalid_input.',
      expect.stringMatching(/^     > Put a whole example call .* `date` and `city`/),
      '     Also: low first-try success (10), an invalid argument (10).',
      '  3. big returns 20 KB on average, about 5,120 tokens a call.',
      expect.stringMatching(/^     > Return less by default/),
      '',
    ]);
    expect(stdout).toContain('Too few calls to score (under 10): rare.');
    expect(stdout).toContain('12 named an unknown tool.');
  });
});

test('calls by client, and which tool follows which', async () => {
  const visit = (session, client) =>
    ['search', 'fetch'].map((tool, n) => call({ tool, session, at: n * 1000, with: { 'client.name': client } }));
  const parallel = ['left', 'right'].map((tool) => call({ tool, session: 'p' }));
  const report = await reportOf([...visit('a', 'ide'), ...visit('b', 'ide'), ...parallel]);
  expect(report.clients).toMatchObject([
    { client: 'ide', calls: 4 },
    { client: null, calls: 2 },
  ]);
  expect(report.transitions).toEqual([{ from: 'search', to: 'fetch', count: 2, from_server: null, to_server: null }]);
});

test('tools of one name on different servers are separate', async () => {
  const on = (server, options) => ({ ...options, with: { 'server.name': server } });
  const spans = [
    ...calls(10, on('docs')),
    ...calls(10, on('mail', { outcome: 'crashed' })),
    ...['docs', 'mail', 'wiki'].map((server, n) => listing({ search: 100 + n }, { server })),
  ];
  expect(await reportOf(spans)).toMatchObject({
    tools: [
      { tool: 'search', server: 'mail', errors: 10, schema_bytes: 101 },
      { tool: 'search', server: 'docs', errors: 0, schema_bytes: 100 },
    ],
    dead_tools_by_server: [{ tool: 'search', server: 'wiki' }],
  });
  expect((await run(['report', '-'], line(spans))).stdout).toMatch(/1\. search on mail has[^]*search +docs +100/);
});

test('the timeline keeps quiet periods', async () => {
  const { timeline } = await reportOf([call(), call({ outcome: 'crashed', ms: 30 }), call({ at: 59 * 60_000 })]);
  expect(timeline.bucket_ms).toBe(60_000);
  expect(timeline.buckets).toHaveLength(60);
  expect(timeline.buckets.slice(0, 2)).toMatchObject([
    { start: '2026-03-01T09:00:00.000Z', calls: 2, errors: 1, p95_ms: 30 },
    { calls: 0, errors: 0, p95_ms: null },
  ]);
});

describe('tools never called', () => {
  const spans = [listing({ search: 500, purge: 300 }, { at: 5 }), listing({ search: 100, archive: 200 }), call()];

  test('come from every listing, with the latest schema sizes', async () => {
    const report = await reportOf(spans);
    expect(report).toMatchObject({ dead_tools: ['archive', 'purge'], dead_tools_schema_bytes: 500 });
    expect(report.tools).toMatchObject([{ tool: 'search', schema_bytes: 500 }]);
  });

  test('follow the time filter but not the outcome filter', async () => {
    expect((await reportOf(spans, '--since', '2026-03-02')).dead_tools).toEqual(['archive', 'purge', 'search']);
    expect((await reportOf(spans, '--outcome', 'crashed')).dead_tools).toEqual(['archive', 'purge']);
  });

  test('are said to be unknown without a listing', async () => {
    expect((await run(['report', '-'], line([call()]))).stdout).toContain('the source has no tools/list span');
  });
});

describe('--fail-under', () => {
  const spans = line([
    ...calls(10, (n) => ({ outcome: n < 2 ? 'crashed' : 'ok' })),
    call({ tool: 'x', outcome: 'crashed' }),
  ]);

  test('exits with 1 only below the mark, and still prints the report', async () => {
    expect((await run(['report', '-', '--fail-under', '80'], spans)).code).toBe(0);
    const failed = await run(['report', '-', '--fail-under', '81', '--json'], spans);
    expect(failed).toMatchObject({ code: 1, stderr: 'Health under 81: search (80)\n' });
    expect(JSON.parse(failed.stdout).totals.calls).toBe(11);
  });

  test('says when it had nothing to check', async () => {
    const result = await run(['report', '-', '--fail-under', '80', '--tool', 'x'], spans);
    expect(result).toMatchObject({ code: 0, stderr: expect.stringContaining('checked nothing') });
  });
});
