// Usage: node bench/serve.js [calls] [--browser]
// Times how soon a call that is written to a large folder reaches the page, while the server is idle and while it is
// asked for one report after another. With --browser, until Chromium has drawn it. The target, for a million: a second.
import assert from 'node:assert/strict';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { startBrowser } from '../test/page/browser.js';
import { serving } from '../test/page/serving.js';
import { call, line } from '../test/report/spans.js';

const { values, positionals } = parseArgs({ options: { browser: { type: 'boolean' } }, allowPositionals: true });
const CALLS = Number(positionals[0] ?? 1_000_000);
const SPANS_PER_LINE = 256;
const ROUNDS = 30;

function nthCall(n) {
  return call({
    at: n * 50,
    ms: 1 + (n % 39_700) / 100,
    tool: `tool_${n % 41}`,
    session: `s_${(n >> 3).toString(16).padStart(16, '0')}`,
    args: String(n),
    outcome: n % 10 === 0 ? 'tool_error' : 'ok',
    bytes: 200 + (n % 9000),
    attributes: { 'gen_ai.tool.call.arguments': JSON.stringify({ order_id: `ord_${n}` }) },
    with: { 'server.name': 'shop', 'server.version': n < CALLS / 2 ? '1.4.0' : '1.5.0' },
  });
}

async function msOf(work) {
  const startMs = performance.now();
  await work();
  return Math.round(performance.now() - startMs);
}

/** Each of these two gives a function that resolves when a span has come. */
async function followNews(server) {
  let news = await server.ask('news');
  return async ({ spanId }) => {
    while (!news.calls.some(({ span_id }) => span_id === spanId))
      news = await server.ask('news', { seen: news.version, after: news.arrived });
  };
}

async function watchPage(browser, server) {
  const page = await browser.open(server.address);
  await page.texts('.feed');
  return ({ spanId }) => page.until((id) => document.querySelector(`.feed [href$="${id}"]`) !== null, spanId);
}

const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-bench-'));
const write = (spans) => appendFileSync(join(folder, 'spans.jsonl'), line(spans));
let written = 0;
let server, browser;
try {
  while (written < CALLS)
    write(Array.from({ length: Math.min(SPANS_PER_LINE, CALLS - written) }, () => nthCall(written++)));
  console.log(`${CALLS} calls; Node ${process.version}, ${cpus().length} x ${cpus()[0].model}`);
  const print = (name, figure) => console.log(`  ${name.padEnd(40)} ${figure}`);
  print('listening after', `${await msOf(async () => (server = await serving([folder])))} ms`);

  for (const [name, search] of [
    ['report'],
    ['search_calls', 'tool_7 error'],
    ['search_calls', 'absent'],
    ['search_calls', '404'],
    ['search_sessions', 's_000000000000001'],
  ]) {
    const ms = await msOf(async () => assert.equal((await server.ask(name, search && { search })).error, undefined));
    print(`${name} ${search ?? ''}`, `${ms} ms`);
  }

  browser = values.browser && startBrowser();
  const arrival = await (browser ? watchPage(browser, server) : followNews(server));
  for (const isBusy of [false, true]) {
    const times = [];
    const asking = (async () => {
      while (isBusy && times.length < ROUNDS) await server.ask('report');
    })();
    while (times.length < ROUNDS) {
      // So that it comes at any moment between two looks at the folder.
      await sleep(200 * Math.random());
      const added = nthCall(written++);
      write([added]);
      times.push(await msOf(() => arrival(added)));
    }
    await asking;
    times.sort((a, b) => a - b);
    print(
      `a new call, ${isBusy ? 'between reports without a break' : 'idle'}`,
      `median ${times[ROUNDS / 2]} ms, at most ${times.at(-1)} ms`,
    );
  }
  if (process.platform === 'linux') {
    const [, kilobytes] = /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'));
    print('memory at most', `${Math.round(kilobytes / 1024)} MB`);
  }
} finally {
  await Promise.all([browser?.stop(), server?.stop()]);
  rmSync(folder, { recursive: true });
}
