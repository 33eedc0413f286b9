import type { Observer, Sighting } from '../taps/bytes/observer.js';
import type { TracingSetup } from './relay-options.js';

export function startObserver<Seen extends Sighting>(
  _setup: TracingSetup,
): Observer<Seen> & { close(): Promise<void> } {
  return { note() {}, hasOpenCalls: false, ready: Promise.resolve(), close: () => Promise.resolve() };
}
