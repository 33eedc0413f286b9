import type { Safe } from '../privacy/safe.js';

const MOST_IDS = 20;

/**
 * A member named `id`, `order_id`, `contactIds` or `uuid`, also inside JSON that a string holds. The search is for the
 * two letters, and the rest of the name is checked behind them, as that is several times faster.
 */
const ID_MEMBER =
  /[iI][dD](?<=["_-](?:uu|gu)?id|["_-]ID|[a-z](?:Id|ID|Uuid|UUID))(?<!(?:[rR]equest|[tT]race|[sS]pan|[cC]orrelation)[_-]?..)s?\\*":(?:\\*"([A-Za-z\d][\w.:-]{0,63})\\*"|(\d{1,19})(?![\d.e])|\[([^[\]{}]*)\])/g;
const LISTED_ID = /^(?:\\*"([A-Za-z\d][\w.:-]{0,63})\\*"|(\d{1,19}))$/;

/** Read from the scrubbed body, so an id can never show what the body hides. Ids of the exchange itself are left out. */
export function recordIdsIn(scrubbed: Safe, earlier: readonly Safe[] = []): Safe[] {
  const ids = [...earlier];
  const add = (match: RegExpExecArray | null): void => {
    const id = (match?.[1] ?? match?.[2]) as Safe | undefined;
    if (id !== undefined && ids.length < MOST_IDS && !ids.includes(id)) ids.push(id);
  };
  ID_MEMBER.lastIndex = 0;
  for (let member = ID_MEMBER.exec(scrubbed); member && ids.length < MOST_IDS; member = ID_MEMBER.exec(scrubbed)) {
    add(member);
    member[3]?.split(',').forEach((item) => add(LISTED_ID.exec(item)));
  }
  return ids;
}
