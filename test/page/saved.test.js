// test/backends/page-saved.test.js clicks through the page in Chromium.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { failure, folder, pageOf, reportOf } from '../report/command.js';
import { HOSTILE, hostileSpans } from '../report/hostile.js';
import { shopTraffic } from '../report/shop.js';
import { call, line } from '../report/spans.js';
import { savedIn } from './saved.js';

test('holds the whole report, and every call that it names with its session', async () => {
  const spans = shopTraffic();
  const { report, calls, excerpts, most_rows } = savedIn(await pageOf(spans));
  expect([report, most_rows]).toEqual([await reportOf(spans), null]);
  const named = JSON.stringify(report).match(/(?<="example_span_id":")\w+/g);
  const inSessions = excerpts.flatMap(({ lines }) => lines.map(({ span_id }) => span_id));
  expect(named.length).toBeGreaterThan(5);
  expect(inSessions).toEqual(expect.arrayContaining(named));
  expect(calls.map(({ span_id }) => span_id)).toEqual(expect.arrayContaining(inSessions));
});

test('span text cannot end the element that holds it', async () => {
  const page = await pageOf([...hostileSpans(), call({ tool: '<!--<script>' })]);
  expect(page.match(/<img|<!--|<\/?script/g)).toEqual(['<script', '</script', '<script', '</script']);
  expect(page.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  expect(savedIn(page).report.tools[0].tool).toBe(HOSTILE);
});

test('names its filter, even when no call matches', async () => {
  expect(savedIn(await pageOf([call()], '--tool', 'other'))).toMatchObject({
    about: { bounds: { tool: ['other'] } },
    report: { totals: { calls: 0 } },
    calls: [],
  });
});

test('--no-bodies leaves out arguments, results and what is read from them', async () => {
  const attributes = { 'gen_ai.tool.call.arguments': '{"id":"ord_1"}', 'gen_ai.tool.call.result': '{"id":"ord_2"}' };
  const spans = [call({ attributes, with: { record_ids: ['ord_3'] } })];
  expect(new Set((await pageOf(spans)).match(/ord_\d/g))).toEqual(new Set(['ord_1', 'ord_2', 'ord_3']));
  const page = await pageOf(spans, '--no-bodies');
  expect(page).not.toMatch(/ord_\d/);
  expect(page).toContain(spans[0].spanId);
});

test('--html does not overwrite a span file', async () => {
  const file = join(folder({ 'a.jsonl': 'kept' }), 'a.jsonl');
  expect(await failure(['report', '--html', file, '-'], line([call()]))).toContain('looks like a span file');
  expect(readFileSync(file, 'utf8')).toBe('kept');
});

test('--html names a path that it cannot write', async () => {
  const page = join(folder(), 'gone', 'out.html');
  expect(await failure(['report', '-', '--html', page], line([call()]))).toContain(`Cannot write ${page}`);
});
