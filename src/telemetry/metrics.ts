import {
  createNoopMeter,
  ValueType,
  type Attributes,
  type Histogram,
  type MeterProvider,
  type ObservableResult,
} from '@opentelemetry/api';
import type { Side } from '../methods/answers/answer.js';
import type { Outcome } from '../methods/outcome.js';
import type { CallRecord } from '../methods/record.js';
import { VERSION } from '../version.js';
import { ATTR, SCOPE_NAME } from './attributes.js';

const SECONDS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 60, 120, 300];
const BYTES = [100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 10_000_000];
const DURATION_DIMENSIONS = [
  'method',
  'operation',
  'tool',
  'errorType',
  'rpcStatusCode',
  'protocolVersion',
  'networkTransport',
] as const;
/** A server may make tools from data, and a client cannot always tell that a name was invented. */
const MOST_TOOL_NAMES = 500;

interface Tally {
  readonly byTool: Attributes;
  readonly outcomes: Map<Outcome, number>;
  retries: number;
  empty: number;
}

export class CallMetrics {
  readonly #duration: Readonly<Record<Side, Histogram>>;
  readonly #responseSize: Histogram;
  readonly #tallies: Readonly<Record<Side, Map<string, Tally>>> = { server: new Map(), client: new Map() };
  readonly isNoop: boolean;

  constructor(provider: MeterProvider) {
    const meter = provider.getMeter(SCOPE_NAME, VERSION);
    this.isNoop = meter === createNoopMeter();
    const duration = (side: Side): Histogram =>
      meter.createHistogram(`mcp.${side}.operation.duration`, {
        description: `Duration of an MCP request as the ${side} saw it`,
        unit: 's',
        advice: { explicitBucketBoundaries: SECONDS },
      });
    // Counted here and read at collection, which saves the SDK's hashing of attributes on every call.
    const counter = (
      name: string,
      description: string,
      observe: (result: ObservableResult, tally: Tally) => void,
    ): void =>
      meter
        .createObservableCounter(name, { description, unit: '{call}', valueType: ValueType.INT })
        .addCallback((result) => this.#tallies.server.forEach((tally) => observe(result, tally)));
    this.#duration = { server: duration('server'), client: duration('client') };
    counter('mcp_spans.calls', 'Tool calls by outcome', (result, { byTool, outcomes }) => {
      outcomes.forEach((count, outcome) => result.observe(count, { ...byTool, [ATTR.outcome]: outcome }));
    });
    counter('mcp_spans.retries', 'Tool calls that reword the call before', (result, { byTool, retries }) => {
      if (retries > 0) result.observe(retries, byTool);
    });
    counter(
      'mcp_spans.empty_results',
      'Successful tool calls whose answer held nothing',
      (result, { byTool, empty }) => {
        if (empty > 0) result.observe(empty, byTool);
      },
    );
    this.#responseSize = meter.createHistogram('mcp_spans.response.size', {
      description: "Size of a tool call's result or error as JSON",
      unit: 'By',
      advice: { explicitBucketBoundaries: BYTES },
    });
  }

  record(side: Side, record: CallRecord, durationMs: number): void {
    if (this.isNoop) return;
    const dimensions: Attributes = {};
    for (const field of DURATION_DIMENSIONS) {
      if (record[field] !== undefined) dimensions[ATTR[field]] = record[field];
    }
    const tally = record.tool && this.#tallyOf(side, record.tool);
    if (tally) dimensions[ATTR.tool] = tally.byTool[ATTR.tool];
    this.#duration[side].record(durationMs / 1000, dimensions);
    if (side === 'client' || !tally || !record.outcome) return;

    tally.outcomes.set(record.outcome, (tally.outcomes.get(record.outcome) ?? 0) + 1);
    if (record.repeat === 'reworded') tally.retries += 1;
    if (record.isEmpty) tally.empty += 1;
    if (record.responseBytes !== undefined) this.#responseSize.record(record.responseBytes, tally.byTool);
  }

  #tallyOf(side: Side, tool: string): Tally {
    const tallies = this.#tallies[side];
    const name = tallies.size < MOST_TOOL_NAMES || tallies.has(tool) ? tool : '(other)';
    let tally = tallies.get(name);
    if (!tally)
      tallies.set(name, (tally = { byTool: { [ATTR.tool]: name }, outcomes: new Map(), retries: 0, empty: 0 }));
    return tally;
  }
}

const byProvider = new WeakMap<MeterProvider, CallMetrics>();

/** Instrumentations that share a provider share their counts, as two totals for one series would overwrite each other. */
export function callMetricsFor(provider: MeterProvider): CallMetrics {
  let found = byProvider.get(provider);
  if (!found) byProvider.set(provider, (found = new CallMetrics(provider)));
  return found;
}
