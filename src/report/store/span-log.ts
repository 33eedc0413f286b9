import { setTimeout } from 'node:timers/promises';
import { UserError } from '../../user-error.js';
import { Source, type Input } from '../input/source.js';
import { Store } from './store.js';

/** Asked for, and not watched: a watch misses changes on network drives, and cannot wait for a folder to be made. */
const POLL_MS = 200;
const BACKEND_POLL_MS = 2_000;

/** A store, or what stands in for one that is on another thread. */
export type Keeper = Pick<Store, 'append' | 'settle' | 'version'>;

/** A store, and the sources that fill it. */
export class SpanLog<Kept extends Keeper = Store> {
  readonly store: Kept;
  readonly #source: Source;
  #refreshing: Promise<void> = Promise.resolve();
  #backends = { askedAtMs: performance.now(), problems: [] as string[] };

  private constructor(input: Input, store: Kept) {
    this.store = store;
    this.#source = new Source(input, (batch, place) => this.store.append(batch, place));
  }

  static open(input: Input): Promise<SpanLog> {
    return SpanLog.openInto(new Store(), input);
  }

  static async openInto<Kept extends Keeper>(store: Kept, input: Input): Promise<SpanLog<Kept>> {
    const log = new SpanLog(input, store);
    await log.#source.read();
    log.store.settle(log.#source.tally());
    return log;
  }

  /** Takes in what is new. A source that cannot be read just now becomes a warning in every answer. */
  refresh(): Promise<void> {
    return (this.#refreshing = this.#refreshing.then(async () => {
      const problems = await problemsOf(this.#source.readNewInFiles());
      if (performance.now() - this.#backends.askedAtMs >= BACKEND_POLL_MS) {
        this.#backends = { problems: await problemsOf(this.#source.readNewInBackends()), askedAtMs: performance.now() };
      }
      const tally = this.#source.tally();
      this.store.settle({
        ...tally,
        source_warnings: [...tally.source_warnings, ...problems, ...this.#backends.problems],
      });
    }));
  }

  /** Yields the store's version whenever it has changed, until the signal aborts. */
  async *follow(signal?: AbortSignal): AsyncGenerator<number> {
    for (let seen = this.store.version; !signal?.aborted;) {
      await this.refresh();
      if (this.store.version !== seen) yield (seen = this.store.version);
      await setTimeout(POLL_MS, undefined, { signal }).catch(() => {});
    }
  }
}

async function problemsOf(reading: Promise<void>): Promise<string[]> {
  try {
    await reading;
    return [];
  } catch (error) {
    if (error instanceof UserError) return [`New calls may be missing. ${error.message}`];
    throw error;
  }
}
