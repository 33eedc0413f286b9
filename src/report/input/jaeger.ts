import { recordsCall } from '../call.js';
import { UserError } from '../user-error.js';
import type { Batches } from './files.js';
import type { JaegerApi, Search } from './jaeger-api.js';

const TRACES_PER_SEARCH = 1_000;
/** Calls just outside the range decide whether those inside it are retries. */
const MARGIN_MS = 10 * 60_000;
/** A session lists its tools once, when it begins, which may be long before its calls. */
const LISTING_MARGIN_MS = 24 * 3_600_000;
const CLOCK_SKEW_MS = 24 * 3_600_000;
const MCP_OPERATION = /^tools\/(?:list$|call(?: |$))/;

/** Lets a source that can search fetch less. It may return more, so the caller still filters. */
export interface Narrowing {
  readonly sinceMs?: number | undefined;
  readonly untilMs?: number | undefined;
  /** If a trace with calls has this id, nothing else is needed. */
  readonly traceId?: string | undefined;
  readonly withListings?: boolean;
}

export async function* readJaeger(api: JaegerApi, narrowing: Narrowing): Batches {
  const { sinceMs = 0, untilMs, traceId, withListings } = narrowing;
  const services = await api.services();
  const trace = traceId && /^[\da-f]{32}$/.test(traceId) ? await api.trace(traceId) : [];
  // A request id taken from `x-trace-id` may name a trace that holds only the gateway's spans.
  if (trace.some(recordsCall)) return yield trace;

  const toMs = untilMs === undefined ? Date.now() + CLOCK_SKEW_MS : untilMs + MARGIN_MS;
  let hasMcpSpans = false;
  for (const service of services) {
    for (const operation of await api.serverOperations(service)) {
      if (!MCP_OPERATION.test(operation)) continue;
      hasMcpSpans = true;
      const isListing = operation === 'tools/list';
      if (isListing && !withListings) continue;
      const fromMs = Math.max(0, sinceMs - (isListing ? LISTING_MARGIN_MS : MARGIN_MS));
      if (fromMs < toMs) yield* searchAll(api, { service, operation, fromMs, toMs, maxTraces: TRACES_PER_SEARCH });
    }
  }
  if (!hasMcpSpans) throw new UserError(`Jaeger at ${api.address} holds no MCP tool calls.`);
}

/** Jaeger has no paging and promises no order, so a search that reaches its limit is asked again in parts. */
async function* searchAll(api: JaegerApi, whole: Search): Batches {
  const searches = [whole];
  for (let search = searches.pop(); search; search = searches.pop()) {
    const { service, operation, fromMs, toMs, maxTraces } = search;
    // A millisecond early, since our times are rounded and Jaeger's may not be.
    const found = await api.search({ ...search, fromMs: Math.max(0, fromMs - 1) });
    // Traces come back whole, so a span is taken only from the one search that it belongs to.
    const own = found.filter(
      (span) => span.service === service && span.name === operation && span.startMs >= fromMs && span.startMs < toMs,
    );
    if (new Set(found.map((span) => span.traceId)).size < maxTraces) {
      yield own;
      continue;
    }
    const median = own.sort((a, b) => a.startMs - b.startMs)[own.length >> 1];
    if (median && toMs - fromMs > 1) {
      const splitMs = Math.max(fromMs + 1, Math.floor(median.startMs));
      searches.push({ ...search, toMs: splitMs }, { ...search, fromMs: splitMs });
    } else {
      searches.push({ ...search, maxTraces: maxTraces * 2 });
    }
  }
}
