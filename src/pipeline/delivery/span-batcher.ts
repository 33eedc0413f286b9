import type { EndedSpan } from '../../processor/span-shapes.js';

const BATCH_SPANS = 256;

/** Gathers spans briefly, and hands them on together. */
export class SpanBatcher {
  readonly #delayMs: number;
  readonly #send: (spans: EndedSpan[]) => void;
  #spans: EndedSpan[] = [];
  #dueAtMs = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(delayMs: number, send: (spans: EndedSpan[]) => void) {
    this.#delayMs = delayMs;
    this.#send = send;
  }

  add(span: EndedSpan): void {
    const nowMs = performance.now();
    if (this.#spans.push(span) === 1) this.#dueAtMs = nowMs + this.#delayMs;
    // Calls in memory can follow each other without ever letting a timer run.
    if (this.#spans.length >= BATCH_SPANS || nowMs >= this.#dueAtMs) this.flush();
    else this.#timer ??= setTimeout(() => this.flush(), this.#delayMs).unref();
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const spans = this.#spans;
    this.#spans = [];
    if (spans.length > 0) this.#send(spans);
  }
}
