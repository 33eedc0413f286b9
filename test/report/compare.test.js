import { describe, expect, test } from 'vitest';
import { fisherExact, normalTails } from '../../dist/report/analysis/chance.js';
import { failure, folder, json, run } from './command.js';
import { falseAlarms } from './simulated-traffic.js';
import { calls, line, listing } from './spans.js';

const HOUR_MS = 3_600_000;
const AT = ['--at', '2026-03-01T10:00'];
const CRASHED = { outcome: 'crashed' };
const later = (count, options = () => ({})) => calls(count, (n) => ({ at: HOUR_MS + n * 1000, ...options(n) }));
const every = (nth, options) => (n) => (n % nth === 0 ? options : {});
const compare = (spans) => json(['compare', '-', ...AT], line(spans));

test.each([
  ['error_rate', every(50, CRASHED), every(4, CRASHED), 0.02, 0.25],
  ['cancelled_rate', () => ({}), () => ({ outcome: 'cancelled' }), 0, 1],
  ['empty_rate', () => ({}), () => ({ with: { is_empty: true } }), 0, 1],
  ['p50_ms', (n) => ({ ms: n < 20 ? 900 : 100 }), (n) => ({ ms: n < 20 ? 900 : 200 }), 100, 200],
  ['p95_ms', (n) => ({ ms: 100 + n }), (n) => ({ ms: n % 10 === 0 ? 5000 + n : 100 + n }), 289, 5090],
  ['mean_estimated_tokens', (n) => ({ bytes: 2000 + (n % 2) * 8 }), () => ({ bytes: 8000 }), 501, 2000],
])('a change in %s is worse one way and better the other', async (measure, good, bad, before, after) => {
  const [worsened, mended] = await Promise.all([
    compare([...calls(200, good), ...later(200, bad)]),
    compare([...calls(200, bad), ...later(200, good)]),
  ]);
  expect(worsened.changes).toMatchObject([{ tool: 'search', measure, before, after, worse: true }]);
  expect(mended.changes).toMatchObject([{ measure, before: after, after: before, worse: false }]);
});

test('results that are no longer withheld are no change in the empty rate', async () => {
  const withheld = calls(200, { with: { is_empty: null } });
  expect((await compare([...withheld, ...later(200, every(3, { with: { is_empty: true } }))])).changes).toEqual([]);
});

test('a few huge answers are a change in tokens', async () => {
  const huge = (n) => ({ bytes: n % 8 === 0 ? 200_000 : 2000 + n });
  const { changes } = await compare([...calls(200, (n) => ({ bytes: 2000 + n })), ...later(200, huge)]);
  expect(changes).toMatchObject([{ measure: 'mean_estimated_tokens', worse: true }]);
});

test('a server that has only one of the releases is left out', async () => {
  const on = (server, version) => calls(50, { with: { 'server.name': server, 'server.version': version } });
  const content = line([...on('shop', '1.0'), ...on('shop', '2.0'), ...on('mail', '1.0')]);
  expect(await json(['compare', '-', '--releases', '1.0,2.0'], content)).toMatchObject({
    changes: [],
    before: { calls: 50 },
  });
});

test('more retries, and more failures without isError', async () => {
  const unflagged = (n) => ({ session: `s${n >> 1}`, with: { unflagged_error: n % 2 === 0 } });
  const { changes } = await compare([
    ...calls(100, every(100, { with: { unflagged_error: true } })),
    ...later(100, unflagged),
  ]);
  expect(changes).toMatchObject([
    { measure: 'retry_rate', before: 0, after: 0.5 },
    { measure: 'unflagged_errors', before: 1, after: 50 },
  ]);
});

test('a new kind of failure is a change, though as many calls fail', async () => {
  const failing = (error_outline) => every(5, { ...CRASHED, with: { error_outline } });
  const { changes } = await compare([...calls(100, failing('… not found')), ...later(100, failing('… timed out'))]);
  expect(changes).toMatchObject([
    { measure: 'failures', before: 0, after: 20, worse: true, message: expect.stringContaining('"… timed out"') },
    { measure: 'failures', before: 20, after: 0, worse: false },
  ]);
});

