import type { Observer, Sighting, TraceparentFor } from '../taps/bytes/observer.js';
import type { TracingSetup } from './setup.js';
import { ThreadObserver } from './thread-observer.js';

export interface ClosableObserver<Seen extends Sighting> extends Observer<Seen> {
  /** Ends the open calls and delivers the spans, or says what is lost. A later call can shorten the time. */
  close(withinMs?: number): Promise<void>;
}

export function startObserver<Seen extends Sighting>(setup: TracingSetup): ClosableObserver<Seen> {
  const isOff = setup.variables.OTEL_SDK_DISABLED?.trim().toLowerCase() === 'true';
  const thread = isOff ? undefined : new ThreadObserver(setup);
  const observer: ClosableObserver<Seen> = {
    ready: Promise.resolve(),
    note: (sighting) => thread?.note(sighting),
    close: async (withinMs) => thread?.close(withinMs),
  };
  if (!thread || !setup.propagate) return observer;
  let choose: TraceparentFor | undefined;
  return {
    ...observer,
    ready: import('./span-ids.js').then(({ traceparentChooser }) => void (choose = traceparentChooser(setup))),
    // The server's spans must not name a parent that will never exist.
    traceparentFor: (request) => (thread.isTaking ? choose?.(request) : undefined),
  };
}
