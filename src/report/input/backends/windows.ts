import { DAY_MS, type Narrowing } from '../narrowing.js';

/** Tempo's default limit, and few enough daily indices for Jaeger on Elasticsearch. */
const WINDOW_MS = 7 * DAY_MS;
/** MCP was published in this month, so no store has older calls. */
const HORIZON_MS = Date.UTC(2024, 10);
/** Calls just outside the range decide whether those inside it are retries. */
const MARGIN_MS = 10 * 60_000;

export interface Window {
  readonly fromMs: number;
  readonly toMs: number;
}

/** When the spans of a method that bear on the calls in the range can have started. */
export function rangeFor(method: string, { sinceMs = 0, untilMs = Infinity }: Narrowing, latestMs: number): Window {
  // A session lists its tools once, when it begins, and a task may end long after its call.
  const beforeMs = method === 'tools/list' ? DAY_MS : MARGIN_MS;
  const afterMs = method.startsWith('tasks/') ? DAY_MS : MARGIN_MS;
  return { fromMs: Math.max(HORIZON_MS, sinceMs - beforeMs), toMs: Math.min(latestMs, untilMs + afterMs) };
}

export function methodsFor({ withContext }: Narrowing): string[] {
  const taskEnds = ['tasks/get', 'tasks/result', 'tasks/cancel', 'tasks/update', 'tasks/list'];
  return ['tools/call', ...taskEnds, ...(withContext ? ['tools/list', 'resources/read', 'prompts/get'] : [])];
}

export function hullOf(ranges: readonly Window[]): Window {
  return { fromMs: Math.min(...ranges.map(({ fromMs }) => fromMs)), toMs: Math.max(...ranges.map(({ toMs }) => toMs)) };
}

/** The newest first. */
export function* windowsIn(range: Window): Generator<Window> {
  for (let { toMs } = range; toMs > range.fromMs; toMs -= WINDOW_MS) {
    yield { fromMs: Math.max(range.fromMs, toMs - WINDOW_MS), toMs };
  }
}
