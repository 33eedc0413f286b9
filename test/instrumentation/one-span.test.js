import { setTimeout as sleep } from 'node:timers/promises';
import { trace } from '@opentelemetry/api';
import { registerInstrumentations } from '@opentelemetry/instrumentation';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { epochMsOf } from '../../dist/telemetry/clock.js';
import { countOpenCalls, LONGEST_OPEN_MS } from '../../dist/telemetry/open-calls.js';
import { canariesIn, CARD, EMAIL } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { until } from '../support/receiver.js';
import { highLevelServer, newClient } from '../support/servers.js';
import { connect, connectRaw } from '../support/setups.js';

const outcomesOf = (spans) => spans.map(({ attributes }) => attributes['mcp_spans.outcome']);

// First, as the sweep's timer must be set under the fake clock.
test('abandons a call that stays open too long', async () => {
  const host = await startHost();
  const peer = await connectRaw({}, { prepare: (server) => host.mcp.instrument(server) });
  vi.useFakeTimers({ toFake: ['setTimeout', 'Date', 'performance'] });
  await peer.call(1, 'wait', { ms: 1e9 });
  vi.advanceTimersByTime(LONGEST_OPEN_MS - 60_000);
  expect(countOpenCalls()).toBe(1);
  vi.advanceTimersByTime(120_000);
  vi.useRealTimers();
  expect(outcomesOf(await host.calls(1))).toEqual(['abandoned']);
});

