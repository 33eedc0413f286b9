import { DAY_MS } from '../narrowing.js';
import type { Listed, TempoApi } from './tempo-api.js';
import { MINUTE_MS, WEEK_MS, windowsIn, type Window } from './windows.js';

// Tempo has no paging and no order. It files a span that arrives late under the time of its arrival, and finds it only
// with a window that covers both times. So a search reaches past what is wanted, and is cut up only as a last resort.

const FIRST_LIMIT = 1_024;
const LIMIT_GROWTH = 16;
const REACH_MS = DAY_MS;
/** Tempo 3 leaves out the last 30 s, and answers for another time if a window starts in them. */
const CUTOFF_MS = 32_000;

const LATE_SPANS =
  'Calls may be missing: Tempo has spans that arrived late, and its result limit is too low to find them all. Raise its max_result_limit or its ingestion_time_range_slack.';
const TOO_DENSE =
  'Calls may be missing: Tempo has more traces at one time than a search returns. Raise its max_result_limit.';

/** A trace, and the windows in which it was found. */
export interface Found extends Listed {
  readonly near: Window;
}

const overlaps = (trace: Listed, { fromMs, toMs }: Window): boolean => !(trace.toMs < fromMs || trace.fromMs > toMs);

/** None where halving gets nowhere: in one second, in the last seconds, or among traces that all outlast the window. */
function halvesOf(window: Window, traces: readonly Listed[]): Window[] {
  const { fromMs, toMs } = window;
  const middleMs = Math.floor(Math.min((fromMs + toMs) / 2, Date.now() - CUTOFF_MS) / 1000) * 1000;
  if (middleMs <= fromMs || traces.every((trace) => trace.fromMs <= fromMs && trace.toMs >= toMs)) return [];
  return [
    { fromMs: middleMs, toMs },
    { fromMs, toMs: middleMs },
  ];
}

/** Finds all the traces that match a query, or warns that it may not have. */
export class TempoSearch {
  readonly #api: TempoApi;
  readonly #query: string;
  readonly #warn: (sentence: string) => void;
  #limit = FIRST_LIMIT;
  #deadEnds = 0;

  constructor(api: TempoApi, query: string, warn: (sentence: string) => void) {
    this.#api = api;
    this.#query = query;
    this.#warn = warn;
  }

  async findIn({ fromMs, toMs }: Window): Promise<Found[]> {
    const nowMs = Math.ceil(Date.now() / 1000) * 1000;
    const range = { fromMs: Math.min(fromMs, nowMs - MINUTE_MS), toMs: Math.min(Math.ceil(toMs / 1000) * 1000, nowMs) };
    const found = new Map<string, Found>();
    for (const window of windowsIn(range, WEEK_MS - REACH_MS)) {
      const reachMs = Math.min(nowMs, window.toMs + REACH_MS);
      for (const trace of await this.#list(window, reachMs)) {
        const near = { fromMs: window.fromMs, toMs: found.get(trace.traceId)?.near.toMs ?? reachMs };
        found.set(trace.traceId, { ...trace, near });
      }
    }
    return [...found.values()];
  }

  async #list(window: Window, reachMs = window.toMs): Promise<Listed[]> {
    const listing = await this.#api.search(this.#query, { ...window, toMs: reachMs }, this.#limit);
    const traces = listing.traces.filter((trace) => overlaps(trace, window));
    if (!listing.isFull) return traces;
    if (this.#limit < this.#api.mostTraces) {
      this.#limit *= LIMIT_GROWTH;
      return this.#list(window, reachMs);
    }

    const deadEnds = this.#deadEnds;
    const parts = reachMs > window.toMs ? [window] : halvesOf(window, traces);
    if (parts.length === 0) {
      this.#deadEnds += 1;
      this.#warn(TOO_DENSE);
    }
    let ofParts: Listed[] = [];
    for (const part of parts) ofParts = ofParts.concat(await this.#list(part));
    const traceIds = new Set(ofParts.map(({ traceId }) => traceId));
    const lost = traces.filter(({ traceId }) => !traceIds.has(traceId));
    if (lost.length > 0 && this.#deadEnds === deadEnds) this.#warn(LATE_SPANS);
    return ofParts.concat(lost);
  }
}
