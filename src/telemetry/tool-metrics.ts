import { ValueType, type Attributes, type Histogram, type Meter, type ObservableResult } from '@opentelemetry/api';
import { isFailure, type Outcome, type Reason } from '../methods/outcome.js';
import type { CallRecord } from '../methods/record.js';
import { ATTR } from './attributes.js';

const BYTES = [100, 300, 1_000, 3_000, 10_000, 30_000, 100_000, 300_000, 1_000_000, 10_000_000];

class Tally {
  readonly outcomes = new Map<Outcome | 'error', number>();
  readonly flagged = new Map<Reason | undefined, number>();
  readonly unflagged = new Map<Reason | undefined, number>();
  retries = 0;
  empty = 0;

  constructor(readonly byTool: Attributes) {}
}

function count<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function observeFailures(result: ObservableResult, byReason: Tally['flagged'], attributes: Attributes): void {
  byReason.forEach((total, reason) =>
    result.observe(total, { ...attributes, ...(reason && { [ATTR.errorReason]: reason }) }),
  );
}

/** A server's figures for each tool. Counted here and read at collection, which saves the SDK's hashing on every call. */
export class ToolMetrics {
  readonly #tallies = new Map<string, Tally>();
  readonly #responseSize: Histogram;

  constructor(meter: Meter) {
    const counter = (
      name: string,
      description: string,
      observe: (result: ObservableResult, tally: Tally) => void,
    ): void =>
      meter
        .createObservableCounter(name, { description, unit: '{call}', valueType: ValueType.INT })
        .addCallback((result) => this.#tallies.forEach((tally) => observe(result, tally)));
    counter('mcp_spans.calls', 'Tool calls by outcome', (result, { byTool, outcomes }) => {
      outcomes.forEach((total, outcome) => result.observe(total, { ...byTool, [ATTR.outcome]: outcome }));
    });
    counter('mcp_spans.failures', 'Failed tool calls by reason', (result, { byTool, flagged, unflagged }) => {
      observeFailures(result, flagged, byTool);
      observeFailures(result, unflagged, { ...byTool, [ATTR.unflaggedError]: true });
    });
    counter(
      'mcp_spans.retries',
      'Tool calls that follow a failure or an empty answer',
      (result, { byTool, retries }) => {
        if (retries > 0) result.observe(retries, byTool);
      },
    );
    counter('mcp_spans.empty_results', 'Successful tool calls that found nothing', (result, { byTool, empty }) => {
      if (empty > 0) result.observe(empty, byTool);
    });
    this.#responseSize = meter.createHistogram('mcp_spans.response.size', {
      description: "Size of a tool call's result or error as JSON",
      unit: 'By',
      advice: { explicitBucketBoundaries: BYTES },
    });
  }

  /** Takes a call, or the end of a task, whose call was counted when it was answered. */
  record(tool: string, record: CallRecord): void {
    const { outcome, errorReason, responseBytes } = record;
    if (!outcome) return;
    let tally = this.#tallies.get(tool);
    if (!tally) this.#tallies.set(tool, (tally = new Tally({ [ATTR.tool]: tool })));
    if (isFailure(outcome)) count(tally.flagged, errorReason);
    if (record.unflaggedError) count(tally.unflagged, errorReason);
    if (record.isEmpty) tally.empty += 1;
    if (!record.operation) return;
    count(tally.outcomes, outcome);
    if (record.retry) tally.retries += 1;
    if (responseBytes !== undefined) this.#responseSize.record(responseBytes, tally.byTool);
  }
}
