import type { Safe } from '../privacy/safe.js';

const MOST_IDS = 20;

/** A member named `id`, `order_id`, `contactIds` or `uuid`, also inside JSON that a string holds. */
const ID_MEMBER = /(?:["_-](?:id|ID|uuid|guid)|[a-z](?:Id|ID|Uuid|UUID))s?\\*":(\[[^[\]{}]*\]|[^,{}[\]]+)/g;
const ID_VALUE = /^(?:\\*"([A-Za-z\d][\w.:-]{0,63})\\*"|(\d{1,19}))$/;
/** Ids of the exchange itself, not of a record. */
const NOT_A_RECORD = /(?:request|trace|span|correlation|progress)[_-]?$/i;

/** Read from the scrubbed body, so an id can never show what the body hides. */
export function recordIdsIn(scrubbed: Safe, earlier: readonly Safe[] = []): Safe[] {
  const ids = new Set(earlier);
  for (const { 0: member, 1: values = '', index } of scrubbed.matchAll(ID_MEMBER)) {
    if (member[0] !== '"' && NOT_A_RECORD.test(scrubbed.slice(Math.max(0, index - 11), index + 1))) continue;
    for (const value of values[0] === '[' ? values.slice(1, -1).split(',') : [values]) {
      if (ids.size === MOST_IDS) return [...ids];
      const match = ID_VALUE.exec(value);
      if (match) ids.add((match[1] ?? match[2]) as Safe);
    }
  }
  return [...ids];
}
