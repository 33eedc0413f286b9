// Writes examples/backends/dashboard.json: npm run generate
import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as common from '@grafana/grafana-foundation-sdk/common';
import * as dashboard from '@grafana/grafana-foundation-sdk/dashboard';
import { DataqueryBuilder } from '@grafana/grafana-foundation-sdk/prometheus';
import * as stat from '@grafana/grafana-foundation-sdk/stat';
import * as table from '@grafana/grafana-foundation-sdk/table';
import * as timeseries from '@grafana/grafana-foundation-sdk/timeseries';
import * as queries from './queries.js';

const PROMETHEUS = { type: 'prometheus', uid: '${prometheus}' };
const TEMPO = { type: 'tempo', uid: '${tempo}' };
const TOOL = 'gen_ai_tool_name';
const REASON = 'mcp_spans_error_reason';
const BY_TOOL = ['job', TOOL];
const HEADINGS = { job: 'Service', [TOOL]: 'Tool', [REASON]: 'Reason' };
const COUNT = 'short';
const SHARE = 'percentunit';

const measure = (title, query, unit, description) => ({ title, query, unit, description });
const CALLS = measure('Calls', queries.calls, COUNT, 'Tool calls that have ended.');
const ERRORS = measure('Error rate', queries.errorRate, SHARE, 'Any outcome but ok, input_required and cancelled.');
const RETRIES = measure('Retry rate', queries.retryRate, SHARE, 'Calls that follow a failure or an empty answer.');
const EMPTY = measure('Empty rate', queries.emptyRate, SHARE, 'Calls that succeeded and found nothing.');
const MEDIAN = measure('Median time', queries.latency(0.5), 's', 'Estimated from buckets.');
const SLOWEST = measure('95th percentile time', queries.latency(0.95), 's', 'Estimated from buckets.');
const SIZE = measure('Mean response size', queries.responseSize, 'decbytes', 'The result or error, as JSON.');
const FAILURES = measure('Failures', queries.failures, COUNT, 'With the replies that report an error without isError.');
const CONNECTIONS = measure('Failed connections', queries.failedConnections, COUNT, 'Handshakes that did not succeed.');
const DROPS = measure('Dropped spans', queries.droppedSpans, COUNT, 'Their calls are counted here, but have no trace.');

/** `fields` is where Grafana has the labels of what was clicked. Its variables must not be percent-encoded themselves. */
function linkToTraces(fields) {
  const query = queries.failingTraces(...BY_TOOL.map((label) => `\${${fields}.${label}:percentencode}`));
  const pane = {
    datasource: TEMPO.uid,
    queries: [{ refId: 'A', datasource: TEMPO, queryType: 'traceql', query }],
    range: { from: '${__from}', to: '${__to}' },
  };
  const panes = encodeURIComponent(JSON.stringify({ a: pane })).replace(/%24%7B.*?%7D/g, decodeURIComponent);
  return { title: 'Failing traces in Tempo', url: `/explore?schemaVersion=1&panes=${panes}` };
}

const target = (refId, expression) => new DataqueryBuilder().datasource(PROMETHEUS).refId(refId).expr(expression);

function panel(kind, { title, unit, description }) {
  return new kind.PanelBuilder().datasource(PROMETHEUS).title(title).description(description).unit(unit).min(0);
}

function total(measured) {
  const expression = measured.query('$__range', '') + (measured.unit === COUNT ? ' or vector(0)' : '');
  return panel(stat, measured)
    .span(6)
    .height(4)
    .colorMode(common.BigValueColorMode.None)
    .graphMode(common.BigValueGraphMode.None)
    .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(['lastNotNull']))
    .withTarget(target('A', expression).instant());
}

