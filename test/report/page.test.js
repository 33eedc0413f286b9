// test/backends/report-page.test.js clicks through the page in Chromium.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, json } from './command.js';
import { call, calls, line } from './spans.js';

async function pageOf(spans, ...flags) {
  const path = join(folder(), 'report.html');
  await json(['report', '-', '--html', path, ...flags], line(spans));
  return readFileSync(path, 'utf8');
}

test('--no-bodies leaves out arguments, results and what is read from them', async () => {
  const attributes = { 'gen_ai.tool.call.arguments': '{"id":"ord_1"}', 'gen_ai.tool.call.result': '{"id":"ord_2"}' };
  const spans = [call({ attributes, with: { record_ids: ['ord_3'] } })];
  expect(new Set((await pageOf(spans)).match(/ord_\d/g))).toEqual(new Set(['ord_1', 'ord_2', 'ord_3']));
  const page = await pageOf(spans, '--no-bodies');
  expect(page).not.toContain('ord_');
  expect(page).toContain(spans[0].spanId);
});

test('the page stays under 5 MB with many tools, kinds of failure and full bodies', async () => {
  const body = JSON.stringify(Array(200).fill('<>'));
  const attributes = { 'gen_ai.tool.call.arguments': body, 'gen_ai.tool.call.result': body };
  const spans = calls(1800, (n) => ({
    tool: `tool_${n % 600}`.padEnd(60, 'x'),
    session: `s${n % 20}`,
    outcome: 'crashed',
    attributes,
    with: { error_outline: `${n} `.padEnd(160, 'not found … ') },
  }));
  const page = await pageOf(spans);
  expect(Buffer.byteLength(page)).toBeLessThan(5e6);
  expect(['id="tool-0-call-0"', 'Parts are left out'].filter((part) => !page.includes(part))).toEqual([]);
});
