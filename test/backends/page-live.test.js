// Leaves screenshots in .cache/screenshots; docs/report.png is a copy of readme.png.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { column, focused, keepScreenshot, useChromium } from '../page/chromium.js';
import { serving } from '../page/serving.js';
import { BIN, folder } from '../report/command.js';
import { HOSTILE_MARKUP, hostileSpans } from '../report/hostile.js';
import { shopTraffic } from '../report/shop.js';
import { call, calls, line, listing, T0 } from '../report/spans.js';

const open = useChromium();
const shop = shopTraffic();
const SPAN_IDS = column('Calls', 8);
const LATER = 10_000_000;

async function openServed(spans, { flags = [], ...view } = {}) {
  const path = folder();
  const add = (...more) => appendFileSync(join(path, 'a.jsonl'), line(more));
  if (spans.length > 0) add(...spans);
  const server = await serving([path, ...flags]);
  onTestFinished(server.stop);
  return { path, add, server, page: await open(server.address, view) };
}

const hashOf = (page) => page.evaluate(() => location.hash);
const newest = async (page) => (await page.texts(SPAN_IDS))[0];

test("with no spans it says what to do, and then shows a wrapped server's call", async () => {
  const { page, path } = await openServed([]);
  expect(await page.texts('.welcome code')).toEqual(
    expect.arrayContaining([path, `mcp-spans setup --dir ${path}`, 'mcp-spans doctor']),
  );
  expect(await page.violations()).toEqual([]);
  keepScreenshot('welcome', await page.screenshot());

  const server = fileURLToPath(
    new URL('../../node_modules/@modelcontextprotocol/server-filesystem/dist/index.js', import.meta.url),
  );
  const args = [BIN, 'wrap', '--dir', path, '--', process.execPath, server, folder()];
  const client = new Client({ name: 'operator', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: 'ignore' }));
  onTestFinished(() => client.close());
  await client.listTools();
  await client.callTool({ name: 'read_text_file', arguments: { path: 'absent.txt' } });
  await page.click('.feed a', 'read_text_file');
  expect(await page.texts('.verdict .ending')).toEqual(['tool_error']);
  expect(page.problems).toEqual([]);
});

test('the token leaves the address, every view has one, and Back and reload work', async () => {
  const { page, server } = await openServed(shop);
  await page.click('[aria-label=Tools] a', 'send_receipt');
  expect(await hashOf(page)).toBe('#/tool?name=send_receipt&on=shop');
  await page.back();
  expect([await hashOf(page), await page.evaluate(() => scrollY > 500)]).toEqual(['#/', true]);

  await page.click('nav a', 'Sessions');
  await page.click('label', 'ended on a failure');
  await page.click('tbody tr');
  await page.click('.lines .poor a');
  const shown = await page.texts('h2, dialog pre');
  await page.reload();
  expect(await page.texts('h2, dialog pre')).toEqual(shown);
  const tab = await open(`${server.origin}/${await hashOf(page)}`);
  expect(await tab.texts('h2, dialog pre')).toEqual(shown);
  await page.back();
  await page.back();
  expect(await hashOf(page)).toBe('#/sessions?ended_on_failure=true');

  expect(await page.evaluate(() => document.documentElement.outerHTML + document.cookie)).not.toContain(server.token);
  expect(page.requests.filter((url) => !url.startsWith(server.origin))).toEqual([]);
  expect(page.problems).toEqual([]);
});

test('without the token it says so, and when the server is gone it keeps what it showed', async () => {
  const { page, server } = await openServed(shop);
  const tools = await page.texts(column('Tools', 1));
  const stranger = await open(`${server.origin}/#mistaken`);
  expect(await stranger.texts('h1, table')).toEqual(['This page needs its token']);
  await server.stop();
  await expect.poll(() => page.texts('.state')).toEqual(['The server does not answer']);
  expect(await page.texts(column('Tools', 1))).toEqual(tools);
});

test('the list of calls is live, a slow call included, and holds while it is paused, scrolled or selected', async () => {
  const { page, add } = await openServed(shop);
  await page.click('nav a', 'Calls');
  const slow = call({ at: 0, ms: LATER });
  add(slow);
  await expect.poll(() => newest(page)).toBe(slow.spanId);

  const holds = [
    [() => page.click('button', 'Pause'), () => page.click('button', 'Resume')],
    [() => page.evaluate(() => scrollTo(0, 600)), () => page.click('.waiting button')],
    [() => page.drag('tbody td:nth-child(3)', 0.1, 0.8), () => page.click('h1')],
  ];
  for (const [index, [begin, end]] of holds.entries()) {
    await begin();
    const state = async () => [
      await page.texts(SPAN_IDS),
      await page.evaluate(() => [scrollY, String(getSelection())]),
    ];
    const before = await state();
    const added = call({ at: LATER + 1000 * (index + 1) });
    add(added);
    await expect.poll(() => page.texts('.waiting button')).toEqual(['1 new call']);
    expect(await state()).toEqual(before);
    await end();
    await expect.poll(() => newest(page)).toBe(added.spanId);
  }

  await page.drag('tbody td:nth-child(3)', 0.1, 0.8);
  await page.click('nav a', 'Overview');
  await expect.poll(() => page.texts('.state, .lead b')).toEqual(expect.arrayContaining(['Live', '1,180']));
});

