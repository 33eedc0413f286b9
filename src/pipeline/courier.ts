import { MessageChannel, receiveMessageOnPort, Worker, type MessagePort } from 'node:worker_threads';
import { guard, warnOnce } from '../telemetry/diagnostics.js';
import { COUNTER, runCourier, type LaneSetup, type Notice, type ThreadData } from './courier-thread.js';

/** The main thread's end of one destination. */
export interface Lane {
  count(name: keyof typeof COUNTER): number;
  post(body: Uint8Array, spans: number): void;
}

/** At exit, a receiver gets this many tries. */
const LAST_ROUNDS = 3;

/** Hands encoded requests to the delivery thread, which starts when first needed and never keeps the process alive. */
export class Courier {
  readonly #lanes: (LaneSetup & { readonly onNotice: (notice: Notice) => void })[] = [];
  #port: MessagePort | undefined;
  #thread: Worker | undefined;

  /** All lanes are added before the first parcel. */
  addLane(to: LaneSetup['to'], retries: boolean, onNotice: (notice: Notice) => void): Lane {
    const counters = new Int32Array(new SharedArrayBuffer(Object.keys(COUNTER).length * Int32Array.BYTES_PER_ELEMENT));
    const lane = this.#lanes.push({ to, retries, counters, onNotice }) - 1;
    return {
      count: (name) => Atomics.load(counters, COUNTER[name]),
      post: (body, spans): void => {
        Atomics.add(counters, COUNTER.spans, spans);
        Atomics.add(counters, COUNTER.bytes, body.length);
        Atomics.add(counters, COUNTER.parcels, 1);
        this.start().postMessage({ lane, body, spans });
      },
    };
  }

  start(): MessagePort {
    if (this.#port) return this.#port;
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    port1.on('message', (notice: Notice) => this.#hear(notice)).unref();
    const lanes = this.#lanes.map(({ to, retries, counters }) => ({ to, retries, counters }));
    const workerData: ThreadData = { port: port2, lanes, counter: COUNTER };
    const source = `(${runCourier.toString()})(require('node:worker_threads').workerData)`;
    try {
      // With the program's own flags and environment, the thread would run its preloads again.
      this.#thread = new Worker(source, { eval: true, workerData, transferList: [port2], execArgv: [], env: {} });
      this.#thread.on('error', (error) => this.#fail(error)).unref();
    } catch (error) {
      this.#fail(error);
    }
    return port1;
  }

  /** Ends any pause between retries. */
  hurry(): void {
    if (!this.#thread) return;
    for (const { counters } of this.#lanes) Atomics.store(counters, COUNTER.failedRounds, 0);
    this.#port?.postMessage('hurry');
  }

  /** Whether a parcel is on its way to a receiver that has not kept refusing. */
  get isBusy(): boolean {
    const isWorking = ({ counters }: LaneSetup): boolean =>
      Atomics.load(counters, COUNTER.parcels) > 0 && Atomics.load(counters, COUNTER.failedRounds) < LAST_ROUNDS;
    return this.#thread !== undefined && this.#lanes.some(isWorking);
  }

  get parcelsFinished(): number {
    return this.#lanes.reduce((sum, { counters }) => sum + Atomics.load(counters, COUNTER.finished), 0);
  }

  /** Needs no event loop, so it works at exit. */
  readNotices(): void {
    for (let next; this.#port && (next = receiveMessageOnPort(this.#port));) this.#hear(next.message as Notice);
  }

  stop(): void {
    void this.#thread?.terminate();
    this.#thread = undefined;
    this.#port?.close();
  }

  #hear(notice: Notice): void {
    guard('reading an export result', () => this.#lanes[notice.lane]?.onNotice(notice));
  }

  #fail(error: unknown): void {
    this.#thread = undefined;
    for (const { counters } of this.#lanes) Atomics.store(counters, COUNTER.isStalled, 1);
    warnOnce(`nothing can be exported, as the export thread failed: ${String(error)}`);
  }
}
