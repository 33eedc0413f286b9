import { describe, expect, test } from 'vitest';
import { attributesOf, listen, until } from '../support/receiver.js';
import { app, PRELOAD, receiverForTest, run } from './child.js';

const droppedIn = (child) =>
  Number(/dropped (\d+) span/.exec(child.warnings().findLast((line) => /dropped/.test(line)))[1]);

test.each([
  ['a quick receiver', { delayMs: 0 }, {}],
  ['a slow receiver and shutdown()', { delayMs: 400 }, { SHUT_DOWN: '1' }],
])('20,000 calls from 200 callers all arrive, with %s', async (_, options, env) => {
  const receiver = await receiverForTest(options);
  const child = run([app('burst.mjs'), '20000', '200'], { ...receiver.env, ...env });
  expect(await child.exited).toEqual([0, null]);
  expect(child.stderr).toBe('');
  expect(new Set(receiver.calls().map(({ spanId }) => spanId)).size).toBe(20_000);
  expect(receiver.spans).toHaveLength(40_000);
});

test.each(['hang', 503])('with a receiver that answers %s, calls go on and every loss is counted', async (answer) => {
  const receiver = await receiverForTest({ answer });
  const child = run([app('burst.mjs'), '15000', '50', '300'], receiver.env);
  expect(await child.exited).toEqual([0, null]);
  expect(droppedIn(child)).toBe(30_000);
  // The first line comes when the bound on memory is reached, well before the end.
  expect(child.warnings().filter((line) => /dropped/.test(line))).toHaveLength(2);
});

test('spans held while the receiver is down arrive when it returns', async () => {
  const gone = await receiverForTest();
  await gone.close();
  const child = await run([...PRELOAD, app('sdk1.mjs')], gone.env).initialize();
  await child.call('ping');
  await until(() => child.stderr.includes('ECONNREFUSED'));
  const receiver = await receiverForTest({ port: Number(new URL(gone.url).port) });
  await child.call('ping');
  await until(() => receiver.calls().length === 2);
  await child.close();
  expect(child.stderr).not.toContain('dropped');
});

test('a batch of large spans is split into requests under 4 MiB', async () => {
  const receiver = await receiverForTest();
  await run([...PRELOAD, app('large-spans.mjs')], receiver.env).exited;
  expect(receiver.spans).toHaveLength(40);
  expect(receiver.bytes().length).toBeGreaterThan(12e6);
  expect(Math.max(...receiver.requests.map(({ body }) => body.length))).toBeLessThan(4 * 2 ** 20);
});

test('spans that a receiver rejects in a successful answer are counted as lost', async () => {
  const { url, close } = await listen((request, response) =>
    request.resume().on('end', () => response.end('{"partialSuccess":{"rejectedSpans":"1"}}')),
  );
  const child = run([app('burst.mjs'), '1', '1'], { OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: url });
  await child.exited;
  await close();
  expect(droppedIn(child)).toBeGreaterThan(0);
});

test('the metrics of a short run count the spans that it lost', async () => {
  const [traces, metrics] = [await receiverForTest({ answer: 400 }), await receiverForTest()];
  await run([app('burst.mjs'), '3', '1'], { ...metrics.env, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: traces.url }).exited;
  const [point] = metrics.metrics.find(({ name }) => name === 'mcp_spans.dropped_spans').sum.dataPoints;
  expect([Number(point.asInt), attributesOf(point.attributes)]).toEqual([
    6,
    { 'mcp_spans.drop_reason': 'export_failed' },
  ]);
});

describe.each(['sdk1.mjs', 'sdk2.cjs'])('%s with one answered and one open call', (server) => {
  async function startBusy(env, receiverOptions) {
    const receiver = await receiverForTest(receiverOptions);
    const child = await run([...PRELOAD, app(server)], { ...receiver.env, ...env }).initialize();
    child.send('tools/call', { name: 'hang' });
    await until(() => child.stderr.includes('hanging'));
    await child.call('ping');
    const outcomes = () => receiver.calls().map(({ attributes }) => attributes['mcp_spans.outcome']);
    return { child, outcomes };
  }

  const WAYS_OUT = [
    ['the end of stdin', {}, undefined, [0, null]],
    ['SIGTERM', { SHOP_LINGERS: '1' }, 'SIGTERM', [null, 'SIGTERM']],
    ['SIGINT', { SHOP_LINGERS: '1' }, 'SIGINT', [null, 'SIGINT']],
    ["the program's own SIGINT handler", { SHOP_EXITS_ON: 'SIGINT' }, 'SIGINT', [7, null]],
  ];
  const leave = (child, signal) => (signal ? (child.process.kill(signal), child.exited) : child.close());

  test.each(WAYS_OUT)('flushes on %s, and exits as it would have', async (_, env, signal, exit) => {
    const { child, outcomes } = await startBusy(env);
    expect(await leave(child, signal)).toEqual(exit);
    expect(outcomes()).toEqual(['ok', 'connection_closed']);
  });

  test.each(WAYS_OUT)('is not held by a hanging receiver on %s', async (_, env, signal, exit) => {
    const { child } = await startBusy(Object.assign({ OTEL_EXPORTER_OTLP_TIMEOUT: '600000' }, env), { answer: 'hang' });
    expect(await leave(child, signal)).toEqual(exit);
    expect(droppedIn(child)).toBe(3);
  });

  test('flushes on the end of stdin when a timer keeps it alive', async () => {
    const { child, outcomes } = await startBusy({ SHOP_LINGERS: '1' });
    child.process.stdin.end();
    await until(() => outcomes().length === 2);
    expect(child.process.exitCode).toBeNull();
  });
});
