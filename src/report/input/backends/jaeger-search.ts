import type { Span } from '../span.js';
import type { JaegerApi, Search } from './jaeger-api.js';

const TRACES_PER_SEARCH = 1_000;
/** Cassandra reads so many index rows, one a span, for each trace that is asked for. */
const ROWS_PER_TRACE = 3;

/** Traces come back whole, so a span is taken only from the one search that it belongs to. */
export function matching(spans: readonly Span[], { service, operation, fromMs, toMs }: Search): Span[] {
  return spans.filter(
    ({ resource, name, startMs }) =>
      startMs >= fromMs &&
      startMs < toMs &&
      (operation ?? name) === name &&
      (service ?? resource.service) === resource.service,
  );
}

/** A short answer alone does not show that there is no more. */
export function isFull(spans: readonly Span[], search: Search): boolean {
  const rows = matching(spans, { ...search, fromMs: search.fromMs - 1, toMs: search.toMs + 1 }).length;
  return (
    new Set(spans.map(({ traceId }) => traceId)).size >= search.maxTraces || rows >= ROWS_PER_TRACE * search.maxTraces
  );
}

/**
 * Jaeger has no paging and promises no order, so a search that is full is asked again in parts. Gives the matching
 * spans of each part with their whole traces, and nothing if the search is not allowed.
 */
export async function* searchAll(
  api: JaegerApi,
  whole: Omit<Search, 'maxTraces'>,
): AsyncGenerator<{ matches: Span[]; traces: Span[] }> {
  const searches: Search[] = [{ ...whole, maxTraces: TRACES_PER_SEARCH }];
  for (let search = searches.pop(); search; search = searches.pop()) {
    const { fromMs, toMs, maxTraces } = search;
    const traces = await api.search(search);
    if (!traces) return;
    const matches = matching(traces, search);
    if (!isFull(traces, search)) {
      yield { matches, traces };
      continue;
    }
    const median = matches.sort((a, b) => a.startMs - b.startMs)[matches.length >> 1];
    if (median && toMs - fromMs > 1) {
      const splitMs = Math.max(fromMs + 1, Math.floor(median.startMs));
      searches.push({ ...search, toMs: splitMs }, { ...search, fromMs: splitMs });
    } else {
      searches.push({ ...search, maxTraces: maxTraces * 2 });
    }
  }
}
