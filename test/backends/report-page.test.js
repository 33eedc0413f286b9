// Leaves screenshots in .cache/screenshots; docs/report.png is a copy of report-top.png.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startBrowser } from '../report/browser.js';
import { folder, json } from '../report/command.js';
import { HOSTILE_MARKUP, hostileSpans } from '../report/hostile.js';
import { shopTraffic } from '../report/shop.js';
import { call, line } from '../report/spans.js';
import { projectPath } from './programs.js';

const shop = shopTraffic();
let browser;

beforeAll(() => {
  browser = startBrowser();
});
afterAll(() => browser?.stop());

async function writeReport(spans, ...flags) {
  const path = join(folder(), 'report.html');
  return { path, report: await json(['report', '-', '--html', path, ...flags], line(spans)) };
}

async function openReport(spans, view, ...flags) {
  const { path, report } = await writeReport(spans, ...flags);
  return { report, page: await browser.open(path, view) };
}

function keepScreenshot(name, png) {
  mkdirSync(projectPath('.cache/screenshots'), { recursive: true });
  writeFileSync(projectPath(`.cache/screenshots/report-${name}.png`), png);
}

const textsOf = (page, selector) =>
  page.evaluate((wanted) => [...document.querySelectorAll(wanted)].map((node) => node.textContent), selector);

const toolsInOrder = (page) => textsOf(page, '.tool:not([hidden]) td:first-child');

async function sortBy(page, title) {
  await page.click('[aria-label=Tools] > thead button', title);
  return toolsInOrder(page);
}

async function openFirstSession(page, tool = 'issue_refund') {
  await page.click('.tool', tool);
  await page.click('.detail summary');
  await page.click('details[open] button', 'Open its session');
}

const focused = (page) => page.evaluate(() => document.activeElement.textContent);

async function tabTo(page, text) {
  for (let presses = 0; presses < 60; presses++) {
    await page.press('Tab');
    if ((await focused(page)).includes(text)) return;
  }
  throw new Error(`Tab never reaches ${text}`);
}

test('the page loads nothing else, raises no error and says what the JSON says', async () => {
  const { page, report } = await openReport(shop);
  const inFull = report.finding_groups.flatMap(({ findings }) => findings.map((index) => report.findings[index]));
  expect(inFull.length).toBeGreaterThan(3);
  expect(await textsOf(page, 'li .message')).toEqual(inFull.map(({ message }) => message));
  expect(await textsOf(page, 'li .message + small')).toEqual(
    inFull.map(({ advice }) => expect.stringContaining(advice)),
  );
  expect(await toolsInOrder(page)).toEqual(report.tools.map(({ tool }) => tool));
  expect(page.requests).toEqual([page.url]);
  expect(page.problems).toEqual([]);
});

test('the charts are drawn to scale', async () => {
  const { page, report } = await openReport(shop);
  for (const [series, field] of Object.entries({ calls: 'calls', errors: 'errors', p50: 'p50_ms', p95: 'p95_ms' })) {
    const values = report.timeline.buckets.map((bucket) => bucket[field]).filter((value) => value !== null);
    const heights = await page.evaluate((name) => {
      const plot = document.querySelector(`g.${name}`);
      const axis = plot.ownerSVGElement.querySelector('line').getBoundingClientRect().top;
      return [...plot.querySelectorAll('rect, circle')].map((mark) => {
        const { top, height } = mark.getBoundingClientRect();
        return axis - top - (mark.tagName === 'circle' ? height / 2 : 0);
      });
    }, series);
    const pixelsPerUnit = Math.max(...heights) / Math.max(...values);
    expect(Math.max(...heights), series).toBeGreaterThan(3);
    expect(heights, series).toEqual(values.map((value) => expect.closeTo(value * pixelsPerUnit, 0)));
  }
});

test('the tool table sorts by value, with unscored tools last either way', async () => {
  const { page, report } = await openReport(shop);
  const by = (field) => report.tools.toSorted((a, b) => a[field] - b[field]).map(({ tool }) => tool);
  // Sizes are shown in B and KB, so their text sorts differently.
  expect(await sortBy(page, 'Text')).toEqual(by('mean_text_bytes'));
  expect(await sortBy(page, 'Text')).toEqual(by('mean_text_bytes').toReversed());
  expect(await textsOf(page, '[aria-sort=descending]')).toEqual(['Text']);

  const scored = by('health').filter((tool) => tool !== 'send_receipt');
  expect(await sortBy(page, 'Health')).toEqual([...scored, 'send_receipt']);
  expect(await sortBy(page, 'Health')).toEqual([...scored.toReversed(), 'send_receipt']);
  expect((await sortBy(page, 'Tool')).slice(0, 2)).toEqual(['export_invoices', 'get_order']);
});

