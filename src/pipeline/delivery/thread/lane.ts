import { COUNTER, type Flush, type Notice } from './messages.js';
import type { Result, Sink } from '../sink.js';

export const LARGEST_REQUEST = 1_000_000;
/** More are in flight only if they are full, so that a slow receiver gets few large requests. */
const PART_FULL_IN_FLIGHT = 2;
const SLOW_FAILURE_MS = 1_000;
const FIRST_PAUSE_MS = 50;
const LONGEST_BACKOFF_MS = 2_000;
const LONGEST_RETRY_AFTER_MS = 300_000;
const LONGEST_LAST_PAUSE_MS = 1_000;
/** Failures of one item alone, each after the receiver has taken something else. */
const MOST_STRIKES = 8;

/** The least that can be sent. */
export interface Item<Content> {
  readonly content: Content;
  /** The most that it adds to a request. */
  readonly bytes: number;
  /** Its shares of the counters of these names. */
  readonly waiting: number;
  readonly undelivered: number;
}

interface Held<Content> extends Item<Content> {
  readonly number: number;
  strikes: number;
  deliveriesAtStrike: number;
}

const sumOf = <T>(items: readonly T[], share: (item: T) => number): number =>
  items.reduce((sum, item) => sum + share(item), 0);

/** The queue for one destination. It merges what waits into requests, and retries and splits those that fail. */
export class Lane<Content> {
  readonly #sink: Sink<Content>;
  readonly #counters: Int32Array;
  readonly #tell: (notice: Omit<Notice, 'lane'>) => void;
  #queue: Held<Content>[] = [];
  /** Items that broke a request on their own. They go alone, when nothing else waits. */
  readonly #suspects: Held<Content>[] = [];
  #flushes: (Flush & { readonly before: number; left: number; failures: number })[] = [];
  #accepted = 0;
  #held = 0;
  #inFlight = 0;
  #deliveries = 0;
  #failedRounds = 0;
  /** Halves when a request breaks and doubles when one arrives, which finds the item at fault. */
  #mostBytes = LARGEST_REQUEST;
  #receiversLimit = LARGEST_REQUEST;
  #pause: { readonly timer: NodeJS.Timeout; readonly wasAskedFor: boolean } | undefined;

  constructor(sink: Sink<Content>, counters: Int32Array, tell: (notice: Omit<Notice, 'lane'>) => void) {
    this.#sink = sink;
    this.#counters = counters;
    this.#tell = tell;
  }

  accept(items: readonly Item<Content>[]): void {
    for (const { content, bytes, waiting, undelivered } of items) {
      const number = this.#accepted++;
      this.#queue.push({ content, bytes, waiting, undelivered, number, strikes: 0, deliveriesAtStrike: 0 });
    }
    this.#held += items.length;
    this.#sendMore();
  }

  flush(flush: Flush): void {
    this.#flushes.push({ ...flush, before: this.#accepted, left: this.#held, failures: 0 });
    this.#endFlushes();
    this.#failedRounds = Math.min(this.#failedRounds, 1);
    if (flush.isLast || !this.#pause?.wasAskedFor) this.#resume();
  }

  #resume(): void {
    clearTimeout(this.#pause?.timer);
    this.#pause = undefined;
    this.#sendMore();
  }

  #sendMore(): void {
    const most = this.#failedRounds > 0 ? 1 : this.#sink.mostInFlight;
    while (!this.#pause && this.#inFlight < most) {
      const fitting = this.#countFitting();
      const isUrgent = fitting < this.#queue.length || this.#flushes.length > 0;
      if (this.#inFlight >= PART_FULL_IN_FLIGHT && !isUrgent) return;
      const items = fitting > 0 ? this.#queue.splice(0, fitting) : this.#suspects.splice(0, 1);
      if (items.length === 0) return;
      void this.#send(items);
    }
  }

  /** An item that is too large on its own goes alone. */
  #countFitting(): number {
    let bytes = 0;
    const firstLeft = this.#queue.findIndex((item) => (bytes += item.bytes) > this.#mostBytes);
    return firstLeft === -1 ? this.#queue.length : Math.max(1, firstLeft);
  }

