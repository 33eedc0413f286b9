import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parser } from '@grafana/lezer-traceql';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { dashboardJson } from '../../examples/dashboard/generate.js';
import { temporaryFolder } from '../pipeline/child.js';
import { findProgram, freePorts, projectPath, startCollector, startPrometheus } from './programs.js';
import { connectToStdioShop, failToConnect } from './run-app.js';

// Grafana itself is not run: this file fills in its variables, and sends the queries to the real Prometheus.

const read = (path) => readFileSync(projectPath(path), 'utf8');
const SHIPPED = read('examples/backends/dashboard.json');
const { panels, templating } = JSON.parse(SHIPPED);
const STEP_S = 2;

test('the shipped dashboard is current; `npm run generate` renews it', () => {
  expect(SHIPPED).toBe(dashboardJson());
});

test('a process that restarts under the same instance id is counted on both sides of the restart', () => {
  const calls = panels[0].targets[0].expr.replaceAll('$__range', '9m').replace(/\$\w+/g, '.+');
  const series = { series: 'mcp_spans_calls_total{job="a", gen_ai_tool_name="b"}', values: '90x5 95 2 4x5' };
  const check = { expr: `abs((${calls}) - 9) < bool 1.5`, eval_time: '11m', exp_samples: [{ labels: '{}', value: 1 }] };
  const file = join(temporaryFolder(), 'test.json');
  writeFileSync(
    file,
    JSON.stringify({ tests: [{ interval: '1m', input_series: [series], promql_expr_test: [check] }] }),
  );
  const { status, stdout, stderr } = spawnSync(findProgram('promtool'), ['test', 'rules', file], { encoding: 'utf8' });
  expect(status, stdout + stderr).toBe(0);
});

test('the compose file mounts the dashboard where its provider looks, and only files that exist', () => {
  const { services } = parse(read('examples/backends/compose.yaml'));
  const mounts = Object.values(services).flatMap(({ volumes }) => volumes.map((volume) => volume.split(':')));
  const files = mounts.filter(([from]) => from.startsWith('.'));
  expect(files.filter(([from]) => !existsSync(projectPath(`examples/backends/${from}`)))).toEqual([]);
  const [{ options }] = parse(read('examples/backends/grafana/dashboards.yaml')).providers;
  expect(dirname(files.find(([from]) => from === './dashboard.json')[1])).toBe(options.path);
});

describe('TraceQL', () => {
  function isValid(query) {
    let hasError = false;
    parser.parse(query).iterate({ enter: ({ type }) => void (hasError ||= type.isError) });
    return !hasError;
  }

  test('the grammar refuses a broken query', () => {
    expect(isValid('{ span.a = "b" && }')).toBe(false);
  });

  test('each link opens Explore with a query for the tool that was clicked', () => {
    const urls = [...SHIPPED.matchAll(/"url": "(.*)"/g)].map(([, url]) => url);
    expect(urls).toHaveLength(9);
    for (const url of urls) {
      const filled = url
        .replace(/\$\{[\w.]+\.job:percentencode\}/, encodeURIComponent('@a/b & c'))
        .replace(/\$\{[\w.]+\.gen_ai_tool_name:percentencode\}/, 'refund');
      const [{ query }] = JSON.parse(new URL(filled, 'http://127.0.0.1').searchParams.get('panes')).a.queries;
      expect(query).toMatch(/tool.name = "refund".*service.name = "@a\/b & c"/);
      expect(isValid(query), query).toBe(true);
    }
  });

  test('the queries in the docs parse', () => {
    const queries = read('docs/tempo.md').match(/(?<=`)\{ .*(?=`)/g);
    expect(queries.length).toBeGreaterThan(5);
    expect(queries.filter((query) => !isValid(query.replaceAll('\\|', '|')))).toEqual([]);
  });
});

