import { sharedNumbers, type Courier } from './courier.js';
import { COUNTER, THREAD, type LaneName, type Order } from './thread/messages.js';
import { timeSinceChange, type IsWorthWaiting, type Wait } from './waits.js';

/** The recording thread's end of a lane. */
export class LaneEnd {
  readonly #courier: Courier;
  readonly #name: LaneName;
  readonly #counters: Int32Array;

  constructor(courier: Courier, name: LaneName) {
    this.#courier = courier;
    this.#name = name;
    this.#counters = courier.setup.counters[name];
  }

  get isClosed(): boolean {
    return Atomics.load(this.#courier.setup.state, 0) === THREAD.ended;
  }

  count(name: keyof typeof COUNTER): number {
    return Atomics.load(this.#counters, COUNTER[name]);
  }

  post(order: Order, waiting: number, undelivered: number): void {
    Atomics.add(this.#counters, COUNTER.waiting, waiting);
    Atomics.add(this.#counters, COUNTER.undelivered, undelivered);
    this.#courier.post(order);
  }

  /** Gives a function that says whether the receiver has answered lately, given what it usually takes. */
  watchAnswers(patienceMs: number): () => boolean {
    const silenceMs = timeSinceChange(() => this.count('attemptsEnded'));
    return () => !this.isClosed && silenceMs() < patienceMs + 3 * this.count('latencyMs');
  }

  flush({ patienceMs, tries, isLast }: Wait): IsWorthWaiting {
    if (this.count('waiting') === 0) return () => false;
    const isDone = sharedNumbers(1);
    this.#courier.post({ lane: this.#name, flush: { isDone, tries, isLast } });
    const isAnswering = this.watchAnswers(patienceMs);
    return () => Atomics.load(isDone, 0) === 0 && isAnswering();
  }
}
