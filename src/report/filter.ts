import { conversationDigest, sessionDigest } from '../privacy/hash.js';

/** A call must meet every condition given, and any one value of each list. Trace and request ids are in lower case. */
export interface Filter {
  readonly sinceMs?: number;
  readonly untilMs?: number;
  readonly tools?: readonly string[];
  readonly servers?: readonly string[];
  readonly services?: readonly string[];
  readonly releases?: readonly string[];
  readonly environments?: readonly string[];
  readonly sessions?: readonly string[];
  readonly callers?: readonly string[];
  readonly clients?: readonly string[];
  readonly traceId?: string;
  readonly requestId?: string;
  /** Also `empty` and `failed`. */
  readonly outcomes?: readonly string[];
  readonly reasons?: readonly string[];
  readonly statuses?: readonly number[];
  /** Only calls that their server recorded as retries. */
  readonly onlyRetries?: boolean;
}

/** What picks calls by how they went. No rate among such calls says anything of their tool. */
export function withoutEndings(filter: Filter): Filter {
  return { ...filter, outcomes: undefined, reasons: undefined, statuses: undefined, onlyRetries: undefined };
}

/** Only what chooses tools and a period, so that it selects all of each tool's calls in that period. */
export function toolsAndPeriodOf(filter: Filter): Filter {
  const { sinceMs, untilMs, tools, servers, services, releases, environments } = filter;
  return { sinceMs, untilMs, tools, servers, services, releases, environments };
}

export function conditionsIn(filter: Filter): number {
  return Object.values(filter).filter((condition) => condition !== undefined && condition !== false).length;
}

export function allows<Value>(wanted: readonly Value[] | undefined, value: Value | undefined): boolean {
  return wanted === undefined || (value !== undefined && wanted.includes(value));
}

/** Spans have digests of the ids that a client knows its session and its conversation by. A user may know either. */
export function sessionIdsFor(id: string): string[] {
  return [id, sessionDigest(id), conversationDigest(id)];
}