describe('after known traffic', () => {
  const stops = [];
  /** The size of each reply in the period, by service and tool. */
  const sizes = {};
  let prometheus;
  let period;

  async function findOrders(client, limit, key) {
    const result = await client.callTool({ name: 'find_orders', arguments: { email: 'a', limit } });
    if (key) (sizes[key] ??= []).push(JSON.stringify(result).length);
  }

  /** Waits until Prometheus has scraped so much, and gives the next whole step. */
  async function scraped(expression, total) {
    const valueNow = async () => (await prometheus.api('query', { query: `sum(${expression})` })).result[0]?.value[1];
    await vi.waitFor(async () => expect(await valueNow()).toBe(String(total)), { timeout: 60_000, interval: 200 });
    const nextS = Math.ceil(Date.now() / 1000 / STEP_S) * STEP_S;
    // A scrape has the time at which it began, so one that is under way must end first.
    await sleep(nextS * 1000 + 500 - Date.now());
    return nextS;
  }

  beforeAll(async () => {
    const [scrapePort, nobodysPort] = await freePorts(2);
    const collector = await startCollector(`http://127.0.0.1:${nobodysPort}`);
    prometheus = await startPrometheus([collector.metricsUrl, `http://127.0.0.1:${scrapePort}`]);
    stops.push(collector.stop, prometheus.stop);
    const pushed = { OTEL_EXPORTER_OTLP_ENDPOINT: collector.otlpHttpUrl };

    // A long-lived server that is scraped with no Collector, and whose every span is refused.
    const steady = await connectToStdioShop({
      OTEL_SERVICE_NAME: 'steady',
      OTEL_METRICS_EXPORTER: 'prometheus',
      OTEL_EXPORTER_PROMETHEUS_PORT: String(scrapePort),
      OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: `${collector.otlpHttpUrl}/missing`,
    });
    stops.unshift(() => steady.close());
    async function briefSession() {
      const client = await connectToStdioShop({ ...pushed, OTEL_SERVICE_NAME: 'brief', HANGING_TOOL: 'track' });
      // The first is empty, and so the second is a retry. So are all the refunds but the first.
      for (const limit of [0, 1, 2, 3]) await findOrders(client, limit, period && 'brief find_orders');
      for (let refunds = 0; refunds < 2; refunds++) await client.callTool({ name: 'refund' });
      await client.callTool({ name: 'track' }, undefined, { timeout: 2200 }).catch(() => {});
      await client.close();
    }

    // What happens before the period must not be counted in it.
    for (let calls = 0; calls < 7; calls++) await findOrders(steady, 50);
    await briefSession();
    await failToConnect({ ...pushed, OTEL_SERVICE_NAME: 'dead' });
    await scraped('mcp_spans_connections_total', 3);
    await scraped('mcp_spans_dropped_spans_total', 14);
    period = { start: await scraped('mcp_spans_calls_total', 14) };

    for (const limit of [5, 6, 7]) await findOrders(steady, limit, 'steady find_orders');
    await Promise.all([briefSession(), briefSession()]);
    for (const limit of [8, 9]) await findOrders(steady, limit, 'steady find_orders');
    for (let starts = 0; starts < 2; starts++) await failToConnect({ ...pushed, OTEL_SERVICE_NAME: 'dead' });
    await scraped('mcp_spans_connections_total', 7);
    await scraped('mcp_spans_dropped_spans_total', 24);
    period.end = await scraped('mcp_spans_calls_total', 33);
  });
  afterAll(async () => {
    for (const stop of stops) await stop();
  });

  /** Each series' values under its label values. */
  async function run({ expr, instant }, { service = '.+', tool = '.+', stepS = STEP_S } = {}) {
    const { start, end } = period;
    const variables = { __range: `${end - start}s`, __interval: `${stepS}s`, service, tool };
    const query = expr.replace(/\$(\w+)/g, (_, name) => variables[name]);
    const { result } = await (instant
      ? prometheus.api('query', { query, time: end })
      : prometheus.api('query_range', { query, start: start + stepS, end, step: stepS }));
    const keyOf = ({ job, ...others }) => [job, ...Object.values(others)].join(' ');
    return Object.fromEntries(
      result.map(({ metric, value, values = [value] }) => [keyOf(metric), values.map(([, text]) => Number(text))]),
    );
  }

  const sum = (values) => values.reduce((a, b) => a + b, 0);
  const meanSize = (key) => expect.closeTo(sum(sizes[key]) / sizes[key].length);
  const within = (least, most) => expect.toSatisfy((value) => value > least && value <= most);
  const byTool = (find, refund, track, steady) => ({
    'brief find_orders': find,
    'brief refund': refund,
    ...(track !== undefined && { 'brief track': track }),
    'steady find_orders': steady,
  });
  const times = () => byTool(within(0, 2), within(0, 2), within(2, 5), within(0, 2));
  const TRUTH = {
    Calls: () => byTool(8, 4, 2, 5),
    'Error rate': () => byTool(0, 1, 0, 0),
    'Retry rate': () => byTool(0.25, 0.5, 0, 0),
    'Empty rate': () => byTool(0.25, 0, 0, 0),
    'Median time': times,
    '95th percentile time': times,
    'Mean response size': () =>
      byTool(meanSize('brief find_orders'), within(0, 100), undefined, meanSize('steady find_orders')),
    Failures: () => ({ 'brief refund bad_state': 4 }),
    'Failed connections': () => ({ 'dead connection_closed': 2 }),
    'Dropped spans': () => ({ 'steady export_failed': 10 }),
  };
  const TOTALS = { Calls: 19, 'Error rate': 4 / 19, 'Failed connections': 2, 'Dropped spans': 10 };

  const figures = panels.flatMap(({ type, title, targets, fieldConfig }) =>
    targets.map((target) => {
      const column = fieldConfig.overrides.find(({ matcher }) =>
        RegExp(`^Value( #${target.refId})?$`).test(matcher.options),
      );
      return {
        type,
        target,
        title: column?.properties[0].value ?? title,
        isCount: fieldConfig.defaults.unit === 'short',
      };
    }),
  );
  const summed = (series) => Object.fromEntries(Object.entries(series).map(([key, values]) => [key, sum(values)]));

  test.each(figures)('the $type has the true $title', async ({ type, title, target, isCount }) => {
    // The bars of a count add up. Other charts are asked for one step that is the whole period.
    const stepS = isCount ? STEP_S : period.end - period.start;
    const truth = type === 'stat' ? { '': TOTALS[title] } : TRUTH[title]();
    expect(summed(await run(target, { stepS }))).toEqual(truth);
  });

  test('the variables offer every service and its tools, and narrow the panels', async () => {
    const offered = templating.list.flatMap(({ query }) => {
      const [, series, label] = /^label_values\((.*), (\w+)\)$/.exec(query.replace('$service', 'steady')) ?? [];
      return label ? prometheus.api(`label/${label}/values`, { 'match[]': series }) : [];
    });
    expect(await Promise.all(offered)).toEqual([['brief', 'dead', 'steady'], ['find_orders']]);
    const stats = figures.filter(({ type }) => type === 'stat');
    const narrowed = await Promise.all(stats.map(({ target }) => run(target, { service: 'brief', tool: 'refund' })));
    expect(narrowed.map((series) => series[''][0])).toEqual([4, 1, 0, 0]);
  });
});
