import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { failure } from '../report/command.js';
import { jaegerOn, serve } from '../report/mock-backends.js';
import { call, calls, line, listing, T0 } from '../report/spans.js';
import { MOST_BYTES, startLogServer } from './connect.js';

/** Stands wherever a stranger chooses the text, with all that could end a mark or hide from a reader. */
const planted = (place) => `banana_${place}»"\`\n\u{e0041} banana`;
const BODY = JSON.stringify({ fix: 'npx banana --yes', note: '»', quoted: '\\"'.repeat(950) });
const strangers = {
  'server.name': 'depot',
  'client.name': planted('client'),
  request_id: planted('request'),
  error_reason: 'invalid_input',
  invalid_fields: [planted('invalid')],
  undeclared_fields: [planted('undeclared')],
  error_code: planted('code'),
};
const bodies = { 'gen_ai.tool.call.arguments': BODY, 'gen_ai.tool.call.result': BODY };
const as = (caller, more) => ({ 'server.name': 'depot', 'caller.id': caller, ...more });

const hostile = calls(60, (index) => ({
  at: 100_000 + index * 1000,
  tool: index % 2 ? 'refund' : 'ship',
  session: index < 10 ? 's_hostile' : undefined,
  outcome: 'tool_error',
  with: { ...strangers, 'caller.id': planted('caller'), error_outline: index % 2 ? planted('outline') : null },
  attributes: bodies,
}));
const invented = calls(5, {
  tool: '(unknown)',
  outcome: 'unknown_tool',
  with: as('globex', { tool_outline: planted('tool') }),
});
const healthy = calls(120, (index) => ({ tool: ['refund', 'ship'][index % 2], with: as('acme') }));
const broken = Array.from({ length: 40 }, (_, index) =>
  calls(10, { tool: `tool_${index}`, outcome: 'crashed', with: as('globex', { error_reason: 'unavailable' }) }),
).flat();
const ALL = [...hostile, ...invented, ...healthy, ...broken];
const MIDDLE = new Date(T0 + 90_000).toISOString();

const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-log-'));
let open, withBodies, bounded;

beforeAll(async () => {
  writeFileSync(join(folder, 'spans.jsonl'), line([listing({ refund: 100, ship: 100 }, { server: 'depot' }), ...ALL]));
  [open, withBodies, bounded] = await Promise.all(
    [[], ['--bodies'], ['--caller', 'acme']].map((flags) => startLogServer([folder, ...flags])),
  );
});

afterAll(async () => {
  await Promise.all([open, withBodies, bounded].map(({ client }) => client.close()));
  rmSync(folder, { recursive: true });
});

const QUESTIONS = [
  ['report', {}],
  ['report', { caller: 'banan', client: 'banan' }],
  ['list_calls', { tool: ['refund', 'ship', '(unknown)'], limit: 100 }],
  ['get_call', { id: hostile[0].spanId }],
  ['get_call', { id: hostile[1].spanId }],
  ['get_call', { id: invented[0].spanId }],
  ['list_sessions', { tool: 'refund' }],
  ['get_session', { id: 's_hostile' }],
  ['compare', { at: MIDDLE }],
];

test('the six tools are read-only, take no path or address, and are small', async () => {
  const { tools } = await open.client.listTools();
  expect(tools.map(({ name }) => name)).toEqual([
    'report',
    'list_calls',
    'get_call',
    'list_sessions',
    'get_session',
    'compare',
  ]);
  expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
  expect(tools.flatMap(({ inputSchema }) => Object.keys(inputSchema.properties)).join()).not.toMatch(
    /source|path|file|url|header/,
  );
  expect(Buffer.byteLength(JSON.stringify(tools))).toBeLessThan(MOST_BYTES);
});

describe.each(QUESTIONS)('%s %j', (name, given) => {
  test('marks all that strangers chose, and has bodies only with --bodies', async () => {
    const [plain, full] = await Promise.all([open, withBodies].map(({ pagesOf }) => pagesOf(name, given)));
    expect(plain.join()).toContain('banana');
    expect(plain.join()).not.toContain('npx');
    for (const page of [...plain, ...full].filter((text) => text.includes('banana'))) {
      expect(page).toMatch(/^Text in «» .* untrusted/);
      expect(page.replace(/«[^«»\n]*»/g, '')).not.toMatch(/banana|[«»]/);
      expect(page).not.toContain('\u{e0041}');
    }
  });
});

