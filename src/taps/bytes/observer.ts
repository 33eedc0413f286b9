import type { Frame } from './frame.js';

/** Something that a relay saw go by. It is plain data, so that another thread can read it. */
export interface Sighting {
  /** By `performance.now()`, which is the same in every thread. */
  readonly atMs: number;
  readonly frame?: Frame;
  /** The contexts that the server was told of, one for each span that the frame's requests start. */
  readonly traceparents?: readonly string[] | undefined;
}

/** As much of a request as decides whether it gets a span, and in which trace. */
export interface RequestHead {
  readonly method: unknown;
  readonly hasId: boolean;
  /** The traceparents that it came with, the one that counts most first. */
  readonly parents: readonly unknown[];
}

/** Chooses the context of a request's span, if it is to have one. */
export type TraceparentFor = (request: RequestHead) => string | undefined;

/** A relay's only tie to tracing. Nothing here throws. */
export interface Observer<Seen extends Sighting> {
  /** Leaves the reading for later. */
  note(sighting: Seen): void;
  /** Only there if the server is to be told of our spans. */
  readonly traceparentFor?: TraceparentFor | undefined;
  /** Settles once `traceparentFor` can answer. */
  readonly ready: Promise<void>;
}
