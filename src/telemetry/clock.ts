import type { HrTime } from '@opentelemetry/api';

const TOLERATED_DRIFT_MS = 5;

let origin = performance.timeOrigin;

/**
 * The wall-clock time of a `performance.now()` reading, with its fraction: whole milliseconds would make back-to-back
 * calls seem to overlap. Only a span's start is placed by it, so a step of the wall clock changes no duration.
 */
export function epochMsOf(monotonicMs: number): number {
  // The thread may be paused between two readings, which must not pass for a step of the clock.
  const [before, wall, after] = [performance.now(), Date.now(), performance.now()];
  const hasDrifted = wall < origin + before - TOLERATED_DRIFT_MS || wall > origin + after + TOLERATED_DRIFT_MS;
  if (hasDrifted) origin = wall - after;
  return origin + monotonicMs;
}

/** A timer that does not keep the process alive. On Workers, an older compatibility date gives a plain number. */
export function backgroundTimer(step: () => void, delayMs: number): NodeJS.Timeout {
  const timer = setTimeout(step, delayMs);
  return timer.unref?.() ?? timer;
}

export function toHrTime(epochMs: number): HrTime {
  const seconds = Math.floor(epochMs / 1000);
  return [seconds, Math.floor((epochMs - seconds * 1000) * 1e6)];
}
