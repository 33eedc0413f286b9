import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { savedIn } from '../page/saved.js';
import { serving } from '../page/serving.js';
import { folder, pageOf } from '../report/command.js';
import { calls, line } from '../report/spans.js';

const body = JSON.stringify(Array(200).fill('<>'));
const attributes = { 'gen_ai.tool.call.arguments': body, 'gen_ai.tool.call.result': body };

async function savedWithin5MB(spans) {
  const page = await pageOf(spans);
  expect(Buffer.byteLength(page)).toBeLessThan(5e6);
  return savedIn(page);
}

test('with many tools, kinds of failure and full bodies, a saved page has every row, and samples of the worst', async () => {
  const {
    report,
    tools,
    calls: held,
  } = await savedWithin5MB(
    calls(1800, (n) => ({
      tool: `tool_${n % 600}`.padEnd(60, 'x'),
      session: `s${n % 20}`,
      outcome: 'crashed',
      attributes,
      with: { error_outline: `${n} `.padEnd(160, 'not found … ') },
    })),
  );
  expect(report.tools.flatMap(({ failures }) => failures)).toHaveLength(1800);
  expect(tools[0].tool).toBe(report.tools[0].tool);
  expect(held.map(({ span_id }) => span_id)).toEqual(expect.arrayContaining(tools[0].samples));
});

test.each([
  ['callers', 40_000, (n) => ({ with: { 'caller.id': `caller_${n}`.padEnd(60, 'x') } })],
  ['tools that fail', 20_000, (n) => ({ tool: `tool_${n % 4000}`, outcome: 'crashed' })],
  ['long names', 100, (n) => ({ tool: `${n}`.padEnd(100_000, '<') })],
])('with too many %s, it says where its lists were cut', async (_, count, options) => {
  const { report, most_rows } = await savedWithin5MB(calls(count, options));
  expect(most_rows).toBeGreaterThan(20);
  expect(report.totals.calls).toBe(count);
  for (const { findings } of report.finding_groups) expect(report.findings[findings[0]]).toBeDefined();
});

test('news goes on, and no call is lost, past the spans that are kept for it', async () => {
  const path = folder();
  const server = await serving([path]);
  onTestFinished(server.stop);
  let news = await server.ask('news');
  for (let round = 1; round <= 6; round++) {
    const spans = calls(9000, (n) => ({ at: round * 10_000 + n }));
    appendFileSync(join(path, 'a.jsonl'), line(spans));
    while (news.arrived < round * 9000) news = await server.ask('news', { seen: news.version, after: news.arrived });
    expect(news.calls.at(-1).span_id).toBe(spans.at(-1).spanId);
  }
  expect((await server.ask('report')).totals.calls).toBe(54_000);
});