describe('no change is claimed for', () => {
  test.each([
    ['what chance explains', calls(30, every(30, CRASHED)), later(30, every(6, CRASHED))],
    ['what is too small to matter', calls(200, { ms: 2 }), later(200, () => ({ ms: 9 }))],
    ['one session that loops', calls(200), later(200, (n) => n < 40 && { ...CRASHED, session: 'stuck' })],
    [
      'spans that begin to have outlines and text sizes',
      calls(200, (n) => ({ bytes: 9000, ...every(5, CRASHED)(n) })),
      later(200, (n) => ({
        bytes: 9000,
        ...every(5, CRASHED)(n),
        with: { text_bytes: 4000, error_outline: 'failed' },
      })),
    ],
  ])('%s', async (_, before, after) => {
    expect(await compare([...before, ...after])).toMatchObject({ changes: [], compared_tools: 1 });
  });

  // test/soak has the long run of this.
  test('equal traffic over 40 tools, in 95% of runs', () => {
    const runs = Array.from({ length: 40 }, (_, seed) => falseAlarms(seed, 40));
    expect(runs.filter(({ length }) => length > 0).length).toBeLessThan(2);
  });
});

test('releases: the worst comes first, tools come and go, and too few calls are said', async () => {
  const release = (version, tools, own) => [
    listing(Object.fromEntries(tools.map((tool) => [tool, 100])), { version }),
    ...own.flatMap(([tool, count, options = () => ({})]) =>
      calls(count, (n) => ({ tool, ...options(n), with: { 'server.version': version } })),
    ),
  ];
  const content = line([
    ...release(
      '1.0',
      ['old', 'rare'],
      [
        ['a', 100, every(100, CRASHED)],
        ['b', 100, every(100, CRASHED)],
        ['old', 2],
        ['rare', 3],
      ],
    ),
    ...release(
      '2.0',
      ['new', 'rare'],
      [
        ['a', 100, every(4, CRASHED)],
        ['b', 100, every(2, CRASHED)],
        ['new', 1],
        ['rare', 9],
      ],
    ),
  ]);
  const { code, stdout, stderr } = await run(['compare', '-', '--releases', '1.0,2.0', '--fail-on-worse'], content);
  expect(stdout.split('\n').slice(2)).toEqual([
    '',
    'Worse',
    '  1. b fails in 50% of calls, up from 1%.',
    '  2. a fails in 25% of calls, up from 1%.',
    '',
    'Tools that came or went',
    '  1. new is new; it has 1 call.',
    '  2. old is gone; it had 2 calls.',
    '',
    'Notes',
    '  Too few calls to compare (under 10 a side): rare (3 before, 9 after).',
    '  --tool narrows the comparison: among fewer tools, a change needs less evidence.',
    '',
  ]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: 'Worse: b (error_rate), a (error_rate)\n' });
  expect((await run(['compare', '-', '--releases', '1.0,2.0'], content)).code).toBe(0);
  expect((await run(['compare', '-', '--releases', '2.0,1.0', '--fail-on-worse'], content)).code).toBe(0);
  expect(await failure(['compare', '-', '--releases', '1.0,2.1'], content)).toContain('The releases are 1.0, 2.0.');
});

test('with no calls on one side, nothing came or went', async () => {
  const { code, stdout, stderr } = await run(
    ['compare', '-', ...AT, '--fail-on-worse'],
    line([...calls(50), listing({ search: 1 })]),
  );
  expect(stdout).toContain('Too few calls to say.');
  expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringContaining('too few calls') });
});

