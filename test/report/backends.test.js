import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Backend } from '../../dist/report/input/backends/backend.js';
import { emptyTally } from '../../dist/report/input/tally.js';
import { failure, json, reportOf, run } from './command.js';
import { jaegerOn, serve, tempo } from './mock-backends.js';
import { call, calls, listing, request, span, T0, taskEnd } from './spans.js';

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
const DAY_MS = 24 * HOUR_MS;
const NOW = Date.now() - T0;
const withoutInput = (report) => ({ ...report, input: undefined });
const LAST_DAY = ['--since', '1d'];
const AT_ONCE = { 'retry-after': '0' };
const timeOf = (at) => new Date(T0 + at).toISOString();
const of = (service, spans) => spans.map((one) => ({ ...one, service }));
const arriving = (at, spans) => spans.map((one) => ({ ...one, arrivedAtS: (T0 + at) / 1000 }));
const isLookup = ({ pathname }) => pathname.includes('/traces/');

/** The JSON report on a backend, with the requests that it took. */
async function reportOn(backend, ...flags) {
  const { url, requests } = await serve(backend);
  return { ...(await json(['report', url, ...flags])), asked: requests.map((made) => made.url) };
}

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

  test('is searched for a trace that it does not know, as a request id may look like one', async () => {
    const wanted = call({ at: NOW - HOUR_MS, with: { request_id: 'a1'.repeat(16) } });
    const { url } = await serve(tempo([wanted]));
    expect((await json(['show', url, 'a1'.repeat(16), ...LAST_DAY])).span_id).toBe(wanted.spanId);
  });

  test('names a trace so near its size limit that spans may have been discarded', async () => {
    const attributes = { 'gen_ai.tool.call.result': 'x'.repeat(450_000) };
    const [near, far] = [10, 7].map((count) => calls(count, { at: NOW - HOUR_MS, trace: `of ${count}`, attributes }));
    expect((await reportOn(tempo([...near, ...far]), ...LAST_DAY)).input.incomplete_traces).toEqual([near[0].traceId]);
  });

  test('is asked only for the range and the service, and for each trace in the blocks near it', async () => {
    const day = calls(140, (n) => ({ at: NOW - (n * 10 + 2) * MINUTE_MS }));
    const spans = [...of('a "b"', day), ...calls(5, { at: NOW - 2 * MINUTE_MS })];
    const { totals, asked } = await reportOn(tempo(spans), '--since', '15m', '--service', 'a "b"');
    expect(totals.calls).toBe(2);
    const lookups = asked.filter(isLookup).map(({ searchParams: query }) => query.get('end') - query.get('start'));
    expect(lookups.map((seconds) => Math.round(seconds / 86_400))).toEqual([2, 2, 2]);
  });

  test('gives the distant spans of a trace once', async () => {
    const spans = calls(2, (n) => ({ at: NOW - HOUR_MS - n * 20 * DAY_MS, trace: 'weeks long' }));
    expect(await reportOn(tempo(spans), '--since', '30d')).toMatchObject({
      totals: { calls: 2 },
      input: { duplicate_spans: 0 },
    });
  });

  describe('with a low result limit', () => {
    test.each([
      ['over a day', (n) => ({ at: NOW - HOUR_MS - n * 20 * MINUTE_MS })],
      ['of the last minute', (n) => ({ at: Date.now() - T0 - 58_000 + n * 500 })],
    ])('gives all the calls %s', async (_, options) => {
      const report = await reportOn(tempo(calls(50, options), { maxLimit: 8 }), ...LAST_DAY);
      expect(report).toMatchObject({ totals: { calls: 50 }, input: { source_warnings: [], duplicate_spans: 0 } });
    });

    test.each([
      ['in one second', { at: NOW - HOUR_MS }, 30],
      ['that outlast any window', { at: NOW - 3 * HOUR_MS, ms: HOUR_MS }, 30],
      ['of the last seconds, before Tempo 3', { at: NOW - 2_000 }, 0],
    ])('warns of too many traces %s', async (_, options, cutoffS) => {
      const { url, requests } = await serve(tempo(calls(9, options), { maxLimit: 8, cutoffS }));
      expect((await run(['report', url, ...LAST_DAY])).stdout).toMatch(/may be missing: .*more traces at one time/);
      expect(requests.length).toBeLessThan(120);
    });

    test('warns when cutting a search up loses late spans', async () => {
      const late = arriving(NOW - HOUR_MS, calls(3, { at: NOW - 20 * HOUR_MS }));
      const spans = [...late, ...calls(20, (n) => ({ at: NOW - (n + 1) * HOUR_MS }))];
      expect(await reportOn(tempo(spans, { maxLimit: 8 }), ...LAST_DAY)).toMatchObject({
        totals: { calls: 23 },
        input: { source_warnings: [expect.stringContaining('arrived late')] },
      });
    });
  });

  test('gives spans that arrived hours late, after the range or across two searches', async () => {
    const spans = Array.from({ length: 40 }, (_, n) => NOW - (n + 1) * 5 * HOUR_MS).flatMap((at) =>
      arriving(at + 4.9 * HOUR_MS, [call({ at })]),
    );
    expect((await reportOn(tempo(spans), '--since', '9d')).totals.calls).toBe(40);
    const range = ['--since', timeOf(NOW - 51 * HOUR_MS), '--until', timeOf(NOW - 49 * HOUR_MS)];
    const { totals, asked } = await reportOn(tempo(spans), ...range);
    expect([totals.calls, asked.filter(isLookup).length]).toEqual([1, 1]);
  });

  test('is asked for fewer traces at once while its queue is full', async () => {
    const store = tempo(calls(40, { at: NOW - HOUR_MS }));
    let [open, refused] = [0, 0];
    const report = await reportOn(
      async (url) => {
        if (open >= 4) return (refused++, [429, 'job queue full']);
        open += 1;
        await sleep(20);
        open -= 1;
        return store(url);
      },
      ...LAST_DAY,
    );
    expect(report.totals.calls).toBe(40);
    expect(refused).toBeLessThan(15);
  });

  test('keeps the report when one trace always fails, but not when all do', async () => {
    const spans = calls(20, { at: NOW - HOUR_MS });
    const failing = (part) => (url) => (url.pathname.includes(part) ? [500, 'bad block', AT_ONCE] : tempo(spans)(url));
    expect(await reportOn(failing(spans[3].traceId), ...LAST_DAY)).toMatchObject({
      totals: { calls: 19 },
      input: { incomplete_traces: [spans[3].traceId], source_warnings: [expect.stringContaining('bad block')] },
    });
    expect(await failure(['report', (await serve(failing('/traces/'))).url, ...LAST_DAY])).toContain('bad block');
  });
});

