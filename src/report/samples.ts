import { hasFailed, toolOf, type Call } from './call.js';
import { failureDetailsOf, kindOf } from './failure-kind.js';
import { NewestCalls } from './newest-calls.js';

const OF_EACH_KIND = 2;
const MOST_KINDS = 3_000;
/** Their arguments fill in the sessions of the samples. */
const RECENT = 2_000;

/** Whole calls for the page: the newest of each tool and each way of ending, and the newest of all. */
export class Samples {
  readonly #recent = new NewestCalls(RECENT);
  readonly #byKind = new Map<string, NewestCalls>();

  offer(call: Call): void {
    this.#recent.offer(call);
    const ending = hasFailed(call) ? kindOf(failureDetailsOf(call)) : call.isEmpty ? 'empty' : call.outcome;
    const kind = `${call.serverName}\n${toolOf(call)}\n${ending}`;
    if (!this.#byKind.has(kind) && this.#byKind.size < MOST_KINDS)
      this.#byKind.set(kind, new NewestCalls(OF_EACH_KIND));
    this.#byKind.get(kind)?.offer(call);
  }

  examples(): Call[] {
    return [...this.#byKind.values()].flatMap((newest) => newest.take());
  }

  /** Some twice. */
  all(): Call[] {
    return [...this.examples(), ...this.#recent.take()];
  }
}