test('span text stays text, even without the content security policy', async () => {
  const { path } = await writeReport(hostileSpans());
  const [head, body] = readFileSync(path, 'utf8').split(/<meta http-equiv="Content-Security-Policy".*>/);
  expect(body).toBeDefined();
  writeFileSync(path, head + body);
  const page = await browser.open(path);
  await openFirstSession(page, '');
  expect((await textsOf(page, '.call pre, dialog code')).join()).toContain('onerror');
  expect(await toolsInOrder(page)).toEqual([expect.stringContaining(HOSTILE_MARKUP)]);
  expect(await textsOf(page, 'head title, img, main script')).toEqual(['MCP tool report']);
  expect(page.requests).toEqual([page.url]);
});

test('a single call of no duration can be drawn', async () => {
  const { page } = await openReport([call({ ms: 0 })]);
  expect(await textsOf(page, 'g.calls rect')).toEqual(['2026-03-01 09:00:00 UTC, calls: 1']);
  expect(page.problems).toEqual([]);
});

test('a finding leads to its failures, a failure to a call, and the call to its session and trace', async () => {
  const { page, report } = await openReport(shop, {}, '--trace-url', 'http://127.0.0.1:16686/trace/{trace_id}');
  const [failure] = report.tools[0].failures;
  const example = await json(['show', '-', failure.example_span_id], line(shop));
  const session = await json(['session', '-', example.session_id], line(shop));

  await page.click('li button', 'issue_refund');
  expect(await textsOf(page, '.detail .release text')).toEqual(['1.5.0', '1.5.0', '1.5.0']);
  expect(await textsOf(page, '.detail td:nth-child(2)')).toEqual(
    report.tools[0].failures.map(({ outline }) => outline),
  );
  await page.click('.detail button', failure.example_span_id);
  expect((await textsOf(page, 'details[open] pre')).map(JSON.parse)).toEqual([example.arguments, example.result]);
  expect(await page.evaluate(() => document.querySelector('details[open] a').href)).toBe(
    `http://127.0.0.1:16686/trace/${example.trace_id}`,
  );

  await page.click('details[open] button', 'Open its session');
  expect(await textsOf(page, 'dialog[open] li b')).toEqual(session.calls.map(({ tool }) => tool));
  expect(await textsOf(page, '[aria-current] q')).toEqual([`"${failure.outline}" (timeout)`]);
  await page.click('dialog button', 'Close');
  await page.click('.tool', 'issue_refund');
  expect(await textsOf(page, 'dialog[open], .detail')).toEqual([]);
  expect(page.requests).toEqual([page.url]);
  expect(page.problems).toEqual([]);
});

test('the same way can be gone by keyboard', async () => {
  const { page } = await openReport(shop);
  for (const text of ['issue_refund', 'timed out', 'Open its session']) {
    await tabTo(page, text);
    await page.press('Enter');
  }
  expect(await textsOf(page, 'dialog[open] [aria-current] b')).toEqual(['issue_refund']);
  await page.press('Escape');
  expect(await focused(page)).toBe('Open its session');
});

test('an opened row follows its tool through sorting and filtering', async () => {
  const { page } = await openReport(shop);
  await page.click('.tool', 'get_order');
  await sortBy(page, 'Calls');
  expect(await textsOf(page, '.tool:has(+ .opened) button')).toEqual(['get_order']);

  await page.click('#filter');
  await page.type('Timed OUT');
  expect(await toolsInOrder(page)).toEqual(['issue_refund']);
  expect(await textsOf(page, '#shown, .opened:not([hidden])')).toEqual(['1 of 5']);
  expect(await textsOf(page, '[aria-label=Failures] tbody tr:not([hidden])')).toHaveLength(1);
});

test.each([
  ['light', { width: 1240 }],
  ['dark', { width: 1240, scheme: 'dark' }],
  ['phone', { width: 390 }],
])('the %s page fits its window, opened too', async (name, view) => {
  const { page } = await openReport(shop, view);
  await openFirstSession(page);
  const rightEdges = await page.evaluate(() =>
    [...document.querySelectorAll('.card, .detail, pre, dialog')].map((node) => node.getBoundingClientRect().right),
  );
  expect(Math.max(...rightEdges)).toBeLessThanOrEqual(view.width);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(view.width);
  keepScreenshot(`${name}-session`, await page.screenshot());
  await page.press('Escape');
  keepScreenshot(name, await page.screenshot(await page.evaluate(() => document.documentElement.scrollHeight)));
});

test('findings, charts and the tool table fit one desktop screen', async () => {
  const { page } = await openReport(shop);
  const bottomOfTools = () => document.querySelector('.card:has(.tool)').nextElementSibling.offsetTop;
  expect(await page.evaluate(bottomOfTools)).toBeLessThan(1080);
  await page.click('.tool', 'issue_refund');
  keepScreenshot('top', await page.screenshot(await page.evaluate(bottomOfTools)));
});