describe('Jaeger', () => {
  test('on Elasticsearch gives the tools and services that it no longer lists, across quiet months', async () => {
    const spans = [
      ...calls(3, (n) => ({ tool: `tool_${n}`, at: NOW - n * 150 * DAY_MS })),
      ...of('retired', [listing({ old: 1 }, { at: NOW - 9 * DAY_MS }), call({ tool: 'old', at: NOW - 9 * DAY_MS })]),
    ];
    expect((await reportOn(jaegerOn('Elasticsearch', spans))).totals.calls).toBe(4);
  });

  test('on Elasticsearch says how to reach a service that cannot be found', async () => {
    const { url } = await serve(jaegerOn('Elasticsearch', [call({ at: NOW - 9 * DAY_MS })]));
    expect(await failure(['report', url, '--since', '10d'])).toMatch(/max_span_age.*--service/);
    expect((await json(['report', url, '--since', '10d', '--service', 'shop'])).totals.calls).toBe(1);
  });

  test('on Cassandra gives the calls behind a trace that fills its index rows', async () => {
    const long = calls(3000, (n) => ({ at: NOW - HOUR_MS + n * 10, trace: 'long' }));
    const spans = [...calls(5, { at: NOW - 2 * HOUR_MS }), ...long];
    expect((await reportOn(jaegerOn('Cassandra', spans), ...LAST_DAY)).totals.calls).toBe(3005);
  });
});