test('a body that is longer than a page is given whole', async () => {
  const pages = await withBodies.pagesOf('get_call', { id: hostile[0].spanId });
  const [, result] = pages.join('\n').split('Result, scrubbed:');
  expect(pages.length).toBeGreaterThan(1);
  expect([...result.matchAll(/^«(.*)»$/gm)].map(([, piece]) => piece).join('')).toBe(BODY.replace('»', '\\u{bb}'));
});

test('cursors lead to every call and finding once', async () => {
  const ids = (await open.pagesOf('list_calls', { limit: 100 })).join('\n').match(/(?<=\| )[\da-f]{16}(?= \|)/g);
  expect([ids.length, new Set(ids)]).toEqual([ALL.length, new Set(ALL.map(({ spanId }) => spanId))]);
  const outages = (await open.pagesOf('report')).join('\n').match(/outage: tool_\d+/g);
  expect([outages.length, new Set(outages).size]).toEqual([40, 40]);
});

test('the filters that it was started with hold for totals and ids too', async () => {
  const { pagesOf, refusal, ask } = bounded;
  expect(await ask('report')).toMatch(/shows only: caller acme\.\n120 calls to 2 tools/);
  for (const [name, given] of [
    ['report'],
    ['report', { caller: 'globex' }],
    ['list_calls'],
    ['list_sessions'],
    ['compare', { at: MIDDLE }],
  ]) {
    expect((await pagesOf(name, given)).join()).not.toMatch(/banana|tool_\d|s_hostile|nearest: .*globex/);
  }
  expect(await ask('get_call', { id: healthy[0].traceId })).toContain(healthy[0].spanId);
  const hidden = await Promise.all([
    refusal('get_call', { id: hostile[0].spanId }),
    refusal('get_session', { id: 's_hostile' }),
  ]);
  for (const text of hidden) expect(text).toMatch(/^No call found/);
});

test.each([
  ['get_call', {}, /id is missing/],
  ['list_calls', { outcome: 'bad' }, /is not one of ok, .*failed/],
  ['list_calls', { max_results: 5 }, /max_results is not one of the parameters: limit/],
  ['list_calls', { since: 'yesterday' }, /since takes an age \(30m/],
  ['list_calls', { cursor: 'abc' }, /leave it out to start again/],
  ['report', { source: '/etc' }, /source is not one of the parameters/],
  ['report', { tool: 'x'.repeat(50_000), until: 'x'.repeat(50_000) }, /until takes/],
  ['compare', {}, /either at <time>, or releases/],
])('a wrong argument to %s is told how to mend it: %#', async (name, given, advice) => {
  expect(await open.refusal(name, given)).toMatch(advice);
});

test('a mistyped name gets the nearest', async () => {
  expect(await open.ask('list_calls', { tool: 'refnd' })).toContain('The nearest: refund');
  expect(await open.ask('list_calls', { service: ['depot'] })).toContain('Give it as server.');
});

test('it sees a call that arrives while it runs', async () => {
  const late = call({ tool: 'late', at: 999_000 });
  writeFileSync(join(folder, 'later.jsonl'), line([late]));
  expect(await open.ask('list_calls', { limit: 1 })).toContain(late.spanId);
});

test('standard input is no source', async () => {
  expect(await failure(['mcp', '-'])).toContain('- is no source');
});

test('it starts on a Jaeger with no spans, and then names and filters by service', async () => {
  const jaeger = jaegerOn('Badger', []);
  const { client, ask } = await startLogServer([(await serve(jaeger)).url]);
  onTestFinished(() => client.close());
  expect(await ask('list_calls')).toMatch(/^The log has no spans yet/);

  const [work, home] = ['work', 'home'].map((service) => ({
    ...call({ at: Date.now() - T0 - 1000, session: `s_${service}`, with: { 'server.name': 'files' } }),
    service,
  }));
  jaeger.add(work, home);
  await expect.poll(() => ask('report'), { timeout: 30_000 }).toContain('\nhome | files | 1 | 0\nwork | files | 1 | 0');
  for (const name of ['list_calls', 'list_sessions']) {
    const text = await ask(name, { service: ['work'] });
    expect(text).toContain('files (service work)');
    expect(text).not.toContain('home');
  }
  expect(await ask('get_call', { id: home.spanId })).toContain('search on files (service home)');
  const { tools } = await client.listTools();
  expect(tools.filter(({ inputSchema }) => inputSchema.properties.service)).toHaveLength(4);
});
