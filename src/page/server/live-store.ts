import { isDeepStrictEqual } from 'node:util';
import { Worker } from 'node:worker_threads';
import type { Batch } from '../../report/input/batch.js';
import type { Place } from '../../report/input/bodies.js';
import { emptyTally, type InputTally } from '../../report/input/tally.js';
import { ask } from '../../report/queries/ask.js';
import type { Given } from '../../report/queries/parameter.js';
import type { QuestionName } from '../../report/queries/questions.js';
import type { Keeper } from '../../report/store/span-log.js';
import { Store } from '../../report/store/store.js';
import type { News } from '../contract.js';
import type { Reply } from './reply.js';
import type { Message, Terms } from './store-thread.js';

const MOST_RECENT_SPANS = 20_000;
const MOST_NEW_CALLS = 200;
/** These wait for all others. */
const SLOW: readonly QuestionName[] = ['report', 'compare', 'search_bodies'];

interface Job {
  readonly name: QuestionName;
  readonly given: Given;
  readonly signal: AbortSignal | undefined;
  readonly resolve: (reply?: Reply) => void;
}

/**
 * A report on a million calls blocks its thread for a second. So the store is on a thread of its own, and this one
 * keeps a small store of the latest spans, from which new calls are told at once.
 */
export class LiveStore implements Keeper {
  /** Rejects if the thread dies. */
  readonly failure: Promise<never>;
  readonly #terms: Terms;
  readonly #thread: Worker;
  #waiting: Job[] = [];
  #running: Job | undefined;
  /** There is none during the first reading, as those calls are no news. */
  #recent: Store | undefined;
  #arrivedBeforeRecent = 0;
  #tally = emptyTally();
  #hasAppended = false;
  #version = 0;

  constructor(terms: Terms) {
    this.#terms = terms;
    this.#thread = new Worker(new URL('./store-thread.js', import.meta.url), { workerData: terms });
    this.#thread.on('message', (reply: Reply) => {
      this.#running?.resolve(reply);
      this.#runNext();
    });
    this.failure = new Promise((_, reject) => this.#thread.on('error', reject));
  }

  get version(): number {
    return this.#version;
  }

  get tally(): InputTally {
    return this.#tally;
  }

  append(batch: Batch, place: Place): void {
    this.#send({ batch, place });
    this.#hasAppended = true;
    if (this.#recent && this.#recent.table.length > MOST_RECENT_SPANS) {
      this.#arrivedBeforeRecent += this.#recent.arrivalsAfter(Infinity).arrived;
      this.#recent = new Store();
    }
    this.#recent?.append(batch, undefined);
  }

  settle(tally: InputTally = this.#tally): void {
    if (this.#hasAppended || !isDeepStrictEqual(tally, this.#tally)) this.#version += 1;
    this.#hasAppended = false;
    this.#tally = tally;
    (this.#recent ??= new Store()).settle();
  }

  /** Without `after`, it says only where the news begins. */
  news({ after, ...filter }: Given): News {
    const seen = after === undefined ? Number.MAX_SAFE_INTEGER : Math.max(0, Number(after) - this.#arrivedBeforeRecent);
    const asked = ask('arrivals', { ...filter, after: seen, limit: MOST_NEW_CALLS });
    const { calls, arrived } = asked.answer({ ...this.#terms, store: this.#recent ?? new Store() });
    return { version: this.#version, arrived: this.#arrivedBeforeRecent + arrived, calls };
  }

  /** There is no reply if the signal aborts before the question's turn. */
  ask(name: QuestionName, given: Given, signal?: AbortSignal): Promise<Reply | undefined> {
    return new Promise((resolve) => {
      this.#waiting.push({ name, given, signal, resolve });
      if (!this.#running) this.#runNext();
    });
  }

  async stop(): Promise<void> {
    await this.#thread.terminate();
  }

  #runNext(): void {
    for (const job of this.#waiting) if (job.signal?.aborted) job.resolve();
    const wanted = this.#waiting.filter(({ signal }) => !signal?.aborted);
    const next = wanted.find(({ name }) => !SLOW.includes(name)) ?? wanted[0];
    this.#waiting = wanted.filter((job) => job !== next);
    this.#running = next;
    if (next) this.#send({ name: next.name, given: next.given, tally: this.#tally });
  }

  #send(message: Message): void {
    this.#thread.postMessage(message);
  }
}
