import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Backend } from '../../dist/report/input/backends/backend.js';
import { emptyTally } from '../../dist/report/input/tally.js';
import { serving } from '../page/serving.js';
import { failure, json } from '../report/command.js';
import { shopTraffic } from '../report/shop.js';
import { call, calls, line, span, T0 } from '../report/spans.js';
import { startJaeger } from './programs.js';

const DAY_MS = 86_400_000;
const REQUEST_ID = '0b9d2f6e-51c4-4a7b-9e38-7c1d5a40f2ab';
const ODD_TOOL = 'a&query.service_name=web #100% é+?';

const gateway = span({ name: 'POST /chat' });
const detailed = call({
  tool: 'get_order',
  at: 1000,
  attributes: {
    'gen_ai.tool.call.arguments': '{"order_id":"ord_41"}',
    'gen_ai.tool.call.result': '{"note":"[redacted]"}',
  },
  with: { request_id: REQUEST_ID, record_ids: ['ord_41', 'cus_7'] },
});
const behindGateway = call({ tool: 'get_order', at: 2000, with: { request_id: gateway.traceId } });

/** A search gives 100 traces by default, and the command asks for 1,000 at a time. */
const services = {
  shop: [...shopTraffic(), detailed, behindGateway],
  busy: [
    ...calls(2500, (n) => ({
      tool: 'spread',
      at: DAY_MS + n * 7.3,
      session: `s${n >> 1}`,
      ms: 1,
      args: String(n),
      outcome: n % 2 ? 'ok' : 'crashed',
    })),
    ...calls(1100, (n) => ({ tool: 'burst', at: DAY_MS + n / 2000 })),
    ...calls(1200, (n) => ({ tool: 'spread', at: DAY_MS + n * 15, trace: 'one long trace' })),
  ],
  'odd & "quoted"': [call({ tool: ODD_TOOL }), call({ tool: '(unknown)', outcome: 'unknown_tool' })],
  agent: [{ ...call({ tool: 'get_order', kind: 3 }), traceId: detailed.traceId }],
  web: [gateway],
};
const exports = Object.entries(services).map(([service, spans]) => line(spans, service));
let jaeger;

async function send(target, body) {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(`${target.otlpHttpUrl}/v1/traces`, { method: 'POST', headers, body });
  expect(response.status, await response.text()).toBe(200);
}

beforeAll(async () => {
  jaeger = await startJaeger();
  for (const body of exports) await send(jaeger, body);
});
afterAll(() => jaeger?.stop());

/** What the command says of Jaeger, having checked that it says the same of the spans that Jaeger was sent. */
async function sameAsFile(command, ...args) {
  const { input: _, ...expected } = await json([command, '-', ...args], exports.join(''));
  const { input: __, ...actual } = await json([command, jaeger.queryUrl, ...args]);
  expect(actual).toEqual(expected);
  return actual;
}

test('the report has every call, far past the result limit', async () => {
  const { tools, dead_tools } = await sameAsFile('report');
  const named = (name) => tools.find(({ tool }) => tool === name);
  expect(named('spread')).toMatchObject({ calls: 3700, retries: 1250 });
  expect(named('burst').calls).toBe(1100);
  expect(named(ODD_TOOL).calls).toBe(1);
  expect(named('issue_refund')).toMatchObject({ schema_bytes: 655, invalid_fields: [{ field: 'amount' }] });
  expect(dead_tools).toEqual(['merge_customers']);
});

test('a time range keeps the verdict of a retry whose first try is before it', async () => {
  const range = ['--since', '2026-03-02T09:00:00.005Z', '--until', '2026-03-02T09:00:00.010Z'];
  expect((await json(['report', jaeger.queryUrl, ...range])).totals).toMatchObject({ calls: 1, retries: 1 });
});

