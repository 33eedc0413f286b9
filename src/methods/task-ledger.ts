import type { RemovedValues } from '../privacy/removed-values.js';
import type { CallRecord } from './record.js';
import type { Attempt } from './retries.js';

const MOST_TASKS = 10_000;

export interface TaskEntry {
  /** The call that was answered with this task, if this process saw it. */
  readonly call?: {
    readonly name: string | undefined;
    readonly tool: CallRecord['tool'];
    readonly writes: boolean | undefined;
    readonly attempt: Attempt | undefined;
    readonly removed: RemovedValues | undefined;
  };
  /** An outcome is presumed from a status or an acknowledgement alone, which the task's result may still correct. */
  end?: 'ok' | 'cancelled' | 'known';
}

/** The most recent tasks, by digest. A stateless server sees a task's end on another connection than its call. */
export class TaskLedger extends Map<string, TaskEntry> {
  override set(digest: string, entry: TaskEntry): this {
    if (this.size >= MOST_TASKS) this.delete(this.keys().next().value!);
    return super.set(digest, entry);
  }
}
