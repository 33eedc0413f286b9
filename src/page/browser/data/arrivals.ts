import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ListedCall } from '../../../report/analysis/call-json.js';
import { factsOf, hasWords, wordsIn } from '../../../report/view/call-words.js';
import { queryOf, type Given } from '../address.js';
import { useCell } from '../cell.js';
import { followNews } from './live.js';
import { hold } from './source.js';

export const MOST_ARRIVALS = 50;

const keyOf = (call: ListedCall): string => call.span_id + call.trace_id;
const endOf = (call: ListedCall): number => Date.parse(call.time) + call.duration_ms;

/** Each call once, as the later list has it, and the last to end first: a slow call began long before it is news. */
export function merged(...lists: (readonly ListedCall[])[]): ListedCall[] {
  const calls = new Map(lists.flat().map((call) => [keyOf(call), call]));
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
  return state.key === key ? state.calls : [];
}

/**
 * Rows that move while they are being read are of no use. So a list stays as it is while the page is held, while it is
 * scrolled into, and while the keyboard is in it, unless `key` changes. `waiting` counts the calls that it lacks.
 */
export function useSteady<List extends { readonly calls: readonly ListedCall[] }>(
  list: List,
  key: string,
  element: RefObject<HTMLElement | null>,
): List & { waiting: number } {
  const [isInUse, setIsInUse] = useState(false);
  useLayoutEffect(() => {
    const ended = new AbortController();
    const check = (): void => {
      const { current } = element;
      const hasKeyboard = current?.querySelector(':focus-visible') !== null;
      setIsInUse(current !== null && (current.getBoundingClientRect().top < 0 || hasKeyboard));
    };
    for (const type of ['scroll', 'focusin', 'focusout']) addEventListener(type, check, { signal: ended.signal });
    return () => ended.abort();
  }, []);

  const shown = useRef({ key, list });
  if (!(useCell(hold) || isInUse) || shown.current.key !== key) shown.current = { key, list };
  const known = new Set(shown.current.list.calls.map(keyOf));
  return { ...shown.current.list, waiting: list.calls.filter((call) => !known.has(keyOf(call))).length };
}
