import type { Frame } from './frame.js';

/** Something that a relay saw go by. It is plain data, so that another thread can read it. */
export interface Sighting {
  /** By `performance.now()`, which is the same in every thread. */
  readonly atMs: number;
  readonly frame?: Frame;
}

/** For each message of a frame, the context of its span, if it has one. */
export type Traceparents = readonly (string | undefined)[];

/** A relay's only tie to tracing. Nothing here throws. */
export interface Observer<Seen extends Sighting> {
  /** Leaves the reading for later. */
  note(sighting: Seen): void;
  /** Reads at once. Only there if the server is to be told of our spans. */
  readonly trace?: ((sighting: Seen) => Traceparents) | undefined;
  /** Settles once `trace` can answer. */
  readonly ready: Promise<void>;
  /** Whether a call may still be waiting for its reply. */
  readonly hasOpenCalls: boolean;
}
