import { useLayoutEffect, useState } from 'preact/hooks';
import type { ListedCall } from '../../../report/analysis/call-json.js';
import type { CallPage } from '../../../report/analysis/lookup.js';
import { readFilter } from '../../../report/queries/filters.js';
import { factsOf, hasWords, wordsIn } from '../../../report/view/call-words.js';
import { queryOf, type Given } from '../address.js';
import { followNews } from './live.js';

export const MOST_ARRIVALS = 50;

export const keyOfCall = (call: ListedCall): string => call.span_id + call.trace_id;
const endOf = (call: ListedCall): number => Date.parse(call.time) + call.duration_ms;

/** Each call once, as the later list has it, and the last to end first: a slow call began long before it is news. */
function merged(...lists: (readonly ListedCall[])[]): ListedCall[] {
  const calls = new Map(lists.flat().map((call) => [keyOfCall(call), call]));
  return [...calls.values()].sort((a, b) => endOf(b) - endOf(a));
}

/** The last calls to come in since the filter was set. They are told at once, however busy the store is. */
export function useArrivals(filter: Given | undefined, search: string): readonly ListedCall[] {
  const key = filter && String(queryOf({ ...filter, search }));
  const [state, setState] = useState<{ key?: string; calls: readonly ListedCall[] }>({ calls: [] });
  useLayoutEffect(() => {
    if (!filter) return undefined;
    const [left, words] = [new AbortController(), wordsIn(search)];
    let calls: readonly ListedCall[] = [];
    void followNews(filter, left.signal, (news) => {
      const found = news.calls.filter((call) => hasWords(Object.values(factsOf(call)), words));
      calls = merged(calls, found).slice(0, MOST_ARRIVALS);
      setState({ key, calls });
    });
    return () => left.abort();
  }, [key]);
  if (!filter || state.key !== key) return [];
  // An age such as `15m` leaves calls behind.
  const { sinceMs = -Infinity } = readFilter(filter, String).filter;
  return state.calls.filter(({ time }) => Date.parse(time) >= sinceMs);
}

export interface Joined {
  readonly calls: readonly ListedCall[];
  /** Changes the address to that of the next page. */
  readonly older: Given | undefined;
}

/** A page of calls with those that came in since it was asked for, and no gap between them. */
export function joined({ calls, next_cursor: cursor }: CallPage, arrivals: readonly ListedCall[]): Joined {
  const earliest = arrivals[MOST_ARRIVALS - 1];
  if (earliest && calls.every((call) => endOf(call) < endOf(earliest))) {
    return { calls: arrivals, older: { until: new Date(endOf(earliest) + 1).toISOString() } };
  }
  if (cursor === null) return { calls: merged(arrivals, calls), older: undefined };
  const pageFromMs = Math.min(...calls.map(({ time }) => Date.parse(time)));
  return {
    calls: merged(
      arrivals.filter((call) => endOf(call) >= pageFromMs),
      calls,
    ),
    older: { cursor },
  };
}