  async #send(items: Held<Content>[]): Promise<void> {
    const startMs = performance.now();
    this.#inFlight += 1;
    const result = await this.#sink.deliver(items.map(({ content }) => content));
    this.#inFlight -= 1;
    const tookMs = performance.now() - startMs;
    if (result.is === 'delivered') Atomics.store(this.#counters, COUNTER.latencyMs, tookMs);
    this.#follow(result, items, tookMs);
    Atomics.store(this.#counters, COUNTER.isFailing, Number(this.#failedRounds > 0));
    Atomics.add(this.#counters, COUNTER.attemptsEnded, 1);
    this.#endFlushes();
    this.#sendMore();
  }

  #follow(result: Result, items: Held<Content>[], tookMs: number): void {
    const count = sumOf(items, ({ undelivered }) => undelivered);
    if (result.is === 'delivered') {
      this.#deliveries += 1;
      this.#mostBytes = Math.min(this.#receiversLimit, 2 * this.#mostBytes);
      const lost = Math.min(count, result.rejected ?? 0);
      Atomics.sub(this.#counters, COUNTER.undelivered, count - lost);
      if (result.remark) this.#tell({ verdict: 'taken', cause: result.remark, lost });
      return this.#release(items);
    }
    const { is, cause } = result;
    const retryAfterMs = ('retryAfterMs' in result && result.retryAfterMs) || 0;
    if ((is === 'broken' || is === 'too large') && items.length > 1) {
      this.#mostBytes = sumOf(items, ({ bytes }) => bytes) / 2;
      if (is === 'too large') this.#receiversLimit = Math.min(this.#receiversLimit, this.#mostBytes);
      this.#queue = items.concat(this.#queue);
      // The halves go at once, unless the receiver is in trouble too.
      const isInTrouble = retryAfterMs > 0 || this.#failedRounds > 0 || tookMs > SLOW_FAILURE_MS;
      if (is === 'broken' && isInTrouble) this.#backOff(cause, retryAfterMs);
    } else if (is === 'unavailable') {
      this.#queue = items.concat(this.#queue);
      this.#backOff(cause, retryAfterMs);
    } else if (is === 'broken' && this.#strike(items[0]!) < MOST_STRIKES) {
      this.#suspects.push(items[0]!);
      this.#backOff(cause, retryAfterMs);
    } else {
      this.#tell({ verdict: 'given up', cause, lost: count });
      this.#release(items);
    }
  }

  #strike(item: Held<Content>): number {
    if (item.deliveriesAtStrike < this.#deliveries) item.strikes += 1;
    item.deliveriesAtStrike = this.#deliveries;
    return item.strikes;
  }

  #release(items: Held<Content>[]): void {
    this.#failedRounds = 0;
    this.#held -= items.length;
    Atomics.sub(
      this.#counters,
      COUNTER.waiting,
      sumOf(items, ({ waiting }) => waiting),
    );
    for (const flush of this.#flushes) {
      flush.left -= sumOf(items, ({ number }) => Number(number < flush.before));
      flush.failures = 0;
    }
  }

  #backOff(cause: string, retryAfterMs: number): void {
    // Requests that fail together are one round.
    if (this.#pause) return;
    this.#tell({ verdict: 'will retry', cause, lost: 0 });
    const isLast = this.#flushes.some((flush) => flush.isLast);
    const askedMs = Math.min(retryAfterMs, isLast ? LONGEST_LAST_PAUSE_MS : LONGEST_RETRY_AFTER_MS);
    const backoffMs = Math.min(LONGEST_BACKOFF_MS, FIRST_PAUSE_MS * 2 ** this.#failedRounds++);
    const pauseMs = Math.max(askedMs, backoffMs * (0.75 + Math.random() / 2));
    this.#pause = { timer: setTimeout(() => this.#resume(), pauseMs), wasAskedFor: askedMs > 0 };
    for (const flush of this.#flushes) flush.failures += 1;
  }

  #endFlushes(): void {
    if (this.#flushes.length === 0) return;
    this.#flushes = this.#flushes.filter(({ left, failures, tries, isDone }) => {
      const isOpen = left > 0 && failures < tries;
      if (!isOpen) Atomics.store(isDone, 0, 1);
      return isOpen;
    });
  }
}
