import { setTimeout as sleep } from 'node:timers/promises';
import { BroadcastChannel, isMainThread, threadId } from 'node:worker_threads';
import { isNode } from '../../../runtime.js';
import { guard } from '../../../telemetry/diagnostics.js';
import { VERSION } from '../../../version.js';
import type { Reading } from './exposition.js';

// A process has one port, but may record on other threads: the program's workers, or the reader of `proxy`.

const ASK = 'read';
const PATIENCE_MS = 1_000;
const RECHECK_MS = 2;
/** As long as the Collector serves the last word of a process. */
const KEPT_MS = 5 * 60_000;

type Message = typeof ASK | { readonly threadId: number; readonly reading: Reading };

const readersHere = new Set<() => Reading | undefined>();

function openChannel(hear: (message: Message) => void): BroadcastChannel | undefined {
  if (!isNode) return undefined;
  const channel = new BroadcastChannel(`mcp-spans ${VERSION} metrics`);
  channel.onmessage = (event) => hear((event as { data: Message }).data);
  channel.unref();
  return channel;
}

/** Lets the process's port read a pipeline's metrics. Returns a function that ends that. */
export function offerReadings(read: () => Reading): () => void {
  const safely = (): Reading | undefined => guard('collecting metrics', read);
  const tell = (): void => {
    const reading = safely();
    if (reading) channel?.postMessage({ threadId, reading } satisfies Message);
  };
  const channel = isMainThread ? undefined : openChannel((message) => message === ASK && tell());
  if (channel) tell();
  readersHere.add(safely);
  return () => {
    readersHere.delete(safely);
    channel?.close();
  };
}

/** Gathers the readings of all threads. One that is stuck or has ended is waited for once; its last reading stands. */
export class Readings {
  readonly #byThread = new Map<number, { readonly reading: Reading; readonly atMs: number }>();
  readonly #channel = openChannel((message) => {
    if (message !== ASK) this.#byThread.set(message.threadId, { reading: message.reading, atMs: performance.now() });
  });
  /** Of the last gathering that has ended. */
  #lastAskedAtMs = 0;

  constructor() {
    this.#channel?.postMessage(ASK);
  }

  get hasOtherThreads(): boolean {
    return this.#byThread.size > 0;
  }

  async gather(): Promise<Reading[]> {
    const now = performance.now();
    this.#channel?.postMessage(ASK);
    const isAwaited = ({ atMs }: { atMs: number }): boolean => atMs >= this.#lastAskedAtMs && atMs < now;
    while ([...this.#byThread.values()].some(isAwaited) && performance.now() < now + PATIENCE_MS) {
      await sleep(RECHECK_MS, undefined, { ref: false });
    }
    this.#lastAskedAtMs = now;
    for (const [id, { atMs }] of this.#byThread) if (atMs < now - KEPT_MS) this.#byThread.delete(id);
    const others = [...this.#byThread.values()].sort((a, b) => a.atMs - b.atMs).map(({ reading }) => reading);
    return [...others, ...Array.from(readersHere, (read) => read() ?? []).flat()];
  }

  close(): void {
    this.#channel?.close();
  }
}
