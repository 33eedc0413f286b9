import type { Operation } from '../../telemetry/operation.js';
import type { Sighting } from './observer.js';

/** Tells conversations of what a relay saw. */
export interface Reader<Seen extends Sighting> {
  /** Gives, for each message that the client sent in this sighting, the operation that it began. */
  read(sighting: Seen): readonly (Operation | undefined)[];
  /** What the server has said of itself. */
  readonly serverInfo: unknown;
}
