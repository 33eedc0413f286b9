import type { Unanswered } from '../methods/outcome.js';
import { backgroundTimer } from './clock.js';
import type { Outlet, Release } from './outlet.js';
import { endOpenSessions } from './session.js';

export const MOST_OPEN_CALLS = 10_000;
export const LONGEST_OPEN_MS = 15 * 60_000;
const SWEEP_EVERY_MS = 10_000;

export interface OpenCall {
  readonly overPipe: boolean;
  /** Must call `forgetOpenCall` before it returns. */
  end(ending: { readonly outcome: Unanswered; readonly cannotWait: true }): void;
}

// Some requests are never answered, so their number and age are capped. With when each began, oldest first.
const open = new Map<OpenCall, number>();
let sweeper: NodeJS.Timeout | undefined;

const ABANDONED = { outcome: 'abandoned', cannotWait: true } as const;

function abandonOldCalls(): void {
  const nowMs = performance.now();
  for (const [call, sinceMs] of open) {
    if (nowMs - sinceMs <= LONGEST_OPEN_MS) break;
    call.end(ABANDONED);
  }
}

function sweep(): void {
  abandonOldCalls();
  sweeper = open.size > 0 ? backgroundTimer(sweep, SWEEP_EVERY_MS) : undefined;
}

/** Gives what to call once its span is written, on a host that has to be kept awake for that. */
export function trackOpenCall(call: OpenCall, outlet: Outlet | undefined): Release | undefined {
  if (open.size >= MOST_OPEN_CALLS) open.keys().next().value?.end(ABANDONED);
  // There, a timer would stop with the request that set it, so each call sweeps for those before it.
  if (outlet?.keepAwake) abandonOldCalls();
  else sweeper ??= backgroundTimer(sweep, SWEEP_EVERY_MS);
  open.set(call, performance.now());
  return outlet?.keepAwake?.();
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
export function defer(delayMs: number, outlet: Outlet | undefined, step: () => void): () => void {
  const settle = (runs: boolean): void => {
    // On Workers, one request cannot clear the timer of another.
    if (!open.delete(deferred)) return;
    clearTimeout(timer);
    if (runs) step();
    release?.();
  };
  const end = (): void => settle(true);
  const deferred: OpenCall = { overPipe: false, end };
  const release = trackOpenCall(deferred, outlet);
  const timer = (release ? setTimeout : backgroundTimer)(end, delayMs);
  return () => settle(false);
}
