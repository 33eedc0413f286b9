import { describe, expect, test } from 'vitest';
import { json, reportOf, run } from './command.js';
import { call, calls, line, listing, request } from './spans.js';

const textOf = async (content, ...flags) => (await run(['report', '-', ...flags], content)).stdout;
const on = (server, options = {}) => ({ ...options, with: { 'server.name': server, ...options.with } });
const kindsIn = ({ findings }) => findings.map(({ kind }) => kind);
const died = (at = 0) =>
  request('initialize', { at, outcome: 'connection_closed', attributes: { 'process.exit.code': 1 } });

test('each server has its figures, and the size of its latest list, with all its pages', async () => {
  const page = (tools, at, session) => listing(tools, { server: 'shop', at, session });
  const spans = [
    page({ search: 100, dropped: 900 }, -9000, 'a'),
    page({ search: 200 }, -20, 'b'),
    page({ refund: 300 }, -10, 'b'),
    listing({ send: 50 }, { server: 'mail' }),
    ...calls(4, (n) => on('shop', { outcome: n === 0 ? 'crashed' : 'ok' })),
  ];
  expect((await reportOf(spans)).servers).toEqual([
    { server: 'shop', calls: 4, errors: 1, error_rate: 0.25, tools: 2, listing_bytes: 500, failed_connections: 0 },
    { server: 'mail', calls: 0, errors: 0, error_rate: 0, tools: 1, listing_bytes: 50, failed_connections: 0 },
  ]);
  expect(await textOf(line(spans))).toMatch(/Servers\n.*\n +shop +4 +25% +2 +500 B +125\n/);
});

test('a tool list that takes much context is a finding, above all if it is not used', async () => {
  const list = (bytes) => listing({ search: 1000, a: bytes, b: bytes / 2 }, { server: 'shop' });
  expect((await reportOf([list(16_000), call(on('shop'))])).findings).toMatchObject([
    {
      kind: 'listing_cost',
      tool: null,
      server: 'shop',
      message: expect.stringMatching(/3 tools in 24.4 KB.* 23.4 KB of that is for 2 tools never called/),
      advice: expect.stringContaining('`a` and `b`'),
    },
  ]);
  const allUsed = ['search', 'a', 'b'].map((tool) => call(on('shop', { tool })));
  expect(kindsIn(await reportOf([list(16_000), ...allUsed]))).toEqual([]);
  expect((await reportOf([list(40_000), ...allUsed])).findings[0].advice).toMatch(/^Shorten/);
});

describe('failed connections', () => {
  test('are a report by themselves, under the name of the service', async () => {
    const content = line([died(), died(1000), request('initialize')], 'github');
    expect(await json(['report', '-', '--server', 'github'], content)).toMatchObject({
      servers: [{ server: 'github', calls: 0, failed_connections: 2 }],
      findings: [{ kind: 'cannot_connect', server: 'github', advice: expect.stringContaining('stderr') }],
    });
    expect(await textOf(content)).toMatch(
      /^No calls\. 2 connections failed\.[^]*github cannot be connected to.*exited with code 1\./,
    );
  });

  test('belong to the server that their service has', async () => {
    const refused = (at) =>
      request('server/discover', { at, outcome: 'refused', attributes: { 'http.response.status_code': 401 } });
    expect(await reportOf([...calls(200, on('tracker')), ...[1, 2, 3].map((n) => refused(300_000 + n))])).toMatchObject(
      {
        servers: [{ server: 'tracker', calls: 200, failed_connections: 3 }],
        findings: [{ message: expect.stringContaining('HTTP 401'), advice: expect.stringContaining('token') }],
      },
    );
  });

  test('are no finding as strays', async () => {
    expect(kindsIn(await reportOf([...calls(20, { session: 's', args: null }), died(99_000)]))).toEqual([]);
    expect(kindsIn(await reportOf([...calls(200), ...[1, 2, 3, 4].map((n) => died(n * 30_000))]))).toEqual([]);
  });
});

describe('callers', () => {
  const by = (caller, error_reason) => ({
    outcome: error_reason ? 'tool_error' : 'ok',
    session: null,
    with: { 'caller.id': caller, error_reason },
  });
  const outagesIn = async (spans) => (await reportOf(spans)).findings.filter(({ kind }) => kind.endsWith('outage'));

  test('have their figures, and one that fails alone is a finding', async () => {
    const spans = calls(300, (n) => by(`c${n % 3}`, n % 3 === 0 && n >= 270 ? 'unauthenticated' : undefined));
    expect(await reportOf(spans)).toMatchObject({
      callers: [{ caller: 'c0', calls: 100, errors: 10, error_rate: 0.1 }, { errors: 0 }, { errors: 0 }],
      findings: [
        { kind: 'caller_outage', tool: 'search', message: expect.stringContaining('`c0` in its last 10 calls') },
      ],
    });
    expect((await reportOf(spans, '--caller', 'c1')).findings).toEqual([]);
  });

  test('one that is barred from several tools is one finding, and no outage of theirs', async () => {
    const spans = calls(80, (n) => ({
      tool: `t${n % 2}`,
      ...(n < 50 ? by('good') : by('barred', 'permission_denied')),
    }));
    expect(await outagesIn(spans)).toMatchObject([{ kind: 'caller_outage', tool: null, calls: 30 }]);
  });

  test('are not blamed for an outage of all, present or past', async () => {
    const down = (n) => by(`c${n % 3}`, n >= 300 && n < 330 ? 'unavailable' : undefined);
    expect(await outagesIn(calls(330, down))).toMatchObject([{ kind: 'outage' }]);
    expect(await outagesIn(calls(600, (n) => (n < 330 ? down(n) : by('c1'))))).toEqual([]);
  });
});

