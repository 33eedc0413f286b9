import type { ResourceMetrics } from '@opentelemetry/sdk-metrics';
import type { SpanFolder } from '../folder/retention.js';
import type { Receiver } from '../otlp/receiver.js';

// All that passes between the export thread and the threads that record.

export interface Endpoint extends Receiver {
  readonly tls: Readonly<Record<'ca' | 'cert' | 'key', string | undefined>>;
  readonly proxyEnv: Readonly<Record<string, string | undefined>> | undefined;
}

/** Each destination has a lane: a queue on the export thread. */
export interface Targets {
  readonly traces: Endpoint | undefined;
  readonly metrics: Endpoint | undefined;
  readonly store: SpanFolder | undefined;
}
export type LaneName = keyof Targets;

/** Places in a lane's shared counters, which can be read with no event loop. */
export const COUNTER = {
  /** The size of what waits: characters of spans, or requests of metrics. */
  waiting: 0,
  /** Spans or data points that were posted and have not arrived, be they waiting or lost. */
  undelivered: 1,
  attemptsEnded: 2,
  latencyMs: 3,
  isFailing: 4,
} as const;

export const THREAD = { unstarted: 0, running: 1, ended: 2 } as const;

export interface Setup {
  readonly targets: Targets;
  readonly counters: Readonly<Record<LaneName, Int32Array>>;
  /** One of `THREAD`. */
  readonly state: Int32Array;
}

/** Spans as OTLP JSON, each a text of its own, so that requests can be merged and split without parsing. */
export interface EncodedSpans {
  readonly resource: string;
  readonly byScope: ReadonlyMap<string, readonly string[]>;
}

/** Asks for `isDone[0]` to be set once all that the lane holds has arrived, or has been tried so many times. */
export interface Flush {
  readonly isDone: Int32Array;
  readonly tries: number;
  /** Nothing will be sent later, so a receiver's wish for a long pause cannot be met. */
  readonly isLast: boolean;
}

export type Order =
  | { readonly lane: 'traces' | 'store'; readonly spans: EncodedSpans }
  | { readonly lane: 'metrics'; readonly metrics: ResourceMetrics; readonly points: number }
  | { readonly lane: LaneName; readonly flush: Flush };

export interface Notice {
  readonly lane: LaneName;
  readonly verdict: 'taken' | 'will retry' | 'given up';
  /** An HTTP status or a system error code, and after a colon what the receiver said. */
  readonly cause: string;
  readonly lost: number;
}
