import { useLayoutEffect } from 'preact/hooks';
import { address, addressInBar, hrefWith } from './address.js';
import { useCell } from './cell.js';

/** By the address without its call, which opens over a view and does not move it. */
const scrolls = new Map<string, number>();
const viewInBar = (): string => hrefWith({ call: null });
let scrollTarget: number | undefined;

/** Draws again when the address changes. A new view begins at its top, and one that is come back to where it was left. */
export function useAddress(): void {
  useCell(address);
  useLayoutEffect(() => {
    if (scrollTarget !== undefined) scrollTo(0, scrollTarget);
    scrollTarget = undefined;
  });
}

export function followHistory(): void {
  history.scrollRestoration = 'manual';
  history.replaceState('visited', '');
  addEventListener('hashchange', () => {
    const before = viewInBar();
    scrolls.set(before, scrollY);
    address.set(addressInBar());
    if (viewInBar() !== before) scrollTarget = history.state ? (scrolls.get(viewInBar()) ?? 0) : 0;
    history.replaceState('visited', '');
  });
}
