// test/backends/page-live.test.js clicks through the page in Chromium.
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { failure, folder, json, run } from '../report/command.js';
import { jaegerOn, serve as serveMock, tempo } from '../report/mock-backends.js';
import { call, calls, line, T0 } from '../report/spans.js';
import { serving } from './serving.js';

const PATIENTLY = { timeout: 30_000 };
const attributes = { 'gen_ai.tool.call.arguments': '{"id":"ord_1"}' };

async function servingForTest(args, options) {
  const server = await serving(args, options);
  onTestFinished(server.stop);
  return server;
}

describe('a served folder', () => {
  const spans = calls(12, (n) => ({ session: 's', outcome: n % 2 ? 'tool_error' : 'ok', attributes }));
  let path, server, authorization;

  beforeAll(async () => {
    path = mkdtempSync(join(tmpdir(), 'mcp-spans-serve-'));
    writeFileSync(join(path, 'a.jsonl'), line(spans));
    server = await serving([path]);
    authorization = `Bearer ${server.token}`;
  });
  afterAll(async () => {
    await server.stop();
    rmSync(path, { recursive: true });
  });

  test('prints its address, and gives the answers that the commands give', async () => {
    expect(server.stderr()).toMatch(/^listening on http:\/\/127\.0\.0\.1:\d+\/#[\w-]{32}\n$/);
    expect(await server.ask('report')).toEqual(await json(['report', path]));
    expect(await server.ask('show', { id: spans[3].spanId })).toEqual(await json(['show', path, spans[3].spanId]));
  });

  test.runIf(process.platform === 'linux')('listens on 127.0.0.1 alone', () => {
    const port = Number(new URL(server.origin).port).toString(16).toUpperCase().padStart(4, '0');
    const listening = new RegExp(String.raw`(\w+):${port} \w+:0000 0A`, 'g');
    const found = [...readFileSync('/proc/net/tcp', 'utf8').matchAll(listening)];
    expect(found.map(([, address]) => address)).toEqual(['0100007F']);
  });

  test('gives no data without the token in its header', async () => {
    const { token } = server;
    const others = [
      {},
      { authorization: 'Bearer ' },
      { authorization: `${authorization}x` },
      { cookie: `token=${token}` },
    ];
    for (const name of ['about', 'news', 'report', `calls?token=${token}`]) {
      for (const headers of others) expect((await server.request(`/api/${name}`, headers)).status).toBe(401);
    }
  });

  test('answers only its own host and origin, and only GET, on every route', async () => {
    const { port } = new URL(server.origin);
    const foreign = [
      ...[`localhost:${port}`, `rebound.example:${port}`, '127.0.0.1', '127.0.0.1:1'].map((host) => ({ host })),
      ...['null', 'http://127.0.0.1:1', `http://localhost:${port}`, 'https://other.example'].map((origin) => ({
        origin,
      })),
    ];
    for (const route of ['/', '/page.js', '/api/calls']) {
      const statusWith = async (more) => (await server.request(route, { authorization, ...more })).status;
      expect(await statusWith({ origin: server.origin })).toBe(200);
      for (const headers of foreign) expect(await statusWith(headers), JSON.stringify(headers)).toBe(403);
      for (const method of ['POST', 'PUT', 'DELETE', 'OPTIONS']) expect(await statusWith({ method })).toBe(405);
    }
  });

  test('sends a strict policy, no cookie, no CORS and never the token', async () => {
    for (const route of ['/', '/page.js', '/page.css', '/api/about', '/none']) {
      const { headers, body } = await server.request(route, { authorization });
      expect(headers['content-security-policy']).toMatch(/^default-src 'none';.*frame-ancestors 'none'/);
      expect(JSON.stringify(headers)).not.toMatch(/unsafe-|access-control|cookie/);
      expect(JSON.stringify(headers) + body).not.toContain(server.token);
    }
  });

  test.each([
    ['/api/calls?outcome=fine', 400, 'is not one of'],
    ['/api/calls?__proto__=1', 400, 'is not one of the parameters'],
    ['/api/news?after=soon', 400, 'whole number'],
    ['/api/show?id=none', 404, 'No call found'],
    ...['/api/constructor', '/../package.json', '//', '/%'].map((route) => [route, 404, 'nothing at this path']),
  ])('says what is wrong with %s', async (route, code, words) => {
    const { status, body } = await server.request(route, { authorization });
    expect([status, JSON.parse(body).error]).toEqual([code, expect.stringContaining(words)]);
  });

  test('tells of new calls that pass the filter, which can then be looked up', async () => {
    const start = await server.ask('news');
    expect(start.calls).toEqual([]);
    const waiting = server.ask('news', { seen: start.version, after: start.arrived, tool: 'late' });
    const added = [call({ tool: 'other' }), call({ tool: 'late', attributes })];
    appendFileSync(join(path, 'a.jsonl'), line(added));
    const news = await waiting;
    expect(news.calls.map(({ span_id }) => span_id)).toEqual([added[1].spanId]);
    expect((await server.ask('show', { id: added[1].spanId })).arguments).toEqual({ id: 'ord_1' });
    expect((await server.ask('news', { after: news.arrived })).calls).toEqual([]);
  });

  test('names a port that is taken', async () => {
    const { port } = new URL(server.origin);
    expect(await failure(['serve', path, '--port', port])).toContain(`Cannot listen on port ${port}`);
  });
});

test.each([
  [['--port', '65536'], '--port takes a number'],
  [['--since', 'lately'], '--since takes an age'],
  [['--trace-url', 'javascript:{trace_id}'], '--trace-url takes an http'],
])('refuses %j', async (flags, words) => {
  expect(await failure(['serve', ...flags])).toContain(words);
});

test('filters and --no-bodies bound every answer, from a default folder that is yet to be made', async () => {
  const path = join(folder(), 'spans');
  const server = await servingForTest(['--tool', 'mine', '--no-bodies'], { env: { MCP_SPANS_DIR: path } });
  expect(server.stderr()).toContain(`${path} does not exist yet`);
  const { version: seen } = await server.ask('news');
  const spans = ['mine', 'secret', 'mine'].map((tool, at) => call({ tool, at, session: 's', attributes }));
  mkdirSync(path);
  writeFileSync(join(path, 'a.jsonl'), line(spans));
  await expect.poll(async () => (await server.ask('news', { seen, after: 0 })).calls, PATIENTLY).toHaveLength(2);

  const answers = await Promise.all([
    ...['report', 'names', 'samples', 'search_calls', 'search_sessions'].map((name) => server.ask(name)),
    ...['show', 'surroundings'].flatMap((name) => spans.map(({ spanId }) => server.ask(name, { id: spanId }))),
    server.ask('session', { id: 's' }),
    server.ask('search_calls', { search: 'secret' }),
    server.ask('search_bodies', { search: 'ord' }),
  ]);
  expect(JSON.stringify(answers)).toContain(spans[2].spanId);
  expect(JSON.stringify(answers)).not.toMatch(/secret|ord_1/);
  expect(await server.stop()).toBe(0);
});

test.runIf(process.platform === 'linux')(
  '--open keeps the token off the command line, and leaves nothing',
  async () => {
    const [home, bin] = [folder(), folder()];
    writeFileSync(join(bin, 'xdg-open'), `#!/bin/sh\necho "$@" > '${bin}/opened'\n`, { mode: 0o755 });
    const server = await servingForTest([home, '--open'], { env: { HOME: home, PATH: bin } });
    const opened = () => readFileSync(join(bin, 'opened'), 'utf8').trim();
    await expect.poll(opened, PATIENTLY).toContain(home);
    expect(opened()).not.toContain(server.token);
    expect(statSync(opened()).mode & 0o777).toBe(0o600);
    expect(readFileSync(opened(), 'utf8')).toContain(`url=${server.address}"`);
    await server.ask('about');
    await expect.poll(() => readdirSync(home), PATIENTLY).toEqual([]);
  },
);

test('follows Jaeger, and serves on where there is no browser to open', async () => {
  const now = Date.now() - T0;
  const backend = jaegerOn('Badger', [call({ at: now - 60_000 })]);
  const { url } = await serveMock(backend);
  const home = folder();
  const server = await servingForTest([url, '--since', '1h', '--open'], { env: { HOME: home, PATH: home } });
  await expect.poll(server.stderr, PATIENTLY).toContain('Cannot open a browser');
  expect(readdirSync(home)).toEqual([]);

  const { version: seen } = await server.ask('news');
  const added = call({ at: Date.now() - T0 - 100, attributes });
  backend.add(added);
  expect((await server.ask('news', { seen, after: 0 })).calls).toMatchObject([{ span_id: added.spanId }]);
  expect((await server.ask('show', { id: added.spanId })).arguments).toEqual({ id: 'ord_1' });
});

test.each([
  ['Jaeger', () => jaegerOn('Badger', [])],
  ['Tempo', () => tempo([], { cutoffS: 0 })],
])('starts on a %s that has no spans yet, and picks them up', async (_, make) => {
  const backend = make();
  const server = await servingForTest([(await serveMock(backend)).url]);
  expect(server.stderr()).toMatch(/^No spans yet/);
  const added = call({ at: Date.now() - T0 - 5000 });
  backend.add(added);
  await expect
    .poll(async () => (await server.ask('search_calls')).calls, PATIENTLY)
    .toMatchObject([{ span_id: added.spanId }]);
});

test("an address that is no backend's is an error", async () => {
  const { url } = await serveMock(() => [404]);
  expect(await failure(['serve', url, '--port', '0'])).toContain('has no Jaeger query API');
});

test('a release arrives with its first call, whatever is selected, and its timeouts are counted', async () => {
  const spans = calls(20, (n) => ({
    tool: n === 5 || n > 16 ? 'rare' : 'search',
    outcome: n < 15 ? 'ok' : 'cancelled',
    with: {
      'server.name': 'shop',
      'server.version': n < 10 || n === 13 ? '1' : '2',
      error_reason: n < 15 ? null : 'timeout',
    },
  }));
  const path = folder();
  writeFileSync(join(path, 'a.jsonl'), line(spans));
  const server = await servingForTest([path]);
  const timeAt = (seconds) => new Date(T0 + seconds * 1000).toISOString();
  for (const filter of [{}, { since: timeAt(12) }, { tool: 'rare' }, { outcome: 'cancelled' }]) {
    const { releases } = await server.ask('report', filter);
    expect(releases.filter(({ arrived_at }) => arrived_at)).toMatchObject([{ release: '2', arrived_at: timeAt(10) }]);
  }
  expect((await run(['report', path])).stdout).toMatch(/Errors +Timed out\n *2 .* 0% +55\.6%\n *1 .* 0% +0%/);
  expect(await server.ask('report')).toMatchObject({ servers: [{ timed_out: 5 }], clients: [{ timed_out: 5 }] });
});
