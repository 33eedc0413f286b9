import { setTimeout as sleep } from 'node:timers/promises';
import type { ReadableSpan } from '@opentelemetry/sdk-trace';
import type { Courier } from './courier.js';
import type { SpanDestination } from './span-destination.js';

const BATCH_SPANS = 256;
const BATCH_DELAY_MS = 40;
const RECHECK_MS = 2;

/** The processor behind the redacting one: gathers spans briefly and sends them to every destination. */
export class SpanBatcher {
  readonly #courier: Courier;
  readonly #destinations: readonly SpanDestination[];
  #spans: ReadableSpan[] = [];
  #dueAtMs = 0;
  #timer: NodeJS.Timeout | undefined;
  #catchingUp: Promise<void> | undefined;
  #isClosed = false;

  constructor(courier: Courier, destinations: readonly SpanDestination[]) {
    this.#courier = courier;
    this.#destinations = destinations;
  }

  /** The thread starts up while the first call runs. */
  onStart(): void {
    if (this.#destinations.length > 0) this.#courier.start();
  }

  onEnd(span: ReadableSpan): void {
    if (this.#isClosed) return;
    if (this.#spans.push(span) === 1) {
      this.#dueAtMs = performance.now() + BATCH_DELAY_MS;
      this.#timer = setTimeout(() => this.flush(), BATCH_DELAY_MS).unref();
    }
    // Calls in memory can follow each other without ever letting a timer run.
    if (this.#spans.length >= BATCH_SPANS || performance.now() >= this.#dueAtMs) this.flush();
  }

  flush(): void {
    clearTimeout(this.#timer);
    const spans = this.#spans;
    this.#spans = [];
    if (spans.length > 0) for (const destination of this.#destinations) destination.send(spans);
  }

  readonly gate = (): Promise<void> | undefined => {
    if (!this.#catchingUp && this.#isBehind) this.#catchingUp = this.#catchUp();
    return this.#catchingUp;
  };

  close(): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    for (const destination of this.#destinations) destination.close();
  }

  forceFlush(): Promise<void> {
    return Promise.resolve(this.flush());
  }

  shutdown(): Promise<void> {
    return this.forceFlush();
  }

  get #isBehind(): boolean {
    return !this.#isClosed && this.#destinations.some((destination) => destination.isBehind);
  }

  async #catchUp(): Promise<void> {
    do await sleep(RECHECK_MS);
    while (this.#isBehind);
    this.#catchingUp = undefined;
  }
}
