import { AsyncLocalStorage } from 'node:async_hooks';

/** One HTTP request, watched in case it is turned away before any server object sees it. */
export interface Exchange {
  wasDispatched: boolean;
}

export const currentExchange = new AsyncLocalStorage<Exchange>();

export function noteDispatched(): void {
  const exchange = currentExchange.getStore();
  if (exchange) exchange.wasDispatched = true;
}
