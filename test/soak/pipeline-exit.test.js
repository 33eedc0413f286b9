import { describe, expect, test } from 'vitest';
import { attributesOf, until } from '../support/receiver.js';
import { app, droppedIn, PRELOAD, receiverForTest, run, runScript, startScript } from '../pipeline/child.js';

const ONE_SPAN = "tracer.startSpan('work').end();";

describe.concurrent('a program', () => {
  test('that lives on after SIGHUP and SIGTERM has its open call recorded as it ends', async () => {
    const receiver = await receiverForTest();
    const child = await run([...PRELOAD, app('lives-on.mjs')], receiver.env).initialize();
    const reply = child.call('slow');
    await until(() => child.stderr.includes('started'));
    for (const signal of ['SIGHUP', 'SIGTERM']) child.process.kill(signal);
    await reply;
    expect(await child.close()).toEqual([0, null]);
    expect(receiver.calls()).toMatchObject([{ attributes: { 'mcp_spans.outcome': 'ok' } }]);
  });

  test('that exits before the export thread has started still delivers', async () => {
    const receiver = await receiverForTest();
    const child = await runScript(`${ONE_SPAN} process.exit(3);`, receiver.env);
    expect([await child.exited, child.stderr]).toEqual([[3, null], '']);
    expect(receiver.spans).toHaveLength(1);
  });

  test('that ends a span in its own exit listener is told of the loss', async () => {
    const child = await runScript(`process.on('exit', () => { ${ONE_SPAN} });`, (await receiverForTest()).env);
    expect(child.warnings()).toEqual([expect.stringContaining('after export has shut down')]);
  });

  test('that calls process.exit() sends metrics that count the spans it lost', async () => {
    const [traces, metrics] = [await receiverForTest({ answer: 400 }), await receiverForTest()];
    const env = { ...metrics.env, OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: traces.url };
    await runScript(`${ONE_SPAN.repeat(6)} process.exit();`, env);
    const dropped = await until(() => metrics.metrics.find(({ name }) => name === 'mcp_spans.dropped_spans'));
    expect(dropped.sum.dataPoints.map((point) => [Number(point.asInt), attributesOf(point.attributes)])).toEqual([
      [6, { 'mcp_spans.drop_reason': 'export_failed' }],
    ]);
  });

  test('whose receiver is down has its spans held until it returns', async () => {
    const gone = await receiverForTest();
    await gone.close();
    const child = startScript(`process.stdin.on('data', () => { ${ONE_SPAN} });`, gone.env);
    child.process.stdin.write('one');
    await until(() => child.stderr.includes('ECONNREFUSED'));
    const receiver = await receiverForTest({ port: Number(new URL(gone.url).port) });
    child.process.stdin.write('two');
    await until(() => receiver.spans.length === 2);
    await child.close();
    expect(child.stderr).not.toContain('dropped');
  });

  test.each([
    ['the global provider', 'trace.getTracerProvider().getDelegate()'],
    ['what startTracing returns', 'startTracing({ instrumentations: [new McpInstrumentation()] })'],
  ])('that is killed right after forceFlush() on %s has delivered', async (_, flushable) => {
    const receiver = await receiverForTest({ delayMs: 200 });
    const imports =
      "import { McpInstrumentation } from 'mcp-spans'; import { startTracing } from 'mcp-spans/pipeline';";
    const text = `${imports} ${ONE_SPAN} await ${flushable}.forceFlush(); process.kill(process.pid, 'SIGKILL');`;
    await runScript(text, receiver.env);
    expect(receiver.spans).toHaveLength(1);
  });
});

describe.concurrent('a worker thread that is terminated', () => {
  test.each([
    ['loses nothing where the main thread is traced', PRELOAD, {}, []],
    ['can flush through the main thread', PRELOAD, { FLUSH: '1' }, []],
    ['is warned where only it is traced', [], { FLUSH: '1' }, [expect.stringContaining('terminating it loses')]],
  ])('%s', async (_, flags, env, lines) => {
    const receiver = await receiverForTest();
    const child = run([...flags, app('in-worker.mjs')], { ...receiver.env, ...env });
    await child.exited;
    expect(receiver.spans).toMatchObject([{ name: 'in worker' }]);
    expect(child.warnings()).toEqual(lines);
  });
});

describe.concurrent("with the program's own exporter", () => {
  const runWith = async (ending, options) => {
    const [receiver, unused] = [await receiverForTest(options), await receiverForTest()];
    const text = `
      import { OTLPTraceExporter } from '@opentelemetry/exporter-trace-otlp-http';
      import { McpInstrumentation } from 'mcp-spans';
      import { startTracing } from 'mcp-spans/pipeline';
      const exporter = new OTLPTraceExporter({ url: '${receiver.url}' });
      const tracing = startTracing({ instrumentations: [new McpInstrumentation()], exporter });
      tracer.startSpan('work', { attributes: { to: 'maria@example.org' } }).end();
      ${ending}`;
    const child = await runScript(
      text,
      { ...unused.env, OTEL_METRICS_EXPORTER: 'none', OTEL_SERVICE_NAME: 'shop' },
      [],
    );
    expect(unused.attempts).toBe(0);
    return { child, receiver };
  };

  test.each([
    ['a natural exit', ''],
    ['SIGTERM', "setInterval(() => {}, 1000); process.kill(process.pid, 'SIGTERM');"],
    ['forceFlush()', 'await tracing.forceFlush(); process.exit();'],
  ])('it is given the redacted spans by %s', async (_, ending) => {
    const { child, receiver } = await runWith(ending);
    expect(receiver.spans).toMatchObject([{ attributes: { to: '[email]' }, resource: { 'service.name': 'shop' } }]);
    expect(child.warnings()).toEqual([]);
  });

  test.each([
    ['process.exit()', 'process.exit();', {}],
    ['a refusal', '', { answer: 400 }],
  ])('what is lost to %s is counted', async (_, ending, options) => {
    expect(droppedIn((await runWith(ending, options)).child.warnings())).toBe(1);
  });
});
