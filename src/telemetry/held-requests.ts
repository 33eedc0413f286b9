import type { Fields } from '../methods/fields.js';
import { identityIn, shortText } from '../methods/offer.js';

const MOST_BYTES = 64 * 1024 * 1024;

export interface HeldRequest {
  /** Lets go of all that is not needed to end the call. */
  shed(): void;
}

// A relay alone keeps a request in memory while it is open. Past the limit, the oldest give up their arguments.
const bytesOf = new Map<HeldRequest, number>();
let total = 0;

export function holdRequest(request: HeldRequest, bytes: number): void {
  bytesOf.set(request, bytes);
  total += bytes;
  for (const oldest of bytesOf.keys()) {
    if (total <= MOST_BYTES) return;
    releaseRequest(oldest);
    oldest.shed();
  }
}

export function releaseRequest(request: HeldRequest): void {
  total -= bytesOf.get(request) ?? 0;
  bytesOf.delete(request);
}

/** The parameters that are still read when a request ends. */
export function essentialsOf({ name, cursor, taskId, clientInfo }: Fields): Fields {
  return {
    name: shortText(name),
    cursor: Boolean(cursor),
    taskId: shortText(taskId),
    clientInfo: identityIn(clientInfo),
  };
}
