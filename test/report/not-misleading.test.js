import { expect, test } from 'vitest';
import { json, reportOf, run } from './command.js';
import { call, calls, line, listing } from './spans.js';

const steady = calls(400, (n) => ({ outcome: n % 25 === 0 ? 'crashed' : 'ok', with: { 'server.name': 'shop' } }));
const content = line([...steady, listing({ search: 100, archive: 100 }, { server: 'shop' })]);
const textOf = async (spans, ...flags) => (await run(['report', '-', ...flags], line(spans))).stdout;

test('a filter chooses what is counted, and not what is found', async () => {
  expect(await json(['report', '-', '--outcome', 'failed', '--since', '2026-03-01'], content)).toMatchObject({
    filter: { outcome: ['failed'], since: '2026-03-01' },
    findings: [],
    tools: [{ calls: 16, error_rate: 1, health: 96, outage: null }],
  });
  expect((await json(['report', '-'], content)).filter).toEqual({});
});

test.each([
  ['report'],
  ['calls'],
  ['sessions'],
  ['show', steady[0].spanId],
  ['session', steady[0].traceId],
  ['compare', '--at', '1h'],
])('%s names its filter', async (command, ...rest) => {
  const { stdout } = await run([command, '-', ...rest, '--outcome', 'failed', '--tool', 'search'], content);
  expect(stdout).toContain('Filter: --outcome failed --tool search\n');
});

test.each([
  ['tool', 'serach', 'search, archive'],
  ['server', 'Shop', 'shop'],
])('a mistyped --%s gets the nearest names, and no false word on listings', async (name, value, nearest) => {
  const { stdout } = await run(['report', '-', `--${name}`, value], content);
  expect(stdout).toContain(`--${name} "${value}" matches nothing. The nearest: ${nearest}.`);
  expect(stdout).not.toMatch(/every listed tool|no tools\/list/);
});

test('empty answers are not among those that are ok, and a size is the same wherever it is given', async () => {
  const text = await textOf(calls(10, (n) => ({ bytes: 50_000, with: { text_bytes: 20_480, is_empty: n < 4 } })));
  expect(text).toMatch(/search +6 ok, 4 empty/);
  expect(text.match(/[\d.]+ KB/g)).toEqual(['20 KB', '20 KB']);
});

test('a tool whose every call failed is scored from five calls, and is not called down if it only refuses', async () => {
  const failing = (count, error_reason) =>
    calls(count, { session: null, outcome: 'tool_error', with: { error_reason } });
  expect(await reportOf(failing(5, 'unavailable'))).toMatchObject({
    tools: [{ health: 0 }],
    findings: [{ kind: 'outage', message: expect.stringContaining('has an outage: its 5 calls all failed') }],
  });
  expect((await reportOf(failing(5, 'not_found'))).findings[0].message).toContain('is up, but');
  expect(await reportOf(failing(4, 'unavailable'))).toMatchObject({ tools: [{ health: null }], findings: [] });
});

test('a busy source fits two screens, with its ten costliest tools, and --all gives the rest', async () => {
  const trouble = { unflagged_error: true, error_reason: 'not_found', error_outline: 'No such thing as … in … of …' };
  const spans = Array.from({ length: 40 }, (_, tool) =>
    calls(12 + tool, (n) => ({
      tool: `tool_${tool}`,
      session: `s${tool}_${n >> 2}`,
      ms: 3000,
      with: { ...trouble, 'server.name': `server_${tool}` },
    })),
  ).flat();
  const [brief, whole] = [await textOf(spans), await textOf(spans, '--all')];
  expect(brief.split('\n').length).toBeLessThanOrEqual(80);
  expect(brief.match(/(?<=^ +\d+\. )tool_\d+/gm)).toEqual(Array.from({ length: 10 }, (_, n) => `tool_${39 - n}`));
  expect(brief).toMatch(/findings on 30 more .*Not working at all: tool_29/);
  expect(whole.match(/^ +\d+\. tool_/gm)).toHaveLength(40);

  const { findings } = await reportOf([
    ...spans,
    call({ tool: '(unknown)', outcome: 'unknown_tool', with: { tool_outline: 'list_users' } }),
  ]);
  expect(findings.filter(({ advice, example_span_id }) => !advice || !example_span_id)).toEqual([]);
});