describe.each([
  ['Tempo', tempo],
  ['Jaeger', (spans) => jaegerOn('Badger', spans)],
])('%s', (_, backendOf) => {
  test.each([429, 503, 'reset'])('is asked again after %s', async (status) => {
    const store = backendOf(calls(2, { at: NOW - HOUR_MS }));
    let number = 0;
    const report = await reportOn(
      (url) => (++number > 2 && number % 4 === 0 ? [status, '', AT_ONCE] : store(url)),
      ...LAST_DAY,
    );
    expect(report).toMatchObject({ totals: { calls: 2 }, input: { incomplete_traces: [] } });
  });

  test("gives a few of a busy server's earlier listings, and those of a quiet one", async () => {
    const busy = Array.from({ length: 700 }, (__, n) =>
      listing({ search: 1, idle: 1 }, { at: NOW - (n + 15) * 2 * MINUTE_MS }),
    );
    const quiet = of('quiet', [listing({ forgotten: 1 }, { at: NOW - 20 * HOUR_MS, server: 'quiet' })]);
    const report = await reportOn(backendOf([...busy, ...quiet, call({ at: NOW - MINUTE_MS })]), '--since', '15m');
    expect(report.dead_tools.toSorted()).toEqual(['forgotten', 'idle']);
    expect(report.input.spans).toBeLessThan(70);
  });

  test('gives the end of a task from hours after the range', async () => {
    const begun = call({ at: NOW - DAY_MS, session: 's', with: { task_id: 't_1' } });
    const spans = [begun, taskEnd('t_1', { at: NOW - 5 * HOUR_MS, outcome: 'tool_error' })];
    const report = await reportOn(backendOf(spans), '--since', '2d', '--until', timeOf(NOW - 20 * HOUR_MS));
    expect(report.totals).toMatchObject({ calls: 1, errors: 1 });
  });

  test('is followed: each span comes once, also in a trace that grows, after an outage, and from a long call', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: T0 + NOW });
    onTestFinished(() => vi.useRealTimers());
    const first = [call({ at: NOW - MINUTE_MS, trace: 'grows' }), request('initialize', { at: NOW - MINUTE_MS })];
    const store = backendOf(first);
    let isDown = false;
    const { url, requests } = await serve((asked) => (isDown ? [503, '', AT_ONCE] : store(asked)));
    const backend = await Backend.at(url, [], emptyTally());
    const idsOf = (spans) => new Set(spans.map(({ spanId }) => spanId));
    async function expectAfter(seconds, spans, read = 'readNewer') {
      vi.setSystemTime(T0 + NOW + seconds * 1000);
      const given = [];
      for await (const batch of backend[read]({ sinceMs: T0 + NOW - HOUR_MS, withContext: true })) given.push(...batch);
      expect([idsOf(given), given.length]).toEqual([idsOf(spans), spans.length]);
    }

    await expectAfter(0, first, 'read');
    requests.length = 0;
    await expectAfter(1, []);
    expect(requests.filter((made) => isLookup(made.url))).toEqual([]);

    const second = [call({ at: NOW + 2000, trace: 'grows' }), call({ tool: 'new', at: NOW + 2000 })];
    store.add(...second);
    await expectAfter(40, second);

    const third = [call({ at: NOW + 50_000 }), call({ at: NOW - 10 * MINUTE_MS, ms: 11 * MINUTE_MS })];
    third.push(...of('another', [call({ at: NOW + 50_000 })]));
    store.add(...third);
    isDown = true;
    await expect(expectAfter(100, [])).rejects.toThrow('HTTP 503');
    isDown = false;
    await expectAfter(3600, third);
    await expectAfter(3700, []);
  });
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
    [[500, { error: { message: 'storage is down' } }, AT_ONCE], 'HTTP 500: storage is down'],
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
