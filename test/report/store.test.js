import { appendFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { ask, parametersOf } from '../../dist/report/queries/ask.js';
import { readFilter } from '../../dist/report/queries/filters.js';
import { jsonSchemaOf } from '../../dist/report/queries/parameter.js';
import { QUESTIONS } from '../../dist/report/queries/questions.js';
import { SpanLog } from '../../dist/report/store/span-log.js';
import { folder } from './command.js';
import { jaegerDownload } from './downloads.js';
import { jaegerOn, serve } from './mock-backends.js';
import {
  call,
  calls,
  exportRequest,
  line,
  listing,
  request,
  seededRandom,
  sending,
  span,
  T0,
  taskEnd,
} from './spans.js';

async function open(source, narrowing = {}) {
  const input = { sources: [source], headers: [], keepsBodies: true, mayBeEmpty: true };
  const log = await SpanLog.open({ ...input, narrowing: { withContext: true, ...narrowing } });
  const answer = (name, given = {}, door = {}) =>
    ask(name, given).answer({ store: log.store, withBodies: true, ...door });
  return { log, answer };
}

test('spans that come a few at a time, in any order, give the report of all at once', async () => {
  const random = seededRandom(3);
  const pick = (...items) => items[Math.floor(random() * items.length)];
  const spans = Array.from({ length: 500 }, (_, n) => {
    const at = Math.floor(random() * 600) * 1000;
    const shared = {
      at,
      ms: n % 40 === 7 ? 90_000 : pick(0, 10, 10, 5000),
      tool: pick('a', 'b'),
      outcome: pick('ok', 'ok', 'tool_error'),
    };
    if (n % 25 === 0)
      return [
        call({ ...shared, session: 's', with: { task_id: `t${n}` } }),
        taskEnd(`t${n}`, { at: at + 9000, outcome: 'crashed' }),
      ];
    if (n % 25 === 1)
      return [
        span({ trace: `t${n % 7}` }),
        call({ ...shared, session: null, trace: `t${n % 14}`, with: { retry_scope: 'trace' } }),
      ];
    return call(
      sending(
        { id: pick(1, 2) },
        { ...shared, session: pick('s', 't', 'u'), with: { 'server.name': n % 50 === 49 ? pick('x', 'y') : null } },
      ),
    );
  })
    .flat()
    .map((one) => [random(), one])
    .sort(([a], [b]) => a - b)
    .map(([, one]) => one);

  const path = folder();
  const followed = await open(path);
  for (let first = 0; first < spans.length; first += 9) {
    appendFileSync(join(path, `${first % 2}.jsonl`), line(spans.slice(first, first + 9)));
    await followed.log.refresh();
  }
  const whole = await open(path);
  expect(whole.answer('report').totals.retries).toBeGreaterThan(50);
  for (const name of ['report', 'sessions', 'calls']) expect(followed.answer(name)).toEqual(whole.answer(name));
});

describe('following a folder', () => {
  test('waits for it to exist, and for a line to end', async () => {
    const path = join(folder(), 'later');
    const { log, answer } = await open(path);
    const text = Buffer.from(line([call({ tool: 'größe' })]));
    const cut = text.indexOf('ö') + 1;
    mkdirSync(path);
    appendFileSync(join(path, 'a.jsonl'), Buffer.concat([Buffer.from(line([call()])), text.subarray(0, cut)]));
    await log.refresh();
    expect(answer('calls')).toMatchObject({ calls: [{}], input: { damaged_lines: 1 } });
    appendFileSync(join(path, 'a.jsonl'), `${text.subarray(cut).toString('latin1')}damage\n`, 'latin1');
    await log.refresh();
    expect(answer('names').names.tool).toEqual(['größe', 'search']);
    expect(answer('calls').input).toMatchObject({
      spans: 2,
      damaged_lines: 1,
      first_damage: join(path, 'a.jsonl:3'),
      duplicate_spans: 0,
    });

    const { version } = log.store;
    await log.refresh();
    expect(log.store.version).toBe(version);
  });

  test('finds the bodies in a rotated file, and says when they are gone', async () => {
    const one = call(sending({ id: 1 }));
    const path = folder({ 'a.jsonl': line([one]) });
    const { log, answer } = await open(path);
    renameSync(join(path, 'a.jsonl'), join(path, 'a.jsonl.1'));
    writeFileSync(join(path, 'a.jsonl'), line([call()]));
    await log.refresh();
    expect(answer('calls').calls).toHaveLength(2);
    expect(answer('show', { id: one.spanId }).arguments).toEqual({ id: 1 });
    rmSync(join(path, 'a.jsonl.1'));
    expect(answer('show', { id: one.spanId })).toMatchObject({
      tool: 'search',
      arguments: null,
      missing_bodies: 'gone',
    });
  });

  test('gives a late call, and the call of a task once more when that ends', async () => {
    const path = folder({ 'a.jsonl': line([call({ session: 's', with: { task_id: 't_1' } })]) });
    const { log, answer } = await open(path);
    const { arrived } = answer('arrivals');
    appendFileSync(
      join(path, 'a.jsonl'),
      line([call({ tool: 'late', at: -9000 }), taskEnd('t_1', { at: 50, outcome: 'crashed' })]),
    );
    await log.refresh();
    expect(answer('arrivals', { after: arrived }).calls).toMatchObject([{ tool: 'late' }, { outcome: 'crashed' }]);
  });
});

test('a backend is asked again without duplicates, and one that is down becomes a warning', async () => {
  const now = () => Date.now() - T0;
  const jaeger = jaegerOn('Badger', [call({ at: now() - 5000 })]);
  let isDown = false;
  const { url } = await serve((asked) => (isDown ? [400, 'storage is down'] : jaeger(asked)));
  const { log, answer } = await open(url, { sinceMs: Date.now() - 60_000 });
  vi.useFakeTimers({ toFake: ['performance'] });
  onTestFinished(() => vi.useRealTimers());
  const refreshLater = () => (vi.advanceTimersByTime(3_600_000), log.refresh());

  const added = call(sending({ id: 1 }, { at: now() }));
  jaeger.add(added);
  isDown = true;
  await refreshLater();
  expect(answer('calls').input.source_warnings).toEqual([expect.stringContaining('storage is down')]);
  isDown = false;
  await refreshLater();
  expect(answer('report')).toMatchObject({ totals: { calls: 2 }, input: { duplicate_spans: 0, source_warnings: [] } });
  expect(answer('show', { id: added.spanId }).arguments).toEqual({ id: 1 });
});

describe('bodies are found', () => {
  const spans = calls(3, (n) => sending({ n, text: '{"traceId":"\\"}' }, { session: 's' }));

  test.each([
    ['compact', line(spans)],
    ['pretty-printed', JSON.stringify(exportRequest(spans), null, 1)],
    ['gzip', gzipSync(line(spans))],
    ["Jaeger's", JSON.stringify(jaegerDownload(spans))],
    [
      'long',
      `${' '.repeat(1_500_000)}${line(calls(1))}${spans.map((one) => line([one]).replace('{', `{${' '.repeat(700_000)}`)).join('')}`,
    ],
  ])('in a %s file', async (_, content) => {
    const { answer } = await open(folder({ 'a.json': content }));
    expect(answer('session', { id: 's' }).calls.map((one) => one.arguments.n)).toEqual([0, 1, 2]);
  });
});

test('bounds hold for every question, and so does leaving out bodies', async () => {
  const of = (who) => {
    const ours = {
      'caller.id': `${who}-key`,
      'server.name': `${who}-server`,
      'client.name': `${who}-client`,
      record_ids: ['secret'],
    };
    const options = {
      session: 's',
      outcome: 'crashed',
      tool: `${who}-tool`,
      with: { ...ours, error_outline: `${who} failed` },
    };
    return [
      ...calls(12, sending({ id: 'secret' }, options)),
      request('initialize', { outcome: 'error', with: ours }),
      listing({ [`${who}-idle`]: 9 }, { server: `${who}-server` }),
    ];
  };
  const [mine, theirs] = [of('mine'), of('theirs')];
  const { answer } = await open(folder({ 'a.jsonl': line([...mine, ...theirs]) }));
  const door = { bounds: readFilter({ caller: 'mine-key' }, String), withBodies: false };
  const given = {
    show: { id: mine[0].spanId },
    session: { id: 's' },
    compare: { at: '2026-03-01T09:00:05' },
    arrivals: { after: 0 },
    search_bodies: { search: 'id' },
    surroundings: { id: mine[0].spanId },
  };

  for (const name of Object.keys(QUESTIONS)) {
    const json = JSON.stringify(answer(name, given[name], door));
    expect(json, name).not.toMatch(new RegExp(['theirs', 'secret', ...theirs.map(({ spanId }) => spanId)].join('|')));
  }
  expect(answer('report', {}, door)).toMatchObject({ totals: { calls: 12 }, fixed_filter: { caller: ['mine-key'] } });
  expect(answer('calls', { caller: 'theirs-key' }, door)).toMatchObject({
    calls: [],
    unknown_names: [{ nearest: ['mine-key'] }],
  });
  expect(() => answer('show', { id: theirs[0].spanId }, door)).toThrow('No call found');
});

test('each service has its last call and its last failed connection', async () => {
  const [, newest] = calls(2);
  const died = request('initialize', {
    at: 9000,
    outcome: 'connection_closed',
    attributes: { 'process.exit.code': 3 },
  });
  const { answer } = await open(folder({ 'a.jsonl': line([newest, call(), died]) }));
  expect(answer('services').services).toMatchObject([
    { service: 'shop', last_call: { span_id: newest.spanId }, last_failed_connection: { exit_code: 3 } },
  ]);
});

test('parameters give a JSON Schema, and take JSON as well as text', () => {
  expect(jsonSchemaOf(parametersOf('session'))).toMatchObject({
    required: ['id'],
    properties: {
      limit: { type: 'integer' },
      reason: { type: 'array', items: { enum: expect.arrayContaining(['bug']) } },
    },
  });
  expect(ask('calls', { status: [429, '500'], retries: true, limit: 5, service: 'a' }).narrowing.services).toEqual([
    'a',
  ]);
  expect(() => ask('calls', { tools: 'a' })).toThrow(/tools is not one of the parameters: limit, cursor, since/);
  expect(() => ask('calls', { limit: [1, 2] })).toThrow('limit takes one value');
  expect(() => ask('show', {})).toThrow('id is missing');
});
