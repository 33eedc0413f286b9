import type { RefObject } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { useCell } from '../cell.js';
import { keyOfCall, type Joined } from '../data/arrivals.js';
import { hold } from '../data/source.js';

/**
 * Rows that move while they are being read are of no use. So a list stays as it is while the page is held or is
 * scrolled into it, and the row with the focus is never pushed out, until `key` changes. `waiting` counts the calls
 * that it lacks.
 */
export function useSteady(
  list: Joined,
  key: string,
  element: RefObject<HTMLElement | null>,
): Joined & { waiting: number } {
  const [isScrolledInto, setIsScrolledInto] = useState(false);
  useLayoutEffect(() => {
    const check = (): void => setIsScrolledInto((element.current?.getBoundingClientRect().top ?? 0) < 0);
    addEventListener('scroll', check);
    return () => removeEventListener('scroll', check);
  }, []);

  const isHeld = useCell(hold) !== undefined || isScrolledInto;
  const shown = useRef({ key, list });
  if (shown.current.key !== key) shown.current = { key, list };
  else if (!isHeld) {
    const rows = [...(element.current?.querySelectorAll('tbody tr, li') ?? [])];
    const focused = shown.current.list.calls[rows.findIndex((row) => row.matches(':focus-within'))];
    const isLost = focused && !list.calls.some((call) => keyOfCall(call) === keyOfCall(focused));
    shown.current.list = isLost ? { ...list, calls: [...list.calls, focused] } : list;
  }
  const known = new Set(shown.current.list.calls.map(keyOfCall));
  return { ...shown.current.list, waiting: list.calls.filter((call) => !known.has(keyOfCall(call))).length };
}
