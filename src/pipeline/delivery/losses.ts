import type { CountDrops, DropReason } from '../../telemetry/dropped-spans.js';
import { say } from '../log.js';

const REPORT_EVERY_MS = 60_000;

/** Counts the spans that did not reach one destination, and says so at most once a minute and at the end. */
export class Losses {
  readonly #destination: string;
  readonly #countDrops: CountDrops;
  #total = 0;
  #reported = 0;
  #quiet: NodeJS.Timeout | undefined;
  #retryReportedAtMs = -Infinity;
  #cause = 'not accepted in time';

  constructor(destination: string, countDrops: CountDrops) {
    this.#destination = destination;
    this.#countDrops = countDrops;
  }

  noteRetry(cause: string): void {
    this.#cause = cause;
    if (performance.now() - this.#retryReportedAtMs < REPORT_EVERY_MS) return;
    this.#retryReportedAtMs = performance.now();
    say(`cannot export to ${this.#destination} (${cause}); spans are held and tried again`);
  }

  /** With no cause, the last one stands. */
  add(count: number, reason: DropReason, cause = this.#cause): void {
    if (count <= 0) return;
    this.#cause = cause;
    this.#total += count;
    this.#countDrops(reason, count);
    if (!this.#quiet) this.report();
  }

  report(): void {
    clearTimeout(this.#quiet);
    this.#quiet = undefined;
    if (this.#total === this.#reported) return;
    this.#reported = this.#total;
    const spans = this.#total === 1 ? '1 span' : `${this.#total} spans`;
    say(`dropped ${spans} in all on the way to ${this.#destination} (${this.#cause})`);
    this.#quiet = setTimeout(() => this.report(), REPORT_EVERY_MS).unref();
  }
}
