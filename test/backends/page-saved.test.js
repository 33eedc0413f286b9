import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { column, focused, useChromium } from '../page/chromium.js';
import { folder, json } from '../report/command.js';
import { HOSTILE_MARKUP, hostileSpans } from '../report/hostile.js';
import { shopTraffic } from '../report/shop.js';
import { call, calls, line, listing } from '../report/spans.js';

const open = useChromium();
const shop = shopTraffic();
const TOOLS = column('Tools', 1);

async function writeReport(spans, ...flags) {
  const path = join(folder(), 'report.html');
  return { path, report: await json(['report', '-', '--html', path, ...flags], line(spans)) };
}

async function openReport(spans, ...flags) {
  const { path, report } = await writeReport(spans, ...flags);
  return { report, page: await open(pathToFileURL(path).href) };
}

test('the page loads nothing else, raises no error and says what the JSON says', async () => {
  const { page, report } = await openReport(shop);
  for (const folded of await page.texts('.findings summary')) await page.click('summary', folded);
  const ranked = report.finding_groups.flatMap(({ findings, restated }) => [...findings, ...restated]);
  const plain = (field) => ranked.map((index) => report.findings[index][field].replaceAll('`', ''));
  expect(ranked.length).toBeGreaterThan(3);
  expect(await page.texts('.message')).toEqual(plain('message'));
  expect(await page.texts('.advice')).toEqual(plain('advice').map((advice) => expect.stringContaining(advice)));
  expect(await page.texts(TOOLS)).toEqual(report.tools.map(({ tool }) => tool));
  for (const view of ['Calls', 'Sessions', 'Tools', 'Servers', 'Releases']) {
    await page.click('nav a', view);
    expect(await page.texts('tbody tr'), view).not.toEqual([]);
  }
  expect(page.requests).toEqual([page.url]);
  expect(page.problems).toEqual([]);
});

test('a finding leads to its tool, a failure to a call, and the call to its session and trace', async () => {
  const { page, report } = await openReport(shop, '--trace-url', 'http://127.0.0.1:16686/trace/{trace_id}');
  const [failure] = report.tools[0].failures;
  const example = await json(['show', '-', failure.example_span_id], line(shop));
  const session = await json(['session', '-', example.session_id], line(shop));

  await page.click('.subject a', 'issue_refund');
  expect(await page.texts('span.release')).toEqual(Array(3).fill('shop 1.5.0'));
  expect(await page.texts(column('Failures', 1))).toEqual(report.tools[0].failures.map(({ outline }) => outline));
  await page.click('table a', failure.example_span_id);
  expect((await page.texts('dialog pre')).map(JSON.parse)).toEqual([example.arguments, example.result]);
  expect(await page.evaluate(() => document.querySelector('dialog [target]').href)).toBe(
    `http://127.0.0.1:16686/trace/${example.trace_id}`,
  );
  expect(await page.texts('.lines b')).toEqual(session.calls.map(({ tool }) => tool));
  expect(await page.texts('.lines [aria-current] .trouble')).toEqual([`"${failure.outline}" (timeout)`]);

  await page.click('.lines a');
  await page.reload();
  expect(await page.texts('dialog h2')).toEqual([session.calls[0].tool]);
  await page.click('dialog a', example.session_id);
  expect(await page.texts('main .lines b, dialog')).toEqual(session.calls.map(({ tool }) => tool));
  expect(page.problems).toEqual([]);
});

test('a call can be reached and left by keyboard', async () => {
  const { page, report } = await openReport(shop);
  const { example_span_id: id } = report.findings[report.finding_groups[0].findings[0]];
  for (let presses = 0; presses < 20 && (await focused(page)) !== id; presses++) await page.press('Tab');
  await page.press('Enter');
  expect(await page.texts('dialog [aria-current] b')).toEqual(['issue_refund']);
  await page.press('Escape');
  expect([await page.texts('dialog'), await focused(page)]).toEqual([[], id]);
});

test('the tool table sorts by value, with unscored tools last either way', async () => {
  const { page, report } = await openReport(shop);
  const by = (field) => report.tools.toSorted((a, b) => a[field] - b[field]).map(({ tool }) => tool);
  const sortBy = (title) => page.click('[aria-label=Tools] thead button', title).then(() => page.texts(TOOLS));
  // Sizes are shown in B and KB, so their text sorts differently.
  expect(await sortBy('Text')).toEqual(by('mean_text_bytes').toReversed());
  expect(await page.texts('[aria-sort=descending]')).toEqual(['Text']);
  expect(await sortBy('Text')).toEqual(by('mean_text_bytes'));

  const scored = by('health').filter((tool) => tool !== 'send_receipt');
  expect(await sortBy('Health')).toEqual([...scored.toReversed(), 'send_receipt']);
  expect(await sortBy('Health')).toEqual([...scored, 'send_receipt']);
  expect((await sortBy('Tool')).slice(0, 2)).toEqual(['export_invoices', 'get_order']);
});

