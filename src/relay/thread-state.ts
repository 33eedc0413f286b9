import type { Sighting } from '../taps/bytes/observer.js';
import type { TracingSetup } from './setup.js';

export interface Batch {
  readonly sightings: readonly Sighting[];
  readonly weight: number;
  /** Sightings before these were dropped, so a call that seems open may have had its reply. */
  readonly followsGap: boolean;
  readonly isLast: boolean;
}

/** How far a thread has come. It is in shared memory, as one that is stuck or has died cannot tell. */
export const PROGRESS = { isLoaded: 0, batchesRead: 1, sightingsBegun: 2 } as const;

export interface ThreadData {
  readonly setup: TracingSetup;
  readonly progress: Int32Array;
  /** When the relay must leave, by `performance.now()`. It is shared too, so as not to wait behind the batches. */
  readonly leaveByMs: Float64Array;
  /** What an earlier thread learnt from the handshake. A thread posts the name when it learns it. */
  readonly serviceName: string | undefined;
}
