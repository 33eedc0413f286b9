import type { CallRecord } from './record.js';

const TIMED_OUT = /\btimed? ?out|deadline exceeded/i;
const LONGEST_REASON_READ = 200;

/** A client that ran out of patience says so in free text. That tells a hung tool from a user who changed their mind. */
export function detailsOfCancellation(reason: unknown): CallRecord | undefined {
  const timedOut = typeof reason === 'string' && TIMED_OUT.test(reason.slice(0, LONGEST_REASON_READ));
  return timedOut ? { errorReason: 'timeout' } : undefined;
}
