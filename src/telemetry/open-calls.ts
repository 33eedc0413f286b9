import type { Unanswered } from '../methods/outcome.js';
import { endOpenSessions } from './session.js';

export const MOST_OPEN_CALLS = 10_000;
export const LONGEST_OPEN_MS = 15 * 60_000;
const SWEEP_EVERY_MS = 10_000;

export interface OpenCall {
  readonly overPipe: boolean;
  /** Must call `forgetOpenCall` before it returns. */
  end(ending: { readonly outcome: Unanswered; readonly cannotWait: true }): void;
}

// Some requests are never answered, so their number and age are capped. Age is counted in sweeps, oldest call first.
const open = new Map<OpenCall, number>();
let sweeps = 0;
let sweeper: NodeJS.Timeout | undefined;

const ABANDONED = { outcome: 'abandoned', cannotWait: true } as const;

function abandonOldCalls(): void {
  sweeps += 1;
  for (const [call, sweepsAtStart] of open) {
    if ((sweeps - sweepsAtStart) * SWEEP_EVERY_MS <= LONGEST_OPEN_MS) break;
    call.end(ABANDONED);
  }
  sweeper = open.size > 0 ? setTimeout(abandonOldCalls, SWEEP_EVERY_MS).unref() : undefined;
}

export function trackOpenCall(call: OpenCall): void {
  if (open.size >= MOST_OPEN_CALLS) open.keys().next().value?.end(ABANDONED);
  open.set(call, sweeps);
  sweeper ??= setTimeout(abandonOldCalls, SWEEP_EVERY_MS).unref();
}

export function forgetOpenCall(call: OpenCall): void {
  open.delete(call);
}

export function countOpenCalls(): number {
  return open.size;
}

/** For the end of the process, or of its standard input: ends calls, and the sessions that they belong to. */
export function settleOpenCalls(outcome: Unanswered, onlyOverPipe = false): void {
  for (const call of open.keys()) if (call.overPipe || !onlyOverPipe) call.end({ outcome, cannotWait: true });
  endOpenSessions(onlyOverPipe);
}

/** Runs a step that writes a span after a delay, or at the end of the process. Gives a function that calls it off. */
export function defer(delayMs: number, step: () => void): () => void {
  const callOff = (): void => {
    clearTimeout(timer);
    forgetOpenCall(deferred);
  };
  const end = (): void => {
    callOff();
    step();
  };
  const deferred: OpenCall = { overPipe: false, end };
  const timer = setTimeout(end, delayMs).unref();
  trackOpenCall(deferred);
  return callOff;
}
