import { toolOf, type Call } from './call.js';
import type { Collector, SelectionJob } from './collector.js';
import { allows, hasRequestId, matches, sessionIdsFor } from './filter.js';
import { NewestCalls, newestFirst } from './newest-calls.js';

/** Keeps the newest calls that match, whole, for `calls`, `show` and `session`. */
export class SelectionCollector implements Collector<Call[]> {
  readonly job: SelectionJob;
  readonly #newest: NewestCalls;
  readonly #sessionIds: readonly string[];

  constructor(job: SelectionJob) {
    this.job = job;
    this.#newest = new NewestCalls(job.capacity);
    this.#sessionIds = job.sessionId === undefined ? [] : sessionIdsFor(job.sessionId);
  }

  addCall(call: Call): void {
    const { filter, after, callId, sessionId } = this.job;
    const isWanted =
      (callId === undefined || call.spanId === callId || call.traceId === callId || hasRequestId(call, callId)) &&
      (sessionId === undefined ||
        allows(this.#sessionIds, call.sessionId) ||
        call.traceId === sessionId.toLowerCase()) &&
      (after === undefined || newestFirst(after, call) < 0) &&
      matches(filter, call, toolOf(call));
    if (isWanted) this.#newest.offer(call);
  }

  addOther(): void {}

  share(): Call[] {
    return this.#newest.take();
  }

  merge(calls: readonly Call[]): void {
    for (const call of calls) this.#newest.offer(call);
  }
}
