import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { failure, json, reportOf, run } from './command.js';
import { jaegerOnElasticsearch, serve, tempo } from './mock-backends.js';
import { call, calls, listing, span, T0, taskEnd } from './spans.js';

const DAY_MS = 86_400_000;
const NOW = Date.now() - T0;
const withoutInput = (report) => ({ ...report, input: undefined });
const LAST_DAY = ['--since', '1d'];

describe('Tempo', () => {
  // test/soak has the searches that come back full.
  test('gives every call, however long its trace and however old', async () => {
    const spans = [
      ...calls(150, (n) => ({ tool: 'one_trace', at: NOW - 2 * DAY_MS + n * 1000, trace: 'long' })),
      ...calls(3, (n) => ({ tool: 'weeks_apart', at: NOW - n * 20 * DAY_MS - 60_000 })),
      { ...call({ tool: 'zeros', at: NOW - 60_000 }), traceId: `${'0'.repeat(17)}abcdef012345678` },
      call({ tool: 'task', at: NOW - DAY_MS, session: 's', with: { task_id: 't_1' } }),
      taskEnd('t_1', { at: NOW - DAY_MS + 5000, outcome: 'tool_error' }),
      listing({ unused: 100 }, { at: NOW - 3 * DAY_MS }),
      span({ at: NOW - DAY_MS }),
    ];
    const report = await json(['report', (await serve(tempo(spans))).url]);
    expect(withoutInput(report)).toEqual(withoutInput(await reportOf(spans)));
    expect(report).toMatchObject({ totals: { calls: 155, errors: 1 }, dead_tools: ['unused'] });
    expect(report.input).toMatchObject({ duplicate_spans: 0, incomplete_traces: [] });
  });

  const recent = calls(3, (n) => ({ at: NOW - (n + 1) * 3_600_000, trace: n < 2 ? 'pair' : undefined }));

  test.each([
    ['a shorter range limit', { maxHours: 1 }],
    ['only the first trace API', { hasV2: false }],
  ])('is read with %s', async (_, limits) => {
    const { calls: listed } = await json(['calls', (await serve(tempo(recent, limits))).url, ...LAST_DAY]);
    expect(listed.map(({ span_id }) => span_id)).toEqual(recent.map(({ spanId }) => spanId));
  });

  test('may answer for another time than was asked', async () => {
    const { url } = await serve(tempo([call({ at: NOW - 14 * 60_000 })]));
    expect((await json(['calls', url, '--since', '1s'])).calls).toEqual([]);
  });

  test.each([true, false])('names a trace that it does not give whole (v2: %s)', async (hasV2) => {
    const { url } = await serve(tempo(recent, { hasV2, tooLarge: [recent[0].traceId] }));
    const { stdout } = await run(['report', url, ...LAST_DAY]);
    expect(stdout).toMatch(new RegExp(`Calls may be missing from 1 trace .*${recent[0].traceId}`));
  });

  test('is not searched for a trace that is named', async () => {
    const { url, requests } = await serve(tempo(recent));
    expect((await json(['session', url, recent[0].traceId])).calls).toHaveLength(2);
    expect(requests.map(({ url: asked }) => asked.pathname)).not.toContain('/api/search');
  });
});

test('Jaeger is searched in windows that Elasticsearch accepts, across quiet months', async () => {
  const spans = calls(3, (n) => ({ at: NOW - n * 150 * DAY_MS }));
  expect((await json(['report', (await serve(jaegerOnElasticsearch(spans))).url])).totals.calls).toBe(3);
});

describe('headers', () => {
  const store = tempo([call({ at: NOW - 60_000 })]);
  const SECRET = ['Bearer', 'opensesame'].join(' ');

  test('from the flag and the variable go with every request, and through a redirect at home', async () => {
    const { url, requests } = await serve((asked) =>
      asked.pathname.startsWith('/old')
        ? [307, '', { location: asked.pathname.slice(4) + asked.search }]
        : store(asked),
    );
    const env = { MCP_SPANS_SOURCE_HEADERS: `Authorization: ${SECRET}\r\n\r\n` };
    const { stdout } = await run(['calls', `${url}/old`, '--header', 'X-Scope-OrgID: a|b', ...LAST_DAY], '', env);
    expect(stdout).toContain('search');
    for (const { headers } of requests)
      expect(headers).toMatchObject({ authorization: SECRET, 'x-scope-orgid': 'a|b' });
  });

  test('never follow a redirect to another origin', async () => {
    const elsewhere = await serve(store);
    const { url } = await serve(({ pathname }) => [302, '', { location: elsewhere.url + pathname }]);
    expect(await failure(['calls', url, '--header', `X-Key: ${SECRET}`])).toContain('redirects to another origin');
    expect(elsewhere.requests).toEqual([]);
  });

  test.each([SECRET, `Authorization: ${SECRET}\nHost: other`])(
    'that are malformed are not repeated',
    async (header) => {
      expect(await failure(['calls', '-', '--header', header])).toBe(
        'mcp-spans: --header must be "Name: value", in ASCII.\n',
      );
    },
  );
});

describe('an address that is not a working backend', () => {
  test.each([
    [[404, 'not found'], 'has no Jaeger query API'],
    [[200, '<html></html>'], 'did not answer with JSON'],
    [[401], 'HTTP 401: Unauthorized'],
    [[500, { error: { message: 'storage is down' } }], 'HTTP 500: storage is down'],
    [[200, { services: [] }], 'holds no MCP tool calls'],
    [[302, '', { location: '/again' }], 'redirects more than 5 times'],
  ])('answers %j', async (answer, message) => {
    expect(await failure(['report', (await serve(() => answer)).url])).toContain(message);
  });

  test('has stopped', async () => {
    const { server, url } = await serve(() => [200]);
    await once(server.close(), 'close');
    expect(await failure(['report', url])).toMatch(/Cannot reach Jaeger or Tempo at .*ECONNREFUSED/);
  });

  test('holds a password, which is not repeated', async () => {
    const { url } = await serve(() => [200]);
    expect(await failure(['report', url.replace('//', '//me:hunter2@')])).not.toContain('hunter2');
  });
});
