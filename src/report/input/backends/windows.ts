import { DAY_MS } from '../narrowing.js';

/** Tempo's default limit, and few enough daily indices for Jaeger on Elasticsearch. */
export const WEEK_MS = 7 * DAY_MS;
export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;

export interface Window {
  readonly fromMs: number;
  readonly toMs: number;
}

/** The newest first. */
export function* windowsIn(range: Window, lengthMs = WEEK_MS): Generator<Window> {
  for (let { toMs } = range; toMs > range.fromMs; toMs -= lengthMs) {
    yield { fromMs: Math.max(range.fromMs, toMs - lengthMs), toMs };
  }
}

/** The day before a time, the newest first, in windows that grow. */
export function dayBefore(ms: number): Window[] {
  const hours = [0, 1, 6, 24];
  return hours.slice(1).map((far, at) => ({ fromMs: ms - far * HOUR_MS, toMs: ms - hours[at]! * HOUR_MS }));
}
