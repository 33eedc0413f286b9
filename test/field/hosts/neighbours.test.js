import { cpSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { app, afterFile, pingOnce, PRELOAD, receiverForTest, run, temporaryFolder } from '../../pipeline/child.js';
import { listen } from '../../support/receiver.js';

const installed = (path) => resolve('test/field/hosts/node_modules', path);
const NODES = [process.execPath, process.env.NODE_24].filter(Boolean);

/** dd-trace with a stand-in for its agent, and with all else that it would send turned off. */
async function datadog() {
  const agent = await listen((request, response) => request.resume().on('end', () => response.end('{}')));
  afterFile(agent.close);
  const off = [
    'INSTRUMENTATION_TELEMETRY',
    'REMOTE_CONFIGURATION',
    'CRASHTRACKING',
    'RUNTIME_METRICS',
    'FEATURE_FLAGS',
    'TRACE_GIT_METADATA',
  ];
  const switches = Object.fromEntries(off.map((name) => [`DD_${name}_ENABLED`, 'false']));
  return { ...switches, DD_TRACE_AGENT_URL: agent.url, DD_TRACE_STARTUP_LOGS: 'false' };
}

describe.each(NODES)('on %s', (node) => {
  const importDatadog = ['--import', installed('dd-trace/initialize.mjs')];

  test.each([
    ['before', [...importDatadog, ...PRELOAD, app('sdk1.mjs')]],
    ['after', [...PRELOAD, ...importDatadog, app('sdk2.mjs')]],
    ['by --require', ['--require', installed('dd-trace/init.js'), ...PRELOAD, app('sdk1.cjs')]],
  ])('the preload traces beside dd-trace, loaded %s', async (_, args) => {
    const receiver = await receiverForTest();
    await pingOnce({ ...(await datadog()), ...receiver.env }, args, node);
    expect(receiver.calls()).toMatchObject([{ name: 'tools/call ping' }]);
  });

  test("beside Sentry, set up for errors only, the caller's baggage goes on downstream", async () => {
    const [receiver, sentry] = [await receiverForTest(), await receiverForTest()];
    const env = { ...receiver.env, SENTRY_DSN: `${sentry.url.replace('//', '//public@')}/1` };
    const meta = { traceparent: `00-${'a1'.repeat(16)}-${'b2'.repeat(8)}-01`, baggage: 'tenant=acme' };
    const child = run([...PRELOAD, 'test/field/hosts/sentry-gateway.mjs', JSON.stringify(meta)], env, node);
    await child.exited;
    const { traceparent, baggage } = JSON.parse(child.stdout);
    expect([traceparent.slice(0, 35), baggage]).toEqual([
      meta.traceparent.slice(0, 35),
      expect.stringContaining('tenant=acme'),
    ]);
  });

  test.each(['api-1.9.0', 'api-1.10'])("a program's globals win when it has %s", async (api) => {
    const [folder, receiver] = [temporaryFolder(), await receiverForTest()];
    cpSync(app('sets-globals.cjs'), join(folder, 'main.cjs'));
    cpSync(installed(api), join(folder, 'node_modules/@opentelemetry/api'), { recursive: true });
    const child = run([...PRELOAD, join(folder, 'main.cjs')], receiver.env, node);
    await child.exited;
    const { registered, spans, context, fields } = JSON.parse(child.stdout);
    expect([registered, spans.at(-1), context, fields]).toEqual([[true, true, true], 'late tracer', 'own', ['own']]);
  });

  test('with the newer API beside the package and the older in the program, they win too', async () => {
    const [folder, receiver] = [temporaryFolder(), await receiverForTest()];
    for (const part of ['package.json', 'dist']) cpSync(part, join(folder, part), { recursive: true });
    cpSync(installed('api-1.10'), join(folder, 'node_modules/@opentelemetry/api'), { recursive: true });
    const child = run(['--import', join(folder, 'dist/register.js'), app('sets-globals.cjs')], receiver.env, node);
    await child.exited;
    expect(JSON.parse(child.stdout)).toMatchObject({ registered: [true, true, true], context: 'own' });
    expect(receiver.spans).toMatchObject([{ name: 'before' }]);
  });

  test.each([
    ['playwright-mcp', ['--headless']],
    ['chrome-devtools-mcp', ['--no-usage-statistics', '--no-performance-crux']],
  ])('the preload says that it cannot trace %s, and names wrap', async (bin, args) => {
    const env = {
      ...(await receiverForTest()).env,
      HOME: temporaryFolder(),
      CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
    };
    const child = await run([...PRELOAD, installed(`.bin/${bin}`), ...args], env, node).initialize();
    await child.close();
    expect(child.warnings()).toEqual([expect.stringContaining('mcp-spans wrap')]);
  });
});
