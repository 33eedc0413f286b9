import { describe, expect, test } from 'vitest';
import { json, reportOf, run } from './command.js';
import { findingsOnHealthyTraffic } from './simulated-traffic.js';
import { call, calls, line, listing, sending } from './spans.js';

const failing = (error_reason, more) => ({
  outcome: 'tool_error',
  with: { error_reason, error_outline: `… ${error_reason}` },
  ...more,
});
const NOT_FOUND = failing('not_found');
const UNFLAGGED = { with: { unflagged_error: true, error_outline: 'Error: …' } };
const findingOf = async (kind, spans, ...flags) =>
  (await reportOf(spans, ...flags)).findings.find((one) => one.kind === kind);

/** One session's calls, `apartMs` from each other. */
const session = (name, steps, apartMs = 1000) =>
  steps.map((step, n) => call({ session: name, at: n * apartMs, ...step }));
const times = (count, step = {}) => Array(count).fill(step);
const emptyFor = (letters) => letters.split('').map((args) => ({ args, with: { is_empty: true } }));
const answering = (result) => ({ attributes: { 'gen_ai.tool.call.result': `"${result}"` } });

describe('a loop', () => {
  test.each([
    ['three failures', session('s', times(3, NOT_FOUND)), 'failed 3 times, in 1 session'],
    ['failures without isError', session('s', times(95, UNFLAGGED)), 'failed 95 times'],
    [
      'timeouts',
      session('s', times(3, { outcome: 'cancelled', with: { error_reason: 'timeout' } }), 60_000),
      'failed 3 times',
    ],
    [
      'failures with other calls between',
      session('s', [NOT_FOUND, { tool: 'think' }, NOT_FOUND, { args: 'b' }, NOT_FOUND]),
      'failed 3 times',
    ],
    [
      'slow repeats of a failure that no wait mends, even if it works in the end',
      [call({ session: 's', at: 1e6 }), ...session('s', times(3, failing('permission_denied')), 90_000)],
      'failed 3 times',
    ],
    ['rewording that finds nothing', session('s', emptyFor('abcd'), 60_000), 'got an empty answer 4 times'],
    ['rewording that comes back to one wording', session('s', emptyFor('abcade'), 5000), 'an empty answer 4 times'],
    ['a quick round of the same wordings', session('s', emptyFor('abcabc'), 100), 'an empty answer 6 times'],
    ['the same answer', session('s', times(5, answering('a'))), 'got the same answer 5 times'],
  ])('is %s', async (_, spans, words) => {
    expect(await findingOf('loop', spans)).toMatchObject({
      message: expect.stringContaining(words),
      example_span_id: spans.at(-1).spanId,
    });
  });

  const mendedAtOnce = [1, 2, 3].flatMap((n) => session(`m${n}`, [failing('unavailable'), {}]));

  test.each([
    ['two failures', session('s', times(2, NOT_FOUND))],
    [
      'failures of different calls',
      session(
        's',
        ['a', 'b', 'c'].map((args) => ({ ...NOT_FOUND, args })),
      ),
    ],
    ['failures in different sessions', calls(4, NOT_FOUND)],
    ['failures among successes', session('s', [NOT_FOUND, {}, NOT_FOUND, {}, NOT_FOUND])],
    ['failures hours apart', session('s', times(3, NOT_FOUND), 3_600_000)],
    ['backing off until it works', session('s', [...times(4, failing('rate_limited')), {}], 5000)],
    [
      'bad luck with a failure that a repeat usually mends',
      [...mendedAtOnce, ...session('s', times(3, failing('unavailable')))],
    ],
    ['polling with pauses', session('s', times(30), 2000)],
    ['polling until the answer changes', session('s', [...times(30, answering('running')), answering('stopped')], 100)],
    ['progress of one size', session('s', [1, 2, 3, 4, 5, 6].map(answering))],
    ['reading again after each edit', session('s', times(9, [{}, { tool: 'edit', args: null }]).flat(), 100)],
    ['three searches that find nothing', session('s', emptyFor('abc'))],
    ['empty searches among others that find', session('s', [...emptyFor('ab'), {}, ...emptyFor('cd')])],
    ['empty searches at once', session('s', emptyFor('abcdef'), 1)],
    ['empty searches far apart', session('s', emptyFor('abcdef'), 600_000)],
    ['polling several things in turn', session('s', emptyFor('abcdeabcde'), 5000)],
    ['slowly waiting for a thing to appear', session('s', [...times(5, NOT_FOUND), {}], 60_000)],
    ['a fan-out', session('s', times(9), 1)],
  ])('is not %s', async (_, spans) => {
    expect(await findingOf('loop', spans)).toBeUndefined();
  });

  test('costs health, but is no outage of a tool that works for others', async () => {
    const stuck = calls(95, (n) => ({ ...NOT_FOUND, session: 's', at: 200_000 + n * 1000 }));
    const { tools, findings } = await reportOf([...calls(95), ...stuck]);
    expect(tools).toMatchObject([{ health: 50, outage: null }]);
    expect(findings.map(({ kind }) => kind)).toEqual(['errors', 'loop']);
  });
});

