import type { Call } from './call.js';
import type { Filter } from './filter.js';
import type { Span } from './input/span.js';
import type { Position } from './newest-calls.js';

export interface TrafficJob {
  readonly kind: 'traffic';
  readonly filter: Filter;
  readonly withSamples: boolean;
}

export interface SelectionJob {
  readonly kind: 'selection';
  readonly filter: Filter;
  readonly capacity: number;
  /** Only calls that are older. */
  readonly after?: Position;
  /** Only calls with this span, trace or request id, in lower case. */
  readonly callId?: string;
  /** Only calls with this session or trace id. */
  readonly sessionId?: string;
}

/** Keeps what a command needs of the spans. Each thread that reads has one, made from the same `job`. */
export interface Collector<Share = unknown> {
  readonly job: TrafficJob | SelectionJob;
  /** In no particular order, duplicates included. */
  addCall(call: Call): void;
  addOther(span: Span): void;
  /** All that it kept, as data that can pass to another thread. */
  share(): Share;
  merge(share: Share): void;
}