describe('releases', () => {
  const served = (versions) => calls(versions.length, (n) => ({ with: { 'server.version': versions[n] } }));

  test('have error rates, and a rollback is shown', async () => {
    const spans = calls(40, (n) => ({
      outcome: n === 12 ? 'crashed' : 'ok',
      with: { 'server.version': n >= 10 && n < 20 ? '2' : '1' },
    }));
    expect((await reportOf(spans)).releases).toMatchObject([
      { release: '1', calls: 30, error_rate: 0, rollbacks: ['2026-03-01T09:00:20.000Z'] },
      { release: '2', calls: 10, error_rate: 0.1, rollbacks: [] },
    ]);
    expect(await textOf(line(spans))).toMatch(/Rolled back to.*\n +2 .* 10% +-\n +1 .* 0% +2026-03-01 09:00:20/);
  });

  test('that serve side by side are no rollback', async () => {
    const { releases } = await reportOf(served('1'.repeat(20) + '1112221122221111'.repeat(5) + '2'.repeat(20)));
    expect(releases.flatMap(({ rollbacks }) => rollbacks)).toEqual([]);
  });
});

test('which tool follows which names the servers', async () => {
  const spans = ['docs', 'mail'].flatMap((server) => calls(2, on(server, { session: server })));
  expect(await textOf(line(spans))).toMatch(/search on docs +search on docs +1\n +search on mail +search on mail +1/);
});

test('calls that fail in tools whose names were never learnt are a finding on their server, and fail a check', async () => {
  const unnamed = (count) =>
    calls(count, { tool: '(unknown)', outcome: 'tool_error', with: { error_reason: 'unavailable' } });
  const named = [listing({}, { server: 'shop' }), ...calls(20)];
  const { findings, servers } = await reportOf([...named, ...unnamed(20)]);
  expect(findings).toMatchObject([
    { kind: 'errors', message: expect.stringMatching(/^20 of 40 calls failed in tools whose names/) },
  ]);
  expect(servers).toMatchObject([{ server: 'shop', calls: 40 }]);
  const check = async (spans) => (await run(['report', '-', '--fail-under', '80'], line(spans))).code;
  expect([await check([...named, ...unnamed(20)]), await check([...named, ...unnamed(2)])]).toEqual([1, 0]);
});

test('calls that are refused with 404 have lost their session', async () => {
  const lost = calls(6, { outcome: 'refused', attributes: { 'http.response.status_code': 404 } });
  expect((await reportOf(lost)).findings[0].advice).toContain('session that the server lost');
});

test.each([
  ['cannot start at all', [died(99_000)], true],
  ['mostly cannot', [...[1, 2, 3, 4].map((n) => died(99_000 + n)), call({ at: 99_000 })], true],
  ['fails once', [died(99_000), ...calls(5, (n) => ({ at: 99_000 + n }))], false],
])('compare sees a release that %s', async (_, after, isWorse) => {
  const args = ['compare', '-', '--at', '2026-03-01T09:01:00Z', '--fail-on-worse'];
  const { code, stdout } = await run(args, line([...calls(3), ...after]));
  expect([code, /Worse\n.*connections? failed/.test(stdout)]).toEqual([Number(isWorse), isWorse]);
});

test('a server that cannot be reached costs whole sessions, and ranks above a small finding', async () => {
  const small = calls(4, on('mail', { outcome: 'crashed', with: { error_reason: 'bug' } }));
  const groupsWith = async (github) =>
    (await json(['report', '-'], line(small, 'mail') + line(github, 'github'))).finding_groups;
  expect(await groupsWith([died()])).toMatchObject([{ server: 'github' }, { server: 'mail' }]);
  expect(await groupsWith([died(), call({ tool: 'pull', at: 9000 })])).toMatchObject([{ server: 'mail' }, {}]);
});

describe('a server that exits during a call', () => {
  const cutShort = (code) =>
    call({ session: 's', outcome: 'connection_closed', attributes: { 'process.exit.code': code } });

  test('is a finding, and the call has its code', async () => {
    const span = cutShort(3);
    expect((await reportOf([span])).findings).toMatchObject([
      {
        kind: 'server_exit',
        message: 'search was running when its server died, in 1 of 1 call. The exit code was 3.',
        example_span_id: span.spanId,
      },
    ]);
    for (const args of [
      ['calls', '-'],
      ['session', '-', 's'],
    ])
      expect((await run(args, line([span]))).stdout).toContain("the server's exit with code 3");
    expect((await run(['show', '-', span.spanId], line([span]))).stdout).toMatch(/exit_code +3\n/);
  });

  test.each([0, 143])('is none with code %i, as when its client leaves', async (code) => {
    expect(kindsIn(await reportOf([cutShort(code)]))).toEqual([]);
  });
});

test.each([
  ['--server', 'my-notes', 'service'],
  ['--service', 'notes', 'server'],
  ['--client', 'notes', 'server'],
  ['--server', 'cursor', 'client'],
])('%s %s is told to use --%s', async (flag, value, right) => {
  const content = line([call(on('notes', { with: { 'client.name': 'cursor' } }))], 'my-notes');
  const hint = `"${value}" is the name of the ${right}: use --${right}.`;
  expect(await textOf(content, flag, value)).toContain(`matches nothing. ${hint}`);
  expect((await run(['compare', '-', '--releases', '1,2', flag, value], content)).stderr).toContain(hint);
});

test.each([
  ['destructive', 'destructive, or undeclared'],
  ['read', 'read'],
])('the effect %s is shown as %s', async (effect, words) => {
  const span = call({ with: { effect } });
  expect((await run(['show', '-', span.spanId], line([span]))).stdout).toMatch(new RegExp(`effect +${words}\n`));
  expect((await json(['show', '-', span.spanId], line([span]))).effect).toBe(effect);
});