test('the tests give the values of the textbooks', () => {
  // Fisher's tea tasting: 34 of the 70 ways to choose are as uneven.
  expect(fisherExact({ hits: 3, trials: 4 }, { hits: 1, trials: 4 })).toBeCloseTo(34 / 70, 10);
  expect(fisherExact({ hits: 1, trials: 12 }, { hits: 9, trials: 12 })).toBeCloseTo(0.002759, 6);
  expect(normalTails(1.959964)).toBeCloseTo(0.05, 6);
  expect(normalTails(-3.890592)).toBeCloseTo(0.0001, 8);
});

describe('definitions', () => {
  const listed = (bytes, hash, at) => listing({ search: bytes, idle: bytes }, { hashes: hash && [hash, 'same'], at });

  test('that grow are a change, also of a tool that nobody calls', async () => {
    const { changes } = await compare([listed(10), listed(40_000, undefined, HOUR_MS), ...calls(20), ...later(20)]);
    expect(changes).toMatchObject(
      ['idle', 'search'].map((tool) => ({ tool, measure: 'schema_bytes', before: 10, after: 40_000, worse: true })),
    );
  });

  test.each([
    ['a', 'b', true],
    ['a', 'a', false],
    [undefined, 'b', null],
  ])('with the hashes %s and %s give definition_changed %s', async (before, after, changed) => {
    const spans = [listed(500, before), listed(500, after, HOUR_MS), ...calls(50), ...later(50, every(2, CRASHED))];
    expect((await compare(spans)).changes[0]).toMatchObject({ tool: 'search', definition_changed: changed });
    const { stdout } = await run(['compare', '-', ...AT], line(spans));
    expect(stdout.includes('It has a new definition.')).toBe(changed === true);
  });
});

test('two sources are before and after, whatever their times and ids', async () => {
  const good = calls(60);
  const bad = calls(60, every(2, CRASHED)).map((one, n) => ({
    ...one,
    traceId: good[n].traceId,
    spanId: good[n].spanId,
  }));
  const [before, after] = [good, bad].map((spans) => folder({ 'a.jsonl': line(spans) }));
  expect((await json(['compare', before, after])).changes).toContainEqual(
    expect.objectContaining({ measure: 'error_rate', before: 0, after: 0.5, worse: true }),
  );
  expect(await json(['compare', before, before])).toMatchObject({ changes: [], compared_tools: 1 });
  expect(await failure(['compare', before, after, after])).toContain('or two sources');
});

test('a failure that is gone is named, unless only its outline is new', async () => {
  const failing = (error_outline) => every(4, { outcome: 'tool_error', with: { error_outline } });
  const { changes } = await compare([...calls(200, failing('Disk full')), ...later(200)]);
  expect(changes.find(({ measure }) => measure === 'failures')).toMatchObject({
    before: 50,
    after: 0,
    worse: false,
    message: 'search no longer fails as it did in 50 calls: "Disk full".',
  });
  expect((await compare([...calls(200, failing()), ...later(200, failing('Disk full'))])).changes).toEqual([]);
  expect((await compare([...calls(200, every(100, CRASHED)), ...later(10)])).changes).toEqual([]);
});

test('tools with too few calls are counted after the busiest five, with a hint at --tool', async () => {
  const rare = calls(31, (n) => ({ tool: `tool_${Math.min(n, 29)}` }));
  const content = line([...calls(20), ...later(20), ...rare]);
  const { stdout } = await run(['compare', '-', ...AT], content);
  expect(stdout).toMatch(/a side\): tool_29 \(2 before.* and 25 more\.\n +--tool narrows/);
  expect((await run(['compare', '-', ...AT, '--tool', 'search'], content)).stdout).not.toContain('narrows');
});

test('releases of different servers are an error that names them', async () => {
  const on = (server, version) => calls(20, { with: { 'server.name': server, 'server.version': version } });
  const nameless = line(on(undefined, '1.0'), 'shop') + line(on(undefined, '2.0'), 'mail');
  for (const content of [line([...on('shop', '1.0'), ...on('mail', '2.0')]), nameless]) {
    expect(await failure(['compare', '-', '--releases', '1.0,2.0'], content)).toContain(
      '1.0 is a release of shop, and 2.0 is a release of mail',
    );
  }
});
