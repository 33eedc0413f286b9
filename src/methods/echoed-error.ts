import type { RemovedValues } from '../privacy/removed-values.js';
import { ownText, replaceInSafe } from '../privacy/safe.js';
import type { CallRecord } from './record.js';

/** Takes out of a failure's attributes what repeats a value that was removed from the arguments. */
export function dropEchoes(record: CallRecord, removed: RemovedValues): void {
  const { errorCode, errorOutline, upstreamStatus, rpcStatusCode } = record;
  if (errorCode !== undefined && removed.areEchoedBy(errorCode)) {
    record.errorCode = undefined;
    removed.add(errorCode);
    // An outline may hold the code whole. A code has only letters, digits and underscores.
    const outline =
      errorOutline && replaceInSafe(errorOutline, new RegExp(`\\b${errorCode}\\b`, 'g'), () => ownText('…'));
    record.errorOutline = outline && /\p{L}/u.test(outline) ? outline : undefined;
  }
  if (upstreamStatus !== undefined && removed.has(String(upstreamStatus))) record.upstreamStatus = undefined;
  if (rpcStatusCode !== undefined && removed.has(rpcStatusCode)) {
    record.rpcStatusCode = undefined;
    record.errorType &&= ownText('_OTHER');
  }
}