test('a flood of calls leaves no gap and keeps the focus, and old calls that come late stay behind', async () => {
  const { page, add, server } = await openServed(calls(60));
  await page.click('nav a', 'Calls');
  const before = await page.texts(SPAN_IDS);
  add(...calls(60, (n) => ({ at: n - LATER })));
  await expect.poll(async () => (await server.ask('report')).totals.calls).toBe(120);
  await page.evaluate(() => document.querySelector('tbody td:last-child a').focus());
  expect(await page.texts(SPAN_IDS)).toEqual(before);

  const flood = calls(500, (n) => ({ at: LATER + n * 20 }));
  add(...flood);
  const latest = flood.slice(-50).map(({ spanId }) => spanId);
  await expect.poll(() => page.texts(SPAN_IDS)).toEqual([...latest.reverse(), before[0]]);
  expect(await focused(page)).toBe(before[0]);
});

test('new figures leave the order, the focus and what was opened as they are', async () => {
  const { page, add } = await openServed(shop);
  await page.click('summary', 'Also');
  await page.click('[aria-label=Tools] thead button', 'Calls');
  await page.evaluate(() => document.querySelector('[aria-label=Tools] tr:last-child a').focus());
  add(...calls(600, (n) => ({ at: LATER + n * 20, tool: 'send_receipt', with: { 'server.name': 'shop' } })));
  await expect.poll(async () => (await page.texts(column('Tools', 1)))[0]).toBe('send_receipt');
  expect([await focused(page), await page.texts('details[open]')]).toEqual(['send_receipt', [expect.any(String)]]);
});

test('a search finds calls and sessions far behind the first page, also by their bodies', async () => {
  const { page } = await openServed(shop);
  const [, oldest] = shop;
  await page.search(oldest.spanId.slice(4));
  expect(await page.texts(`${SPAN_IDS}, ${column('Sessions', 1)}`)).toEqual([oldest.spanId, 's_0']);
  await page.search('get_order "ord_7"');
  await expect.poll(() => page.texts('.match')).toEqual([expect.stringContaining('{"order_id":"ord_7"}')]);
  await page.back();
  expect([await hashOf(page), await page.evaluate(() => document.querySelector('[type=search]').value)]).toEqual([
    '#/',
    '',
  ]);
});

test('older calls come a page at a time', async () => {
  const spans = calls(120);
  const { page } = await openServed(spans);
  await page.click('nav a', 'Calls');
  const seen = await page.texts(SPAN_IDS);
  while ((await page.texts('.foot a')).includes('Older calls')) {
    await page.click('.foot a', 'Older calls');
    seen.push(...(await page.texts(SPAN_IDS)));
  }
  expect(seen).toEqual(spans.map(({ spanId }) => spanId).reverse());
});

test('a period, a filter and a drag across a chart narrow every view, which names them and its bounds', async () => {
  const recent = call({ at: Date.now() - T0 - 60_000, with: { 'server.name': 'shop' } });
  const { page } = await openServed([...shop, recent, call({ tool: 'other', with: { 'server.name': 'depot' } })], {
    flags: ['--server', 'shop'],
  });
  const total = async () => Number((await page.texts('.lead b'))[0].replace(',', ''));
  expect(await total()).toBe(shop.length);
  await page.evaluate(() => document.querySelector('[aria-label=Period]').focus());
  await page.press('ArrowDown');
  expect([await total(), await page.texts('.chips span')]).toEqual([1, ['server shop', 'since 15m']]);
  await page.click('.chips a');

  await page.click('button', 'Filter');
  await page.press('ArrowDown');
  await page.click('[aria-label=Value]');
  await page.type('shoop');
  await page.press('Enter');
  expect(await page.texts('.notice')).toEqual([expect.stringContaining('The nearest: shop')]);

  await page.go('#/?until=2026-03-02&outcome=failed');
  expect(await page.texts('.basis')).toEqual([expect.stringContaining('Findings and health come from all')]);
  const before = await total();
  await page.drag('.u-over', 0.1, 0.5);
  await page.until(() => location.hash.includes('since='));
  expect(await total()).toBeLessThan(before / 2);
  await page.click('nav a', 'Calls');
  expect((await page.texts('.chips span')).map((chip) => chip.split(' ')[0])).toEqual([
    'server',
    'since',
    'until',
    'outcome',
  ]);
  expect(await page.texts('tbody .ending.good')).toEqual([]);
});

