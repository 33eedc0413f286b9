import type { Unanswered } from '../methods/outcome.js';
import { nowMs } from './clock.js';

export const MOST_OPEN_CALLS = 10_000;
export const LONGEST_OPEN_MS = 15 * 60_000;
const SWEEP_EVERY_MS = 10_000;

export interface OpenCall {
  readonly startMs: number;
  readonly overPipe?: boolean | undefined;
  /** Ends the call at once, and must call `forgetOpenCall`. */
  settle(outcome: Unanswered): void;
}

// Some requests are never answered, so their number and age are capped. The set is in order of age.
const open = new Set<OpenCall>();
let sweeper: NodeJS.Timeout | undefined;

function abandonOldCalls(): void {
  const oldestKept = nowMs() - LONGEST_OPEN_MS;
  for (const call of open) {
    if (call.startMs > oldestKept) break;
    call.settle('abandoned');
  }
  sweeper = open.size > 0 ? setTimeout(abandonOldCalls, SWEEP_EVERY_MS).unref() : undefined;
}

export function trackOpenCall(call: OpenCall): void {
  if (open.size >= MOST_OPEN_CALLS) open.values().next().value?.settle('abandoned');
  open.add(call);
  sweeper ??= setTimeout(abandonOldCalls, SWEEP_EVERY_MS).unref();
}

export function forgetOpenCall(call: OpenCall): void {
  open.delete(call);
}

export function countOpenCalls(): number {
  return open.size;
}

export function settleOpenCalls(outcome: Unanswered, onlyOverPipe = false): void {
  for (const call of open) if (call.overPipe || !onlyOverPipe) call.settle(outcome);
}
