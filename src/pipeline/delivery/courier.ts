import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { guard, warnOnce } from '../../telemetry/diagnostics.js';
import { COUNTER, THREAD, type Notice, type Order, type Setup, type Targets } from './thread/messages.js';

/** `thread/main.ts` with all that it imports, put here by the build. */
declare const EXPORT_THREAD_SOURCE: string;

/** A way to the export thread. */
export interface Courier {
  readonly setup: Setup;
  /** The thread is another pipeline's, which outlives this one and reports its losses. */
  readonly isBorrowed: boolean;
  readonly isStarting: boolean;
  post(order: Order): void;
  /** Starts the thread ahead of the first order. */
  prepare(): void;
  /** Handles the messages that have arrived, with no need of an event loop. */
  catchUp(): void;
  stop(): void;
}

interface CourierOptions {
  readonly onStart?: (() => void) | undefined;
  /** `serveLanes`, for a thread that exists only to trace and so needs no second one. It cannot block to flush. */
  readonly serveHere?: (port: MessagePort, setup: Setup) => void;
}

export const sharedNumbers = (count: number): Int32Array =>
  new Int32Array(new SharedArrayBuffer(count * Int32Array.BYTES_PER_ELEMENT));

/** Owns the export thread, which starts when first needed and never keeps the process alive. */
export class ThreadCourier implements Courier {
  readonly setup: Setup;
  readonly isBorrowed = false;
  readonly #hear: (notice: Notice) => void;
  readonly #options: CourierOptions;
  #port: MessagePort | undefined;
  #thread: Worker | undefined;

  constructor(targets: Targets, hear: (notice: Notice) => void, options: CourierOptions = {}) {
    const counters = (): Int32Array => sharedNumbers(Object.keys(COUNTER).length);
    const byLane = { traces: counters(), metrics: counters(), store: counters() };
    this.setup = { targets, counters: byLane, state: sharedNumbers(1) };
    this.#hear = (notice) => guard('reading an export result', () => hear(notice));
    this.#options = options;
  }

  get isStarting(): boolean {
    return this.#port !== undefined && Atomics.load(this.setup.state, 0) === THREAD.unstarted;
  }

  post(order: Order): void {
    this.prepare();
    this.#port?.postMessage(order);
  }

  prepare(): void {
    if (this.#port || this.setup.state[0] === THREAD.ended) return;
    const { port1, port2: port } = new MessageChannel();
    this.#port = port1;
    port1.on('message', this.#hear).unref();
    try {
      this.#options.onStart?.();
      if (this.#options.serveHere) return this.#options.serveHere(port, this.setup);
      const workerData = { port, setup: this.setup };
      // With the program's own flags and environment, the thread would run its preloads again.
      const options = { eval: true, workerData, transferList: [port], execArgv: [], env: {} };
      this.#thread = new Worker(EXPORT_THREAD_SOURCE, options);
      this.#thread.on('error', (error) => this.#fail(error)).unref();
    } catch (error) {
      this.#fail(error);
    }
  }

  catchUp(): void {
    for (let next; this.#port && (next = receiveMessageOnPort(this.#port));) this.#hear(next.message as Notice);
  }

  stop(): void {
    Atomics.store(this.setup.state, 0, THREAD.ended);
    void this.#thread?.terminate();
    this.#port?.close();
    this.#port = undefined;
  }

  #fail(error: unknown): void {
    this.stop();
    const isDenied = (error as NodeJS.ErrnoException).code === 'ERR_ACCESS_DENIED';
    const cause = isDenied ? 'may not start: start Node with --allow-worker' : `failed: ${String(error)}`;
    warnOnce(`nothing can be exported, as the export thread ${cause}`);
  }
}