test('ten findings are shown, and a search finds the rows behind every cut', async () => {
  const details = (n) => ({ error_outline: `kind${n}x`, 'client.name': `client${n}x`, 'caller.id': `caller${n}x` });
  const { page } = await openReport([
    ...calls(600, (n) => ({ tool: `tool${n % 60}x`, outcome: 'crashed', with: details(n) })),
    listing(Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`unused${n}x`, 10]))),
  ]);
  expect(await page.texts('.subject')).toHaveLength(10);
  for (const [text, selector] of Object.entries({
    tool9x: '.subject h3',
    kind599x: column('Failures', 3),
    client99x: column('Calls by client', 1),
    caller99x: column('Calls by caller', 1),
    unused99x: column('Tools never called', 1),
  })) {
    await page.search(text.toUpperCase());
    expect(await page.texts(selector)).toEqual([text]);
  }
  await page.search('nowhere');
  expect(await page.texts('.card, .nothing')).toEqual(['Nothing in this view has “nowhere”.']);
});

test('the charts draw counts and rates to scale, with timeouts as trouble', async () => {
  const timedOut = { outcome: 'cancelled', with: { error_reason: 'timeout' } };
  const { page } = await openReport([
    ...calls(8, (n) => ({ at: 0, ...(n < 2 && timedOut) })),
    ...calls(2, (n) => ({ at: 59_000, ...(n < 1 && timedOut) })),
  ]);
  await page.texts('canvas');
  /** Of the first and the last bar that have the colour. */
  const heights = (chart, name) =>
    page.evaluate(
      (index, colour) => {
        const canvas = document.querySelectorAll('canvas')[index];
        const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        const wanted = parseInt(getComputedStyle(document.body).getPropertyValue(`--${colour}`).slice(1), 16);
        const columns = Array(width).fill(0);
        for (let at = 0; at < data.length; at += 4)
          if (((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === wanted) columns[(at / 4) % width] += 1;
        return [columns.find(Boolean), columns.findLast(Boolean)];
      },
      chart,
      name,
    );
  const ratio = ([first, last]) => first / last;
  expect(ratio(await heights(0, 'calls'))).toBeCloseTo(6, 0);
  expect(ratio(await heights(1, 'timeouts'))).toBeCloseTo(0.5, 1);

  expect(await page.texts('.lead b')).toEqual(['10', '30%', '10 ms']);
  await page.drag('.u-over', 0.995);
  expect(await page.texts('.lead b')).toEqual(['10', '30%', '10 ms']);
  expect(await page.texts('.chart:first-child .readout :is(p, dl > div)')).toEqual([
    '2026-03-01 09:00:59',
    'Calls2',
    'Failed0',
    'Timed out1',
  ]);
});

test('close releases are each marked, and named with their server', async () => {
  const versionAt = (n) => (n < 500 ? '1.0' : n < 504 ? '1.1' : '1.2');
  const { page } = await openReport(
    calls(1000, (n) => ({ with: { 'server.name': 'shop', 'server.version': versionAt(n) } })),
  );
  expect(await page.texts('.releases span')).toEqual([
    '1. shop 1.1 2026-03-01 09:08:20',
    '2. shop 1.2 2026-03-01 09:08:24',
  ]);
  expect(await page.texts('.chart:first-child .release')).toEqual(['', '', '1–2']);
});

test('a single call of no duration can be drawn, and a filter that matches none is named', async () => {
  const { page } = await openReport([call({ ms: 0 })], '--no-bodies');
  expect(await page.texts('.lead b')).toEqual(['1', '0%', '0 ms']);
  await page.click('nav a', 'Calls');
  await page.click('tbody tr');
  expect(await page.texts('dialog .empty')).toEqual([expect.stringContaining('--no-bodies')]);
  expect(page.problems).toEqual([]);

  const { page: empty } = await openReport([call()], '--tool', 'serch');
  expect(await empty.texts('.chips span, .notice, .empty')).toEqual([
    'tool serch',
    expect.stringContaining('The nearest: search'),
    'No calls match.',
  ]);
});

test('span text stays text, even without the content security policy', async () => {
  const { path } = await writeReport(hostileSpans());
  const [head, body] = readFileSync(path, 'utf8').split(/<meta http-equiv="Content-Security-Policy".*>/);
  writeFileSync(path, head + body);
  const page = await open(pathToFileURL(path).href);
  const steps = [
    ...['Overview', 'Sessions', 'Servers', 'Releases', 'Tools'].map((view) => ['nav a', view]),
    [`${TOOLS} a`],
    ['.example a'],
  ];
  for (const step of steps) {
    await page.click(...step);
    const [text] = await page.texts('#page');
    expect(text, step.join()).toContain(HOSTILE_MARKUP);
    expect(text, step.join()).not.toMatch(/[\p{Cc}\u202e]/u);
    expect(await page.evaluate(() => document.querySelectorAll('img, #page script').length)).toBe(0);
  }
  expect((await page.texts('dialog pre')).join()).toContain('onerror');
  expect([page.requests, page.problems]).toEqual([[page.url], []]);
});