describe('a dead end', () => {
  const visits = (count, step, prefix) =>
    Array.from({ length: count }, (_, n) => session(prefix + n, [{}, { tool: 'pay', ...step }])).flat();

  test.each([NOT_FOUND, UNFLAGGED])('is a failure on which several sessions end', async (step) => {
    expect(await findingOf('dead_end', [...visits(4, step, 'bad'), ...visits(8, {}, 'good')])).toMatchObject({
      tool: 'pay',
      sessions: 4,
      message: expect.stringContaining('4 of the 12 sessions that used it'),
    });
  });

  test('is not two sessions, a low steady rate, or the end of the period', async () => {
    expect(await findingOf('dead_end', visits(2, NOT_FOUND, 'bad'))).toBeUndefined();
    expect(await findingOf('dead_end', [...visits(8, NOT_FOUND, 'bad'), ...visits(192, {}, 'good')])).toBeUndefined();
    const recovering = [1, 2, 3, 4].flatMap((n) => session(`s${n}`, [NOT_FOUND, { tool: 'other' }]));
    expect(await findingOf('dead_end', recovering, '--until', '2026-03-01T09:00:01')).toBeUndefined();
  });
});

describe('what mended a failure', () => {
  const fixesOf = async (before, after) => {
    const spans = session('s', [sending(before, NOT_FOUND), { ...sending(after), args: 'another' }]);
    return (await reportOf(spans)).tools[0].failures[0].fixed_by.map(({ field }) => field);
  };

  test.each([
    [{ id: 'a', limit: 1 }, { limit: 1, id: 'b' }, ['id']],
    [{ path: 1 }, { file_path: 1 }, ['file_path', 'path']],
    [{}, { id: 1 }, ['id']],
    [{ a: { id: [1, { b: 2 }] }, 'c",:': '\\"},' }, { a: { id: [1, { b: 3 }] }, 'c",:': '\\"},' }, ['a']],
    [{ query: '[redacted]', limit: 1 }, { query: '[redacted]', limit: 1 }, ['query']],
    [{ query: '[redacted]', to: '[email]' }, { query: '[redacted]', to: '[email]' }, []],
  ])('from %j to %j is %j', async (before, after, fields) => {
    expect(await fixesOf(before, after)).toEqual(fields);
  });

  test('is seen however little differs', async () => {
    const spans = Array.from({ length: 200 }, (_, id) =>
      session(`s${id}`, [sending({ id }, NOT_FOUND), sending({ id: id + 1 })]),
    );
    expect((await reportOf(spans.flat())).tools[0].failures[0].fixed_by).toEqual([{ field: 'id', count: 200 }]);
  });

  test('is counted for retries that worked, and is the advice, in the report and with the call', async () => {
    const tries = (n) =>
      session(`s${n}`, [
        sending({ id: 1, n: 1 }, NOT_FOUND),
        sending({ id: 1, n: 2 }, NOT_FOUND),
        sending({ id: 2, n: 2 }),
      ]);
    const spans = [1, 2, 3, 4].flatMap(tries);
    const { tools, findings } = await reportOf(spans);
    expect(tools[0].failures).toMatchObject([{ count: 8, fixed_by: [{ field: 'id', count: 4 }] }]);
    expect(findings[0].advice).toContain('When the retry worked, `id` had changed (4 times)');
    expect((await json(['show', '-', spans[0].spanId], line(spans))).advice).toBe(findings[0].advice);
    expect((await json(['show', '-', spans[2].spanId], line(spans))).advice).toBeNull();
  });

  test('is not put down to what can be seen, if a masked argument may have changed too', async () => {
    const adviceAfter = async (trouble) => {
      const spans = session('s', [
        sending({ query: '[redacted]' }, trouble),
        sending({ query: '[redacted]', limit: 9 }),
      ]);
      return (await json(['show', '-', spans[0].spanId], line(spans))).advice;
    };
    expect(await adviceAfter(NOT_FOUND)).toContain('`limit` had changed (1 time), and perhaps a masked argument');
    expect(await adviceAfter({ with: { is_empty: true } })).not.toContain('limit');
  });

  test('may be only trying again', async () => {
    const spans = [1, 2, 3, 4, 5].flatMap((n) => session(`s${n}`, [failing('unavailable'), {}]));
    expect((await reportOf(spans)).findings[0].advice).toContain('let the tool try again by itself');
  });
});

