import type { Call } from './call.js';
import { compareText } from './statistics.js';

/** A call's place in a listing. */
export type Position = Pick<Call, 'startMs' | 'spanId' | 'traceId'>;

/** Keeps the newest few of any number of calls, each once. */
export class NewestCalls {
  readonly #capacity: number;
  #calls: Call[] = [];
  #oldestKeptMs = -Infinity;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  offer(call: Call): void {
    if (call.startMs < this.#oldestKeptMs || this.#calls.push(call) < 2 * this.#capacity) return;
    this.#calls = this.take();
    this.#oldestKeptMs = this.#calls[this.#capacity - 1]?.startMs ?? -Infinity;
  }

  take(): Call[] {
    const sorted = this.#calls.sort(newestFirst);
    return sorted
      .filter((call, index) => index === 0 || newestFirst(call, sorted[index - 1] as Call) !== 0)
      .slice(0, this.#capacity);
  }
}

export function newestFirst(a: Position, b: Position): number {
  return b.startMs - a.startMs || compareText(a.spanId, b.spanId) || compareText(a.traceId, b.traceId);
}