test('a time range keeps the tools that were listed hours before it', async () => {
  const range = ['--since', '2026-03-01T10:30', '--until', '2026-03-01T12:00'];
  const { input: _, releases, ...ofFile } = await json(['report', '-', ...range], exports.join(''));
  const report = await json(['report', jaeger.queryUrl, ...range]);
  // The release came twenty minutes before the range, and no call that early is fetched.
  expect(report).toEqual({ ...ofFile, input: report.input, releases: [{ ...releases[0], arrived_at: null }] });
  expect(report.dead_tools).toContain('merge_customers');
});

test('calls are paged', async () => {
  const { next_cursor } = await sameAsFile('calls', '--outcome', 'tool_error', '--limit', '20');
  const second = await sameAsFile('calls', '--outcome', 'tool_error', '--limit', '20', '--cursor', next_cursor);
  expect(second.calls).toHaveLength(20);
});

test.each([
  ['span', detailed.spanId],
  ['trace', detailed.traceId],
  ['request', REQUEST_ID],
])('show finds a call by its %s id', async (_, id) => {
  expect(await sameAsFile('show', id)).toMatchObject({
    span_id: detailed.spanId,
    arguments: { order_id: 'ord_41' },
    record_ids: ['ord_41', 'cus_7'],
    other_matches: [],
  });
});

test("show finds a request id that is also another service's trace id", async () => {
  expect((await sameAsFile('show', gateway.traceId)).span_id).toBe(behindGateway.spanId);
});

test('an address copied from the UI works', async () => {
  const page = await json(['calls', `${jaeger.queryUrl}/search?service=shop`, '--trace-id', detailed.traceId]);
  expect(page.calls).toMatchObject([{ span_id: detailed.spanId }]);
});

describe('nothing matches', () => {
  test.each([
    ['--tool', 'get'],
    ['--caller', 'nobody'],
    ['--trace-id', 'f'.repeat(32)],
    ['--request-id', REQUEST_ID.replace('0b', '1b')],
    ['--since', '2026-03-03'],
    ['--until', '2026-03-01'],
  ])('%s %s', async (...flags) => {
    expect(await json(['calls', jaeger.queryUrl, ...flags])).toMatchObject({ calls: [], next_cursor: null });
  });

  test('an id that no call has', async () => {
    expect(await failure(['show', jaeger.queryUrl, 'f'.repeat(32)])).toContain('No call found');
  });
});

test('the OTLP port is told from the query port', async () => {
  expect(await failure(['report', jaeger.otlpHttpUrl])).toContain('not of its OTLP receiver');
});

test('a Jaeger with no MCP spans says so', async ({ onTestFinished }) => {
  const other = await startJaeger();
  onTestFinished(() => other.stop());
  expect(await failure(['report', other.queryUrl])).toContain('holds no MCP tool calls');
  await send(other, line([gateway], 'web'));
  expect(await failure(['report', other.queryUrl])).toContain('holds no MCP tool calls');
});

test('serve starts on an empty Jaeger, and shows its first call', async ({ onTestFinished }) => {
  const empty = await startJaeger();
  onTestFinished(() => empty.stop());
  const server = await serving([empty.queryUrl]);
  onTestFinished(server.stop);
  expect(server.stderr()).toContain('No spans yet');
  await send(empty, line([call({ at: Date.now() - T0 - 1000 })]));
  await expect.poll(async () => (await server.ask('search_calls')).calls).toHaveLength(1);
});

test('the newest calls are read by tool, past the result limit, and then followed', async ({ onTestFinished }) => {
  const live = await startJaeger();
  onTestFinished(() => live.stop());
  const now = () => Date.now() - T0;
  await send(live, line(calls(1500, (n) => ({ tool: n % 4 ? 'spread' : ODD_TOOL, at: now() - 20_000 + n }))));
  const backend = await Backend.at(live.queryUrl, [], emptyTally());
  async function namesFrom(read) {
    const names = [];
    for await (const spans of backend[read]({ withContext: true })) names.push(...spans.map(({ name }) => name));
    return names;
  }
  expect(await namesFrom('read')).toHaveLength(1500);
  await send(live, line([call({ tool: 'later', at: now() })]));
  expect([await namesFrom('readNewer'), await namesFrom('readNewer')]).toEqual([['tools/call later'], []]);
});