test('an argument that the model keeps making up is named', async () => {
  const sent = (count, more) =>
    calls(37, (n) => n < count && { with: { undeclared_fields: ['max_results'] }, ...more });
  expect(await findingOf('undeclared_argument', sent(24))).toMatchObject({
    message: expect.stringContaining('`max_results`, which it does not declare, in 24 of 37 calls'),
    advice: expect.stringContaining('Declare `max_results`, or refuse it'),
  });
  expect((await findingOf('undeclared_argument', sent(24, { outcome: 'invalid_arguments' }))).advice).toContain(
    'accept it',
  );
  expect(await findingOf('undeclared_argument', sent(2))).toBeUndefined();
});

test.each([
  ['list_tickets', 'Add a tool such as `list_tickets`'],
  ['search_ticket', 'If `search_tickets` does what'],
  ['a`"b', "`a''b`"],
])('a wish for %s is named', async (tool_outline, advice) => {
  const wishes = calls(3, { tool: '(unknown)', outcome: 'unknown_tool', with: { tool_outline } });
  expect(
    await findingOf('unknown_tool', [listing({ search_tickets: 9 }, { server: 'desk' }), ...wishes]),
  ).toMatchObject({
    message: expect.stringMatching(/asked for `.*` \(3\)/),
    advice: expect.stringContaining(advice),
  });
});

describe('a tool that was made up', () => {
  const wishes = (count, tool_outline) =>
    calls(count, { tool: '(unknown)', outcome: 'unknown_tool', with: { tool_outline } });
  const listed = listing({ search_tickets: 9 }, { server: 'desk' });

  test.each(['…_tickets', undefined, 'search_tickets'])('gets no advice as %s', async (outline) => {
    const spans = [listed, ...wishes(2, outline)];
    expect((await findingOf('unknown_tool', spans)).advice).toBe('');
    expect((await run(['report', '-'], line(spans))).stdout).toMatch(/1\. 2 calls asked .*\. Example: \w+\n\n/);
    expect((await json(['show', '-', spans[1].spanId], line(spans))).advice).toBeNull();
  });

  test('gets the advice of the first wish that leads to any', async () => {
    const spans = [listed, ...wishes(3, '…_read'), ...wishes(1, 'list_users')];
    expect(await findingOf('unknown_tool', spans)).toMatchObject({
      advice: expect.stringContaining('`list_users`'),
      example_span_id: spans.at(-1).spanId,
    });
  });

  test('is found by its outline', async () => {
    const spans = [call(), ...wishes(3, '…_read'), ...wishes(1, 'list_users')];
    const page = await json(['calls', '-', '--tool', '…_read', '--tool', 'search'], line(spans));
    expect(page.calls).toHaveLength(4);
    expect(page).not.toHaveProperty('unknown_names');
    expect(await findingOf('unknown_tool', spans, '--tool', 'list_users')).toMatchObject({ calls: 1 });
  });
});

// test/soak has the long run of this.
test.each([3, 30, 300])('healthy traffic of %i sessions raises nothing', (sessions) => {
  expect([1, 2, 3].flatMap((seed) => findingsOnHealthyTraffic(seed, sessions))).toEqual([]);
});