/** A row for each set of labels and a column for each measure, sorted by the first. */
function rows(title, labels, measures) {
  const built = panel(table, {
    title,
    unit: COUNT,
    description: 'In the chosen period. A tool links to its failing traces.',
  })
    .span(24)
    .height(9)
    .withTransformation({ id: 'merge', options: {} })
    .withTransformation({ id: 'organize', options: { excludeByName: { Time: true } } })
    .sortBy([new common.TableSortByFieldStateBuilder().displayName(measures[0].title).desc(true)])
    .overrideByName(TOOL, [{ id: 'links', value: [linkToTraces('__data.fields')] }]);
  for (const label of labels) built.overrideByName(label, [{ id: 'displayName', value: HEADINGS[label] }]);
  for (const [at, { title: heading, query, unit }] of measures.entries()) {
    const refId = 'ABCDEFG'[at];
    const expression = query('$__range', labels.join(', ')) + (unit === COUNT ? ' > 0' : '');
    built.withTarget(target(refId, expression).instant().format('table'));
    built.overrideByName(measures.length > 1 ? `Value #${refId}` : 'Value', [
      { id: 'displayName', value: heading },
      { id: 'unit', value: unit },
    ]);
  }
  return built;
}

/** Each point covers the time since the one before, so the bars add up to the totals. */
function chart(measured, labels) {
  const legend = labels.map((label) => `{{${label}}}`).join(' ');
  const built = panel(timeseries, measured)
    .span(8)
    .height(8)
    // Twice the interval at which servers export.
    .interval('2m')
    .maxDataPoints(120)
    .legend(new common.VizLegendOptionsBuilder().showLegend(true))
    .dataLinks(labels.includes(TOOL) ? [{ build: () => linkToTraces('__field.labels') }] : [])
    .withTarget(
      target('A', measured.query('$__interval', labels.join(', ')))
        .range()
        .legendFormat(legend),
    );
  if (measured.unit !== COUNT) return built.showPoints(common.VisibilityMode.Always).pointSize(4);
  return built
    .drawStyle(common.GraphDrawStyle.Bars)
    .barAlignment(common.BarAlignment.Before)
    .fillOpacity(80)
    .stacking(new common.StackingConfigBuilder().mode(common.StackingMode.Normal));
}

const source = (type, label) => new dashboard.DatasourceVariableBuilder(type).label(label).type(type);

function choice(name, label, query) {
  return new dashboard.QueryVariableBuilder(name)
    .label(label)
    .datasource(PROMETHEUS)
    .query(query)
    .refresh(dashboard.VariableRefresh.OnTimeRangeChanged)
    .sort(dashboard.VariableSort.AlphabeticalAsc)
    .multi(true)
    .includeAll(true)
    .allValue('.+')
    .current({ text: 'All', value: '$__all' });
}

export function dashboardJson() {
  const panels = [
    ...[CALLS, ERRORS, CONNECTIONS, DROPS].map(total),
    rows('Tools', BY_TOOL, [CALLS, ERRORS, RETRIES, EMPTY, MEDIAN, SLOWEST, SIZE]),
    rows('Failures by reason', [...BY_TOOL, REASON], [FAILURES]),
    ...[CALLS, ERRORS].map((measured) => chart(measured, BY_TOOL)),
    chart(FAILURES, [...BY_TOOL, REASON]),
    ...[RETRIES, EMPTY, SLOWEST, SIZE].map((measured) => chart(measured, BY_TOOL)),
    chart(CONNECTIONS, ['job', 'mcp_spans_outcome']),
    chart(DROPS, ['job', 'mcp_spans_drop_reason']),
  ];
  const built = new dashboard.DashboardBuilder('MCP tools')
    .uid('mcp-spans')
    .tags(['mcp'])
    .time({ from: 'now-6h', to: 'now' })
    .refresh('1m')
    .tooltip(dashboard.DashboardCursorSync.Crosshair)
    .variables([
      source('prometheus', 'Metrics'),
      source('tempo', 'Traces'),
      choice('service', 'Service', queries.SERVICES),
      choice('tool', 'Tool', queries.TOOLS),
    ]);
  for (const [at, one] of panels.entries()) built.withPanel(one.id(at + 1));
  return `${JSON.stringify(built.build(), undefined, 2)}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL('../backends/dashboard.json', import.meta.url), dashboardJson());
}
