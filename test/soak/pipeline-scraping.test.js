import { once } from 'node:events';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { exposition } from '../../dist/pipeline/delivery/prometheus/exposition.js';
import { canariesIn, EMAIL } from '../support/canaries.js';
import { listen, until } from '../support/receiver.js';
import { afterFile, app, PRELOAD, receiverForTest, run } from '../pipeline/child.js';

const SCRAPED = {
  OTEL_METRICS_EXPORTER: 'prometheus',
  OTEL_EXPORTER_PROMETHEUS_PORT: '0',
  OTEL_TRACES_EXPORTER: 'none',
};
const JSON_TYPE = { 'content-type': 'application/json' };
const SERVER = [...PRELOAD, app('sdk1.mjs')];

async function urlOf(child) {
  const [, port] = await until(() => /serving \/metrics on port (\d+)/.exec(child.stderr));
  return `http://127.0.0.1:${port}`;
}

const scrape = async (url) => (await fetch(`${url}/metrics`)).text();
const valuesOf = (text, name) => [...text.matchAll(RegExp(`^${name}\\{.*\\} (.*)`, 'gm'))].map(([, value]) => +value);

describe.concurrent('with OTEL_METRICS_EXPORTER=prometheus', () => {
  test('the preload serves redacted totals beside an export of deltas, and a scraper does not keep it alive', async () => {
    const receiver = await receiverForTest();
    const child = await run(SERVER, {
      ...SCRAPED,
      ...receiver.env,
      OTEL_METRICS_EXPORTER: 'otlp, Prometheus',
      OTEL_EXPORTER_OTLP_METRICS_TEMPORALITY_PREFERENCE: 'delta',
      OTEL_METRIC_EXPORT_INTERVAL: '50',
      OTEL_RESOURCE_ATTRIBUTES: `service.name=shop,service.namespace=eu,owner=${EMAIL}`,
    }).initialize();
    const url = await urlOf(child);
    await child.call('ping');
    await until(() => receiver.bytes().includes('mcp_spans.calls'));
    await child.call('ping');
    await child.call(EMAIL);

    const text = await scrape(url);
    expect(text).toMatch(/^mcp_spans_calls_total\{gen_ai_tool_name="ping",mcp_spans_outcome="ok",job="eu\/shop".* 2$/m);
    expect(valuesOf(text, 'mcp_spans_response_size_bytes_count')).toEqual([2, 1]);
    expect(canariesIn(text)).toEqual([]);
    const statuses = await Promise.all(['/healthz?probe', '/'].map(async (path) => (await fetch(url + path)).status));
    expect(statuses).toEqual([200, 404]);

    const idle = connect(new URL(url).port, '127.0.0.1').on('error', () => {});
    await once(idle, 'connect');
    expect(await child.close()).toEqual([0, null]);
    expect(child.warnings()).toHaveLength(1);
  });

  test('a port that is taken gets one line, spares the server, and is served once it is free', async () => {
    const holder = await listen(() => {});
    afterFile(holder.close);
    const env = { ...SCRAPED, OTEL_EXPORTER_PROMETHEUS_PORT: new URL(holder.url).port };
    const child = await run(SERVER, env).initialize();
    await until(() => child.stderr);
    expect((await child.call('ping')).result.content).toHaveLength(1);
    await holder.close();
    expect(valuesOf(await until(() => scrape(holder.url).catch(() => '')), 'mcp_spans_calls_total')).toEqual([1]);
    expect(child.warnings()).toEqual([expect.stringMatching(/cannot serve \/metrics .* taken/)]);
  });

  test('a launcher that has the preload too leaves the port to the server that it starts', async () => {
    const launch = `setTimeout(() => child_process.spawn(process.execPath, ['${app('sdk1.mjs')}'], { stdio: 'inherit' }), 300)`;
    const child = await run(['-e', launch], { ...SCRAPED, NODE_OPTIONS: PRELOAD.join(' ') }).initialize();
    await child.call('ping');
    expect(valuesOf(await scrape(await urlOf(child)), 'mcp_spans_calls_total')).toEqual([1]);
    await child.close();
    expect(child.warnings()).toHaveLength(1);
  });

  test("a worker's calls are served by the main thread, also while the worker is stuck", async () => {
    const child = run([app('server-in-worker.mjs')], SCRAPED);
    const url = await urlOf(child);
    await until(() => child.stdout.includes('called'));
    expect(valuesOf(await scrape(url), 'mcp_spans_calls_total')).toEqual([1]);
    child.process.stdin.write('\n');
    await until(() => child.stdout.includes('stuck'));
    expect(valuesOf(await scrape(url), 'mcp_spans_calls_total')).toEqual([1]);
    expect(child.warnings()).toHaveLength(1);
  });

  test.each([[[]], [['--propagate']]])('proxy %j serves its calls, and is unhealthy while it drains', async (flags) => {
    let answerLast;
    const server = await listen(async (request, response) => {
      const { id } = await json(request);
      if (id === 'last') await new Promise((resolve) => (answerLast = resolve));
      response.writeHead(200, JSON_TYPE).end(JSON.stringify({ jsonrpc: '2.0', id, result: { content: [] } }));
    });
    afterFile(server.close);
    const child = run(['dist/cli/main.js', 'proxy', '--to', server.url, '--port', '0', ...flags], SCRAPED);
    const [url, [, proxy]] = [await urlOf(child), await until(() => /listening on (\S+)/.exec(child.stderr))];
    const body = (id) => JSON.stringify({ jsonrpc: '2.0', id, method: 'tools/call', params: { name: 'ping' } });
    const call = async (id) => (await fetch(proxy, { method: 'POST', headers: JSON_TYPE, body: body(id) })).json();
    const health = async () => (await fetch(`${url}/healthz`)).status;

    await call('first');
    await until(async () => valuesOf(await scrape(url), 'mcp_spans_calls_total').join() === '1');
    const last = call('last');
    await until(() => answerLast);
    expect(await health()).toBe(200);
    child.process.kill('SIGTERM');
    await until(async () => (await health()) === 503);
    expect(valuesOf(await scrape(url), 'mcp_spans_calls_total')).toEqual([1]);
    answerLast();
    expect(await last).toMatchObject({ id: 'last', result: {} });
    expect(await child.exited).toEqual([null, 'SIGTERM']);
  });

  test('wrap leaves the port to its server, and says so', async () => {
    const child = await run(
      ['dist/cli/main.js', 'wrap', '--', process.execPath, app('sdk1.mjs')],
      SCRAPED,
    ).initialize();
    await child.close();
    expect(child.warnings()).toEqual([expect.stringMatching(/no \/metrics is served for a wrapped server/)]);
  });
});

test('a label stays one value, and a series is given once', () => {
  const readingOf = (value) => ({
    resource: { 'service.name': 'shop', 'service.instance.id': 'same' },
    metrics: [
      { descriptor: { name: 'a.b', description: 'B' }, dataPoints: [{ attributes: { c: '"} 1\n\\' }, value }] },
    ],
  });
  const text = exposition([readingOf(1), readingOf(2)]);
  expect(text).toContain(String.raw`a_b_total{c="\"} 1\n\\",job="shop",instance="same",`);
  expect(valuesOf(text, 'a_b_total')).toEqual([2]);
});
