import {
  createNoopMeter,
  metrics,
  ValueType,
  type Attributes,
  type Counter,
  type Histogram,
  type MeterProvider,
} from '@opentelemetry/api';
import type { Side } from '../call/answer.js';
import { wasAnswered } from '../call/outcome.js';
import type { CallRecord } from '../call/record.js';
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

export class CallMetrics {
  readonly #duration: Readonly<Record<Side, Histogram>>;
  readonly #calls: Counter;
  readonly #retries: Counter;
  readonly #emptyResults: Counter;
  readonly #responseSize: Histogram;
  readonly #tools: Readonly<Record<Side, Set<string>>> = { server: new Set(), client: new Set() };
  readonly isNoop: boolean;

  constructor(readonly provider: MeterProvider) {
    const meter = provider.getMeter(SCOPE_NAME, VERSION);
    this.isNoop = meter === createNoopMeter();
    const duration = (side: Side): Histogram =>
      meter.createHistogram(`mcp.${side}.operation.duration`, {
        description: `Duration of an MCP request as the ${side} saw it`,
        unit: 's',
        advice: { explicitBucketBoundaries: SECONDS },
      });
    const counter = (name: string, description: string): Counter =>
      meter.createCounter(name, { description, unit: '{call}', valueType: ValueType.INT });
    this.#duration = { server: duration('server'), client: duration('client') };
    this.#calls = counter('mcp_spans.calls', 'Tool calls by outcome');
    this.#retries = counter('mcp_spans.retries', 'Tool calls that reword the call before');
    this.#emptyResults = counter('mcp_spans.empty_results', 'Successful tool calls whose answer held nothing');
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
    const tool = record.tool && this.#bounded(side, record.tool);
    if (tool) dimensions[ATTR.tool] = tool;
    this.#duration[side].record(durationMs / 1000, dimensions);
    if (side === 'client' || !tool || !record.outcome) return;

    const byTool = { [ATTR.tool]: tool };
    this.#calls.add(1, { [ATTR.tool]: tool, [ATTR.outcome]: record.outcome });
    if (record.repeat === 'reworded') this.#retries.add(1, byTool);
    if (record.isEmpty) this.#emptyResults.add(1, byTool);
    if (wasAnswered(record.outcome) && record.responseBytes !== undefined) {
      this.#responseSize.record(record.responseBytes, byTool);
    }
  }

  #bounded(side: Side, tool: string): string {
    const seen = this.#tools[side];
    if (seen.size < MOST_TOOL_NAMES) seen.add(tool);
    return seen.has(tool) ? tool : '(other)';
  }
}

export type DropReason = 'redaction_failed' | 'queue_full' | 'export_failed' | 'store_failed';

let ownProvider: MeterProvider | undefined;

/** A processor is given no meter provider, so it borrows the one that an instrumentation was given. */
export function countDropsWith(provider: MeterProvider | undefined): void {
  ownProvider = provider;
}

export function countDroppedSpans(reason: DropReason, count: number): void {
  (ownProvider ?? metrics.getMeterProvider())
    .getMeter(SCOPE_NAME, VERSION)
    .createCounter('mcp_spans.dropped_spans', {
      description: 'Spans that were not exported',
      unit: '{span}',
      valueType: ValueType.INT,
    })
    .add(count, { 'mcp_spans.drop_reason': reason });
}
