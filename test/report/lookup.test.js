import { describe, expect, test } from 'vitest';
import { failure, json, run } from './command.js';
import { call, calls, line, T0 } from './spans.js';

const ids = (page) => page.calls.map(({ span_id }) => span_id);
const REQUEST_ID = '0b9d2f6e-51c4-4a7b-9e38-7c1d5a40f2ab';

const detailed = call({
  tool: 'get_order',
  trace: 'agent',
  attributes: {
    'jsonrpc.request.id': '7',
    'gen_ai.tool.call.arguments': '{"order_id":"ord_41","note":"[redacted]"}',
    'gen_ai.tool.call.result': '{"status":"ship',
  },
  with: { request_id: REQUEST_ID, record_ids: ['ord_41'], result_truncated: true },
});

describe('calls', () => {
  const many = calls(230, (n) => ({ at: Math.floor(n / 7) }));

  test('lists the empty answers, every failure, or the retries', async () => {
    const spans = calls(
      6,
      (n) =>
        [
          { with: { is_empty: true } },
          { outcome: 'crashed', with: { retry: 'after_empty' } },
          { with: { unflagged_error: true } },
          { with: { retry: 'after_error' } },
          { outcome: 'cancelled' },
          {},
        ][n],
    );
    const listed = async (...flags) =>
      ids(await json(['calls', '-', ...flags], line(spans))).map((id) =>
        spans.findIndex(({ spanId }) => spanId === id),
      );
    expect(await listed('--outcome', 'empty')).toEqual([0]);
    expect(await listed('--outcome', 'failed')).toEqual([2, 1]);
    expect(await listed('--outcome', 'empty', '--outcome', 'cancelled')).toEqual([4, 0]);
    expect(await listed('--retries')).toEqual([3, 1]);
    expect(await listed('--retries', '--outcome', 'failed')).toEqual([1]);
  });

  test('gives 50 by default and 100 at most, newest first', async () => {
    const page = await json(['calls', '-'], line(calls(120)));
    expect(page.calls.map(({ time }) => Date.parse(time))).toEqual(
      Array.from({ length: 50 }, (_, n) => T0 + (119 - n) * 1000),
    );
    expect((await json(['calls', '-', '--limit', '500'], line(many))).calls).toHaveLength(100);
  });

  test('pages give each call once, despite equal times, duplicates and new arrivals', async () => {
    let content = line(many) + line(many);
    let page = await json(['calls', '-', '--limit', '46'], content);
    const seen = ids(page);
    while (page.next_cursor) {
      content += line([call({ at: 9000 })]);
      page = await json(['calls', '-', '--limit', '46', '--cursor', page.next_cursor], content);
      expect(page.calls).toHaveLength(46);
      seen.push(...ids(page));
    }
    expect(seen).toHaveLength(many.length);
    expect(new Set(seen)).toEqual(new Set(many.map(({ spanId }) => spanId)));
  });

  test.each([[[]], [['--json']]])('leaves out bodies and record ids %j', async (flags) => {
    const { stdout } = await run(['calls', '-', ...flags], line([detailed]));
    expect(stdout).toContain('get_order');
    expect(stdout).not.toContain('ord_41');
  });
});

describe('filters', () => {
  const wanted = call({
    at: 60_000,
    tool: 'fetch',
    outcome: 'crashed',
    session: 's_wanted',
    with: {
      'caller.id': 'key_1',
      'client.name': 'ide',
      'server.name': 'shop',
      'server.version': '0.0.1',
      request_id: REQUEST_ID,
      error_reason: 'rate_limited',
      upstream_status: 429,
    },
  });
  const resource = { 'service.version': '2.1.0', 'deployment.environment.name': 'staging' };
  const content =
    line([call(), call({ at: 120_000, with: { 'server.version': '2.0.0' } })]) + line([wanted], 'orders', resource);

  test.each([
    ['--since', '2026-03-01T09:01', '--until', '2026-03-01T11:02:00+02:00'],
    ['--tool', 'fetch', '--tool', 'other'],
    ['--outcome', 'crashed'],
    ['--caller', 'key_1'],
    ['--client', 'ide'],
    ['--server', 'shop'],
    ['--service', 'orders'],
    ['--release', '2.1.0'],
    ['--environment', 'staging'],
    ['--session', 's_wanted'],
    ['--reason', 'rate_limited'],
    ['--status', '429'],
    ['--trace-id', wanted.traceId.toUpperCase()],
    ['--request-id', REQUEST_ID],
  ])('%s', async (...flags) => {
    expect(ids(await json(['calls', '-', ...flags], content))).toEqual([wanted.spanId]);
    expect((await json(['report', '-', ...flags], content)).tools).toMatchObject([{ tool: 'fetch', calls: 1 }]);
  });

  test("a release is the MCP server's version only where the service has none", async () => {
    expect(ids(await json(['calls', '-', '--release', '2.0.0'], content))).toHaveLength(1);
    expect(ids(await json(['calls', '-', '--release', '0.0.1'], content))).toEqual([]);
  });

  test('an age counts back from now', async () => {
    const [older, recent] = [3, 1].map((hours) => call({ at: Date.now() - T0 - hours * 3_600_000 }));
    expect(ids(await json(['calls', '-', '--since', '2h'], line([older, recent])))).toEqual([recent.spanId]);
  });

  test('must all hold', async () => {
    const page = await json(['calls', '-', '--tool', 'fetch', '--outcome', 'ok'], content);
    expect(page).toMatchObject({ calls: [], next_cursor: null });
  });
});

describe('show', () => {
  const content = line([detailed, ...calls(3), detailed]);

  test.each([detailed.spanId, detailed.traceId, REQUEST_ID.toUpperCase(), '7'])('finds a call by %s', async (id) => {
    expect(await json(['show', '-', id], content)).toMatchObject({
      span_id: detailed.spanId,
      arguments: { order_id: 'ord_41', note: '[redacted]' },
      result: '{"status":"ship',
      result_truncated: true,
      record_ids: ['ord_41'],
      other_matches: [],
    });
  });

  test('prints the bodies and record ids', async () => {
    const { stdout } = await run(['show', '-', detailed.spanId], content);
    expect(stdout).toMatch(/^record_ids +ord_41$/m);
    expect(stdout).toContain('"note": "[redacted]"');
    expect(stdout).toContain('Result (truncated)');
  });

  test('gives the newest call of a trace and names the others', async () => {
    const later = call({ trace: 'agent', at: 500 });
    const shown = await json(['show', '-', later.traceId], content + line([later]));
    expect(shown).toMatchObject({ span_id: later.spanId, arguments: null, other_matches: [detailed.spanId] });
  });

  test('says when no call has the id', async () => {
    expect(await failure(['show', '-', 'abc123'], content)).toContain(
      'No call found with the span, trace or request id abc123',
    );
  });
});

test('a refused call is listed with its HTTP status', async () => {
  const spans = line([call({ outcome: 'refused', attributes: { 'http.response.status_code': 429 } })]);
  expect((await json(['calls', '-', '--status', '429'], spans)).calls).toMatchObject([
    { http_status_code: 429, error_reason: 'rate_limited' },
  ]);
  expect((await run(['calls', '-'], spans)).stdout).toContain('HTTP 429');
});

test('a tool whose calls have no scope shows no retry rate', async () => {
  const { stdout } = await run(['report', '-'], line(calls(2, { session: null })));
  expect(stdout).toMatch(/search +- +2 +0% +- +0%/);
});
