import type { Observer, Sighting } from '../taps/bytes/observer.js';
import type { TracingSetup } from './setup.js';
import { sayTracingFailed } from './process.js';
import { ThreadObserver } from './thread-observer.js';
import type { Tracing } from './tracing.js';

export interface ClosableObserver<Seen extends Sighting> extends Observer<Seen> {
  /** Ends the open calls and delivers the spans. */
  close(): Promise<void>;
}

/** Traces on the relay's own thread, since a request cannot leave before its span's context is known. */
function propagatingObserver<Seen extends Sighting>(setup: TracingSetup): ClosableObserver<Seen> {
  let tracing: Tracing | undefined;
  let isLoaded = false;
  const unread: Seen[] = [];
  const catchUp = (): void => {
    if (isLoaded) for (const sighting of unread.splice(0)) tracing?.read(sighting);
  };
  const ready = import('./tracing.js')
    .then(async ({ openTracing }) => void (tracing = await openTracing(setup)))
    .catch(sayTracingFailed)
    .then(() => void (isLoaded = true));
  return {
    ready,
    get hasOpenCalls(): boolean {
      return tracing?.hasOpenCalls() ?? true;
    },
    note(sighting): void {
      if (unread.push(sighting) === 1) setImmediate(catchUp);
    },
    trace(sighting) {
      catchUp();
      return tracing?.trace(sighting) ?? [];
    },
    async close(): Promise<void> {
      await ready;
      catchUp();
      const closing = tracing?.close();
      tracing = undefined;
      await closing;
    },
  };
}

export function startObserver<Seen extends Sighting>(setup: TracingSetup): ClosableObserver<Seen> {
  return setup.propagate ? propagatingObserver(setup) : new ThreadObserver(setup);
}
