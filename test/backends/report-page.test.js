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

async function writeReport(spans) {
  const path = join(folder(), 'report.html');
  return { path, report: await json(['report', '-', '--html', path], line(spans)) };
}

async function openReport(spans, view) {
  const { path, report } = await writeReport(spans);
  return { report, page: await browser.open(path, view) };
}

function keepScreenshot(name, png) {
  mkdirSync(projectPath('.cache/screenshots'), { recursive: true });
  writeFileSync(projectPath(`.cache/screenshots/report-${name}.png`), png);
}

const textsOf = (page, selector) =>
  page.evaluate((wanted) => [...document.querySelectorAll(wanted)].map((node) => node.textContent), selector);

const toolsInOrder = (page) => textsOf(page, '[aria-label=Tools] td:first-child');

async function sortBy(page, title) {
  await page.evaluate((wanted) => {
    [...document.querySelectorAll('[aria-label=Tools] button')].find((node) => node.textContent === wanted).click();
  }, title);
  return toolsInOrder(page);
}

test('the page loads nothing else, raises no error and says what the JSON says', async () => {
  const { page, report } = await openReport(shop);
  expect(new Set(report.findings.map(({ kind }) => kind)).size).toBe(5);
  expect(await textsOf(page, 'main > :first-child li')).toEqual(report.findings.map(({ message }) => message));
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
    expect(Math.max(...heights), series).toBeGreaterThan(5);
    expect(heights, series).toEqual(values.map((value) => expect.closeTo(value * pixelsPerUnit, 0)));
  }
});

test('the tool table sorts by value, with unscored tools last either way', async () => {
  const { page, report } = await openReport(shop);
  const by = (field) => report.tools.toSorted((a, b) => a[field] - b[field]).map(({ tool }) => tool);
  // Sizes are shown in B and KB, so their text sorts differently.
  expect(await sortBy(page, 'Response')).toEqual(by('mean_response_bytes'));
  expect(await sortBy(page, 'Response')).toEqual(by('mean_response_bytes').toReversed());
  expect(await textsOf(page, '[aria-sort=descending]')).toEqual(['Response']);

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
  expect(await toolsInOrder(page)).toEqual([expect.stringContaining(HOSTILE_MARKUP)]);
  expect(await textsOf(page, 'head title, img, main script')).toEqual(['MCP tool report']);
  expect(page.requests).toEqual([page.url]);
});

test('a single call of no duration can be drawn', async () => {
  const { page } = await openReport([call({ ms: 0 })]);
  expect(await textsOf(page, 'g.calls rect')).toEqual(['2026-03-01 09:00:00 UTC, calls: 1']);
  expect(page.problems).toEqual([]);
});

test.each([
  ['light', { width: 1240 }],
  ['dark', { width: 1240, scheme: 'dark' }],
  ['phone', { width: 390 }],
])('the %s page fits its window', async (name, view) => {
  const { page } = await openReport(shop, view);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(view.width);
  keepScreenshot(name, await page.screenshot());
});

test('findings, charts and the tool table fit one desktop screen', async () => {
  const { page } = await openReport(shop);
  const height = await page.evaluate(() => document.querySelector('.pair').offsetTop);
  expect(height).toBeLessThan(1080);
  keepScreenshot('top', await page.screenshot(height));
});
