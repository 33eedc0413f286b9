/** Lets a source read less. It may return more, so the caller still filters. */
export interface Narrowing {
  readonly sinceMs?: number;
  readonly untilMs?: number;
  readonly services?: readonly string[];
  /** If a trace with calls has this id, nothing else is needed. */
  readonly traceId?: string;
  /** Also the listings from before the range, and the requests for resources and prompts. */
  readonly withContext: boolean;
}

export const DAY_MS = 86_400_000;
