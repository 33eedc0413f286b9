import type { HrTime } from '@opentelemetry/api';

const TOLERATED_DRIFT_MS = 5;

let origin = performance.timeOrigin;

/**
 * Epoch milliseconds with a fraction. The SDK starts spans on whole milliseconds, which would make back-to-back calls
 * seem to overlap. The monotonic clock stops while a machine sleeps, so it is set again when it strays.
 */
export function nowMs(): number {
  const elapsed = performance.now();
  const wall = Date.now();
  if (Math.abs(origin + elapsed - wall) > TOLERATED_DRIFT_MS) origin = wall - elapsed;
  return origin + elapsed;
}

export function toHrTime(epochMs: number): HrTime {
  const seconds = Math.floor(epochMs / 1000);
  return [seconds, Math.floor((epochMs - seconds * 1000) * 1e6)];
}
