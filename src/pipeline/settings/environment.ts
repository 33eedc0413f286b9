import { warnOnce } from '../../telemetry/diagnostics.js';
import type { SpanFolder } from '../delivery/folder/retention.js';
import type { Endpoint } from '../delivery/thread/messages.js';
import { isMoot, readResource } from './common.js';
import { readEndpoint } from './endpoint.js';
import { FOLDER_LIMITS, readFolder } from './folder.js';
import { mayUseNetwork, mayWriteTo } from './permissions.js';
import { OTLP } from './receiver.js';
import { asksForScraping, SCRAPE_ADDRESS } from './scraping.js';
import { VariableReader, type Variables } from './variables.js';

const TEMPORALITIES = ['cumulative', 'delta', 'lowmemory'] as const;

export interface Environment {
  readonly traces: Endpoint | undefined;
  readonly metrics: Endpoint | undefined;
  /** Metrics are kept for Prometheus to fetch. */
  readonly isScraped: boolean;
  readonly store: SpanFolder | undefined;
  readonly batchDelayMs: number;
  readonly metricIntervalMs: number;
  readonly temporality: (typeof TEMPORALITIES)[number];
  readonly resource: Readonly<Record<string, string>>;
}

/** Requests cost far more than spans, so a batch takes most of the 100 ms in which a span is to leave. */
const BATCH_DELAY_MS = 80;
const OUR_VARIABLES = [
  'MCP_SPANS_DIR',
  ...FOLDER_LIMITS,
  'MCP_SPANS_HASH_KEY',
  'MCP_SPANS_CONFIG',
  'MCP_SPANS_METHODS',
];
const READ_ELSEWHERE = ['OTEL_SDK_DISABLED', 'OTEL_LOG_LEVEL', 'OTEL_PROPAGATORS', ...OUR_VARIABLES];

export function isDisabled(variables: Variables): boolean {
  return new VariableReader(variables).choice('OTEL_SDK_DISABLED', ['true', 'false']) === 'true';
}

function reportUnread(variables: VariableReader, hasExporter: boolean): void {
  for (const name of variables.unread) {
    if (READ_ELSEWHERE.includes(name) || isMoot(variables, name)) continue;
    if (hasExporter && name.startsWith('OTEL_EXPORTER_')) continue;
    if (name.startsWith('MCP_SPANS_')) warnOnce(`${name} is ignored: there are only ${OUR_VARIABLES.join(', ')}`);
    else if (name.startsWith('OTEL_')) {
      const reason = name.startsWith('OTEL_TRACES_SAMPLER') ? 'records every call' : 'does not read it';
      warnOnce(`${name} is ignored by this pipeline, which ${reason}`);
    }
  }
}

/** An exporter that the program gives takes the place of OTLP for spans. */
export function readEnvironment(given: Variables, hasExporter: boolean): Environment {
  const variables = new VariableReader(given);
  const folder = readFolder(variables);
  const mayUseDefault = !folder && !hasExporter;
  const traces = hasExporter ? undefined : readEndpoint(variables, 'TRACES', mayUseDefault);
  const metrics = readEndpoint(variables, 'METRICS', mayUseDefault && !variables.text(`${OTLP}TRACES_ENDPOINT`));
  const environment: Environment = {
    traces: traces && mayUseNetwork() ? traces : undefined,
    metrics: metrics && mayUseNetwork() ? metrics : undefined,
    isScraped: asksForScraping(variables),
    store: folder && mayWriteTo(folder.path) ? folder : undefined,
    batchDelayMs: variables.milliseconds('OTEL_BSP_SCHEDULE_DELAY', 0) ?? BATCH_DELAY_MS,
    metricIntervalMs: variables.milliseconds('OTEL_METRIC_EXPORT_INTERVAL', 1) ?? 60_000,
    temporality: variables.choice(`${OTLP}METRICS_TEMPORALITY_PREFERENCE`, TEMPORALITIES) ?? 'cumulative',
    resource: readResource(variables),
  };
  // The port reads these.
  if (environment.isScraped) for (const name of SCRAPE_ADDRESS) variables.text(name);
  reportUnread(variables, hasExporter);
  return environment;
}