test.each([-3_600_000, 3_600_000])('a step of the wall clock by %i ms changes no duration', async (stepMs) => {
  const host = await startHost();
  host.mcp.enable();
  vi.useFakeTimers({ toFake: ['Date'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const { call } = await connect({}, { onEnter: () => vi.setSystemTime(Date.now() + stepMs) });
  const startMs = performance.now();
  await call('wait', { ms: 30 });
  const tookMs = performance.now() - startMs;
  const spans = await host.spans();
  expect(outcomesOf(spans)).toEqual(['ok', 'ok']);
  for (const { startTimeUnixNano, endTimeUnixNano } of spans) {
    const durationMs = Number(BigInt(endTimeUnixNano) - BigInt(startTimeUnixNano)) / 1e6;
    expect(durationMs).toBeGreaterThan(25);
    expect(durationMs).toBeLessThanOrEqual(tookMs);
  }
});

test('a pause while the clocks are read moves no span, which would make calls seem to overlap', () => {
  const usual = epochMsOf(0);
  const { now } = Date;
  const paused = vi.spyOn(Date, 'now').mockImplementationOnce(() => {
    const read = now();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
    return read;
  });
  onTestFinished(() => paused.mockRestore());
  expect(epochMsOf(0)).toBe(usual);
});

test('the wait for export to catch up is part of the span, and a cancellation keeps its place behind the call', async () => {
  const host = await startHost();
  host.mcp.useOutlet({ roomForSpans: () => sleep(40), servingStdio() {} });
  const peer = await connectRaw({}, { prepare: (server) => host.mcp.instrument(server) });
  await peer.call(1, 'search', {});
  await peer.call(2, 'wait', { ms: 1 });
  await peer.send({ method: 'notifications/cancelled', params: { requestId: 2 } });
  const spans = await host.calls(2);
  expect(outcomesOf(spans)).toEqual(['ok', 'cancelled']);
  expect(BigInt(spans[0].endTimeUnixNano) - BigInt(spans[0].startTimeUnixNano)).toBeGreaterThan(35e6);
  await sleep(20);
  expect(peer.replies.map(({ id }) => id)).toEqual([1]);
});

describe.each([1, 2])('SDK %i', (line) => {
  test('two open calls with one id each get their own reply', async () => {
    const host = await startHost();
    const peer = await connectRaw({ line }, { prepare: (server) => host.mcp.instrument(server) });
    await Promise.all([peer.call(1, 'wait', { ms: 50 }), peer.call(1, 'crash', {})]);
    expect(outcomesOf(await host.calls(2))).toEqual(['ok', 'crashed']);
    expect(countOpenCalls()).toBe(0);
  });

  test('the call with id 0 ends as the SDK ends it, whatever its params hold', async () => {
    const host = await startHost();
    const peer = await connectRaw({ line }, { prepare: (server) => host.mcp.instrument(server) });
    await peer.send({ id: 0, method: 'tools/call', params: { name: 'wait', arguments: { ms: 30 }, requestId: 0 } });
    await peer.send({ method: 'notifications/cancelled', params: { requestId: 0 } });
    expect(outcomesOf(await host.calls(1))).toEqual([line === 1 ? 'ok' : 'cancelled']);
  });

  test('a closed connection ends its open calls on both sides', async () => {
    const host = await startHost();
    host.mcp.enable();
    const { call, client } = await connect({ line });
    const pending = call('wait', { ms: 60_000 });
    await until(() => countOpenCalls() === 2);
    await client.close();
    await pending;
    expect(outcomesOf(await host.spans())).toEqual(['connection_closed', 'connection_closed']);
  });

  test('a timeout is a cancellation', async () => {
    const host = await startHost();
    host.mcp.enable();
    await (await connect({ line })).call('wait', { ms: 60_000 }, { timeout: 20 });
    expect(outcomesOf(await host.calls(1))).toEqual(['cancelled']);
    expect((await host.clientCalls())[0].attributes['error.type']).toBe('timeout');
    expect((await host.spans()).map(({ attributes }) => attributes['mcp_spans.error_reason'])).toEqual([
      'timeout',
      'timeout',
    ]);
  });

  test('malformed calls get a span, and what the caller chose stays out of it', async () => {
    const host = await startHost();
    const peer = await connectRaw({ line }, { prepare: (server) => host.mcp.instrument(server) });
    await peer.call(EMAIL, EMAIL, { [EMAIL]: 1 });
    await peer.call(Number(CARD), { toString: EMAIL }, {});
    await peer.call(3, 'search', [EMAIL]);
    await peer.send({ id: 4, method: 'tools/call' });
    await peer.call(undefined, 'search', {});
    const spans = await host.calls(5);
    expect(outcomesOf(spans)).toEqual([
      'unknown_tool',
      'unknown_tool',
      'invalid_arguments',
      'unknown_tool',
      'abandoned',
    ]);
    expect(spans.map((span) => span.attributes['jsonrpc.request.id'])).toEqual([
      undefined,
      undefined,
      '3',
      '4',
      undefined,
    ]);
    expect(canariesIn(await host.bytes())).toEqual([]);
  });

  test('registering, instrumenting twice and a second instrumentation still give one span a side', async () => {
    const [host, other] = [await startHost(), await startHost()];
    other.mcp.enable();
    host.mcp.enable();
    const prepare = (object) => host.mcp.instrument(other.mcp.instrument(host.mcp.instrument(object)));
    await (await connect({ line }, { prepare, prepareClient: prepare })).call('search', {});
    expect((await host.spans()).map(({ kind }) => kind)).toEqual([2, 3]);
    expect(await other.spans()).toEqual([]);
  });

  test('instrument() hooks only its argument, also once connected, across reconnects, until disable()', async () => {
    const host = await startHost();
    let server;
    const first = await connect({ line }, { prepare: (made) => (server = made) });
    const bystander = await connect({ line });
    expect(host.mcp.instrument(server, { connector: 'crm', profile: 'sales' })).toBe(server);
    await first.call('search', {});
    await bystander.call('search', {});
    await first.client.close();
    const second = await connect({ line }, { prepare: () => server });
    await second.call('search', {});
    host.mcp.disable();
    await second.call('search', {});

    const spans = await host.spans();
    expect(spans.map(({ attributes }) => attributes['mcp_spans.connector'])).toEqual(['crm', 'crm']);
    expect(spans[0].attributes['mcp_spans.profile']).toBe('sales');
    expect(spans[0].attributes['mcp.session.id']).not.toBe(spans[1].attributes['mcp.session.id']);
  });

  test('follows tools that are added, changed and disabled after connecting', async () => {
    const host = await startHost();
    host.mcp.enable();
    const server = highLevelServer(line);
    const { call } = await connect({ line }, { prepare: () => server.server });
    const tool = server.registerTool('late', {}, () => ({ content: [] }));
    await call('late');
    tool.update({ callback: () => Promise.reject(new RangeError('Input validation error: not really')) });
    await call('late');
    tool.disable();
    await call('late');
    expect(outcomesOf(await host.calls(3))).toEqual(['ok', 'crashed', 'unknown_tool']);
  });

  test('a low-level server that is slow to list its tools does not hold up the call', async () => {
    const host = await startHost();
    const options = { prepare: (server) => host.mcp.instrument(server), onList: () => new Promise(() => {}) };
    const { call } = await connect({ line, level: 'Server' }, options);
    vi.useFakeTimers({ toFake: ['setTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    const reply = await call('search', {});
    expect(reply.content).toHaveLength(1);
    expect(await host.spans()).toEqual([]);
    vi.advanceTimersByTime(10_000);
    vi.useRealTimers();
    const [span] = await host.calls(1);
    expect(span.attributes).toMatchObject({ 'gen_ai.tool.name': '(unknown)', 'mcp_spans.outcome': 'ok' });
  });

  test('low-level servers made per request list their tools once between them', async () => {
    const host = await startHost();
    const onList = vi.fn();
    const options = { prepare: (server) => host.mcp.instrument(server), onList };
    const { call } = await connect({ line, level: 'Server', over: 'stateless' }, options);
    for (let count = 0; count < 5; count++) await call('search', {});
    expect((await host.calls(5)).map(({ name }) => name)).toEqual(Array(5).fill('tools/call search'));
    expect(onList).toHaveBeenCalledTimes(1);
  });
});

test("beside SDK 2's own tracing, calls have one span a side and its other spans stay", async () => {
  const host = await startHost();
  trace.setGlobalTracerProvider(host.provider);
  onTestFinished(() => trace.disable());
  registerInstrumentations({ instrumentations: [host.mcp], meterProvider: host.meterProvider });
  const own = { openTelemetry: true };
  const { call, client } = await connect({ line: 2 }, { serverOptions: own, clientOptions: own });
  await call('search', {});
  await client.ping();
  const scopesOf = async (method) =>
    (await host.spans()).filter(({ name }) => name.startsWith(method)).map(({ scope }) => scope === 'mcp-spans');
  expect(await scopesOf('tools/call')).toEqual([true, true]);
  expect(await scopesOf('ping')).toEqual([false, false]);
});

test.each([{}, null, 'server', class Server {}, newClient(1).request])(
  'instrument(%o) says what it takes',
  async (it) => {
    const { mcp } = await startHost();
    expect(() => mcp.instrument(it)).toThrow(/takes an McpServer, Server or Client/);
  },
);
