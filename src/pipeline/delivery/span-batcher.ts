import type { EndedSpan } from '../../processor/span-shapes.js';

const BATCH_SPANS = 256;

/** Gathers spans briefly, and hands them on together. */
export class SpanBatcher {
  readonly #delayMs: number;
  readonly #send: (spans: EndedSpan[]) => void;
  #spans: EndedSpan[] = [];
  #dueAtMs = 0;
  #sentAtMs = performance.now();
  #timer: NodeJS.Timeout | undefined;
  #nextTurn: NodeJS.Immediate | undefined;

  constructor(delayMs: number, send: (spans: EndedSpan[]) => void) {
    this.#delayMs = delayMs;
    this.#send = send;
  }

  add(span: EndedSpan, isLastOpen: boolean): void {
    const nowMs = performance.now();
    if (this.#spans.push(span) === 1) this.#dueAtMs = nowMs + this.#delayMs;
    // Calls in memory can follow each other without ever letting a timer run.
    if (this.#spans.length >= BATCH_SPANS || nowMs >= this.#dueAtMs) this.flush();
    // After a lull nothing is likely to join it, and waking up again costs as much as the span did. Its reply goes first.
    else if (isLastOpen && nowMs - this.#sentAtMs >= this.#delayMs) this.#nextTurn ??= setImmediate(this.flush);
    else this.#timer ??= setTimeout(this.flush, this.#delayMs).unref();
  }

  readonly flush = (): void => {
    clearTimeout(this.#timer);
    clearImmediate(this.#nextTurn);
    this.#timer = this.#nextTurn = undefined;
    const spans = this.#spans;
    if (spans.length === 0) return;
    this.#spans = [];
    this.#sentAtMs = performance.now();
    this.#send(spans);
  };
}