test('it says when a period, a filter or its own bounds hide every call', async () => {
  const { page } = await openServed(calls(3));
  await page.go('#/calls?since=15m');
  expect(await page.texts('.welcome :is(h2, li)')).toEqual(['No calls in this period']);
  await page.go('#/?since=15m&outcome=failed');
  await page.click('.welcome a', 'Remove the filters');
  expect((await page.texts('.lead b'))[0]).toBe('3');
  const bounded = await openServed(calls(3), { flags: ['--since', '1h'] });
  expect(await bounded.page.texts('.welcome')).toEqual([expect.stringContaining('serve without --since')]);
});

test('Failed counts the calls that the filter of that name lists', async () => {
  const timeouts = calls(3, { outcome: 'cancelled', with: { error_reason: 'timeout' } });
  const { page } = await openServed([...timeouts, ...calls(2, { outcome: 'tool_error' })]);
  expect((await page.texts('.chart:first-child > dl > div')).slice(0, 2)).toEqual(['Failed2', 'Timed out3']);
  await page.go('#/calls?outcome=failed');
  expect(await page.texts(SPAN_IDS)).toHaveLength(2);
});

test('the latest release is compared with the one before', async () => {
  const { page, server } = await openServed(shop);
  await page.click('nav a', 'Releases');
  const { changes } = await server.ask('compare', { releases: '1.4.2,1.5.0' });
  expect(changes.length).toBeGreaterThan(1);
  expect(await page.texts('.changes p')).toEqual(changes.map(({ message }) => expect.stringContaining(message)));
});

test('hostile names stay text, and still lead to their calls', async () => {
  const { page } = await openServed(hostileSpans(), { width: 390 });
  for (const step of [['[aria-label=Servers] a'], ['.subject a'], ['[aria-label="Latest calls"] tbody tr']]) {
    await page.click(...step);
    expect((await page.texts('#page'))[0]).toContain(HOSTILE_MARKUP);
    expect(
      await page.evaluate(() => [document.querySelectorAll('img').length, document.documentElement.scrollWidth]),
    ).toEqual([0, 390]);
  }
  expect(await page.texts('dialog pre')).toHaveLength(2);
  expect(page.problems).toEqual([]);
});

/** Whatever reaches past the window or its own box, or is a span id but no link. */
function blemishes() {
  const isCut = (node) => node.getBoundingClientRect().right > innerWidth || node.scrollWidth > node.clientWidth + 1;
  const boxes = [...document.querySelectorAll('.card, .rows, tbody th, td, dd, pre, dialog, nav')].filter(isCut);
  const leaves = [...document.querySelectorAll('#page :not(a, a *)')].flatMap((node) => [...node.childNodes]);
  const bareIds = leaves.filter(({ nodeValue }) => /\b[\da-f]{16}\b/.test(nodeValue));
  return [...boxes, ...bareIds].map(({ textContent }) => textContent);
}

test.each([
  ['light', { width: 1280 }],
  ['dark', { width: 940, scheme: 'dark' }],
  ['phone', { width: 390 }],
])('every view fits the %s window, and axe-core finds nothing', async (name, view) => {
  const long = 'get_the_details_of_a_reservation_by_its_confirmation_code';
  const { page } = await openServed([...shop, call({ tool: long, at: 7e6 }), listing({ [long]: 1 })], view);
  const steps = {
    overview: ['nav a', 'Overview'],
    tool: ['.subject a'],
    call: ['.example a'],
    session: ['dialog .aside a'],
    ...Object.fromEntries(
      ['Calls', 'Sessions', 'Tools', 'Servers', 'Releases'].map((tab) => [tab.toLowerCase(), ['nav a', tab]]),
    ),
    filter: ['button', 'Filter'],
  };
  for (const [step, target] of Object.entries(steps)) {
    await page.click(...target);
    keepScreenshot(`${name}-${step}`, await page.screenshot(1200));
    expect([await page.evaluate(blemishes), await page.violations()], step).toEqual([[], []]);
  }
});

test('the first finding and the latest calls are on the first screen', async () => {
  const { page } = await openServed(shop);
  await page.texts('.feed');
  const bottoms = await page.evaluate(() =>
    ['.advice', '.feed li'].map((own) => document.querySelector(own).getBoundingClientRect().bottom),
  );
  expect(Math.max(...bottoms)).toBeLessThan(800);
  keepScreenshot(
    'readme',
    await page.screenshot(
      await page.evaluate(
        () => (document.querySelector('.card:has(.findings)').getBoundingClientRect().bottom + 12) | 0,
      ),
    ),
  );
});
