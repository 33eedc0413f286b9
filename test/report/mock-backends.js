import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { tempoBatches } from './downloads.js';
import { exportRequest } from './spans.js';

const HOUR_S = 3600;
const secondsOf = (nanoseconds) => Number(nanoseconds) / 1e9;

/** `answer(url, request)` gives `[status, body, headers]`. The server lives as long as the test. */
export async function serve(answer) {
  const requests = [];
  const server = createServer((request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    requests.push({ url, headers: request.headers });
    const [status, body = '', headers] = answer(url, request);
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return { server, requests, url: `http://127.0.0.1:${server.address().port}` };
}

/** Tempo's query API with the limits that its documentation states. `tooLarge` has the ids of traces over its size. */
export function tempo(spans, { maxHours = 168, hasV2 = true, tooLarge = [] } = {}) {
  const traces = new Map();
  for (const span of spans) traces.set(span.traceId, [...(traces.get(span.traceId) ?? []), span]);

  function search(query) {
    const [limit, spss] = [query.get('limit') ?? 20, query.get('spss') ?? 3].map(Number);
    const nowS = Date.now() / 1000;
    let [start, end] = [query.get('start') ?? nowS - 900, query.get('end') ?? nowS].map(Number);
    if (!Number.isInteger(start + end) || start >= end) return [400, 'http parameter start must be before end'];
    if (end - start > maxHours * HOUR_S) return [400, `range specified by start and end exceeds ${maxHours}h0m0s`];
    if (limit > 262_144 || spss > 100) return [400, 'limit exceeds the maximum'];
    if (start > nowS - 30) [start, end] = [nowS - 900, nowS];

    const isAsked = ({ kind, attributes }) =>
      kind === 2 &&
      attributes.some(({ key, value }) =>
        [`span.${key} = "${value.stringValue}"`, `span.${key} != ""`].some((test) => query.get('q').includes(test)),
      );
    const inRange = (span) => secondsOf(span.startTimeUnixNano) <= end && secondsOf(span.endTimeUnixNano) >= start;
    const found = [...traces].filter(([, own]) => own.some((span) => inRange(span) && isAsked(span))).slice(0, limit);
    const listed = found.map(([id]) => ({ traceID: id.replace(/^0+/, '') }));
    return [200, { traces: listed.length > 0 ? listed : undefined, metrics: {} }];
  }

  return ({ pathname, searchParams }) => {
    if (pathname === '/api/echo') return [200, 'echo'];
    if (pathname === '/api/search') return search(searchParams);
    const [, v2, id] = /^\/api\/(v2\/)?traces\/([\da-f]{32})$/.exec(pathname) ?? [];
    if (!traces.has(id) || (v2 && !hasV2)) return [404, '404 page not found'];
    if (!v2)
      return tooLarge.includes(id) ? [422, 'trace exceeds max size'] : [200, { batches: tempoBatches(traces.get(id)) }];
    const isCut = tooLarge.includes(id);
    const resourceSpans = tempoBatches(traces.get(id).slice(0, isCut ? 1 : undefined));
    return [200, { trace: { resourceSpans }, status: isCut ? 'PARTIAL' : undefined }];
  };
}

/** Jaeger on Elasticsearch, which names an index for each day of a search and fails when there are too many. */
export function jaegerOnElasticsearch(spans) {
  return ({ pathname, searchParams: query }) => {
    if (pathname === '/api/v3/services') return [200, { services: ['shop'] }];
    if (pathname === '/api/v3/operations') return [200, { operations: spans.map(({ name }) => ({ name })) }];
    const [from, to] = ['min', 'max'].map((end) => Date.parse(query.get(`query.start_time_${end}`)) / 1000);
    if (to - from > 30 * 24 * HOUR_S) return [500, { error: { message: 'An HTTP line is larger than 4096 bytes' } }];
    const found = spans
      .filter(({ name }) => name === (query.get('query.operation_name') ?? name))
      .filter(({ startTimeUnixNano: start }) => secondsOf(start) >= from && secondsOf(start) <= to)
      .slice(0, Number(query.get('query.num_traces')));
    return found.length > 0 ? [200, { result: exportRequest(found) }] : [404];
  };
}
