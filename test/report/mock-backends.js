import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { tempoBatches } from './downloads.js';
import { exportRequest } from './spans.js';

const HOUR_S = 3600;
const SLACK_S = 120;
const secondsOf = (nanoseconds) => Number(nanoseconds) / 1e9;

/** `answer(url, request)` gives `[status, body, headers]`. The server lives as long as the test. */
export async function serve(answer) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const url = new URL(request.url, 'http://127.0.0.1');
    requests.push({ url, headers: request.headers });
    const [status, body = '', headers] = await answer(url, request);
    if (status === 'reset') return response.destroy();
    response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return { server, requests, url: `http://127.0.0.1:${server.address().port}` };
}

const startOf = (span) => secondsOf(span.startTimeUnixNano);
const endOf = (span) => secondsOf(span.endTimeUnixNano);
const serviceOf = ({ service = 'shop' }) => service;

function groupsOf(spans, keyOf) {
  const groups = new Map();
  for (const span of spans) (groups.get(keyOf(span)) ?? groups.set(keyOf(span), []).get(keyOf(span))).push(span);
  return groups;
}

const byService = (spans, write) => [...groupsOf(spans, serviceOf)].flatMap(([service, own]) => write(own, service));

/** Understands conditions joined by `&&`, each a comparison or several joined by `||`. */
function matcherFor(traceQl) {
  const valueOf = (span, field) => {
    if (field === 'span:kind') return span.kind === 2 ? 'server' : 'other';
    if (field === 'resource.service.name') return serviceOf(span);
    return span.attributes.find(({ key }) => `span.${key}` === field)?.value.stringValue;
  };
  const conditions = traceQl
    .split(' && ')
    .map((condition) => [...condition.matchAll(/([\w.:]+) (!?=) ("(?:\\.|[^"])*"|\w+)/g)]);
  return (span) =>
    conditions.every((comparisons) =>
      comparisons.some(([, field, operator, literal]) => {
        const [value, wanted] = [valueOf(span, field), literal.startsWith('"') ? JSON.parse(literal) : literal];
        return value !== undefined && (value === wanted) === (operator === '=');
      }),
    );
}

/** A span that is later than the slack lies in a block that knows only the time of its arrival. */
function isInBlocksOf(span, start, end) {
  const { arrivedAtS } = span;
  const [from, to] = arrivedAtS > endOf(span) + SLACK_S ? [arrivedAtS, arrivedAtS] : [startOf(span), endOf(span)];
  return from <= end && to >= start;
}

/**
 * Tempo 3's query API, as its source describes it. A span may have a `service` and an `arrivedAtS`. `tooLarge` has the
 * ids of traces over its size. `add` takes more spans.
 */
export function tempo(spans, { maxHours = 168, maxLimit = 262_144, cutoffS = 30, hasV2 = true, tooLarge = [] } = {}) {
  let traces = groupsOf(spans, ({ traceId }) => traceId);

  function search(query) {
    const [limit, spss] = [query.get('limit') ?? 20, query.get('spss') ?? 3].map(Number);
    const nowS = Math.floor(Date.now() / 1000);
    let [start, end] = [query.get('start') ?? nowS - 900, query.get('end') ?? nowS].map(Number);
    end = Math.min(end, nowS - cutoffS);
    if (start > nowS - cutoffS) start = nowS - 900;
    if (!Number.isInteger(start + end) || start >= end) return [400, 'http parameter start must be before end'];
    if (end - start > maxHours * HOUR_S) return [400, `range specified by start and end exceeds ${maxHours}h0m0s`];
    if (limit > maxLimit) return [400, `limit ${limit} exceeds max limit ${maxLimit}`];
    if (spss > 100) return [400, 'spans per span set exceeds 100'];

    const isAsked = matcherFor(query.get('q'));
    const listed = [];
    for (const [id, all] of traces) {
      const own = all.filter((span) => isInBlocksOf(span, start, end));
      const [from, to] = [Math.min(...own.map(startOf)), Math.max(...own.map(endOf))];
      const matched = own.filter(isAsked).length;
      if (matched === 0 || from > end || to < start) continue;
      const times = {
        startTimeUnixNano: `${Math.floor(from * 1000)}000000`,
        durationMs: Math.round((to - from) * 1000),
      };
      if (listed.push({ traceID: id.replace(/^0+/, ''), ...times, spanSets: [{ matched }] }) === limit) break;
    }
    return [200, { traces: listed.length > 0 ? listed : undefined, metrics: {} }];
  }

  function lookUp(id, v2, query) {
    const [start, end] = [query.get('start') ?? 0, query.get('end') ?? Infinity].map(Number);
    const own = (traces.get(id) ?? []).filter((span) => isInBlocksOf(span, start, end));
    const isCut = tooLarge.includes(id);
    if (own.length === 0) return v2 ? [200, { trace: {} }] : [404];
    if (!v2) return isCut ? [422, 'trace exceeds max size'] : [200, { batches: byService(own, tempoBatches) }];
    const resourceSpans = byService(own.slice(0, isCut ? 1 : undefined), tempoBatches);
    return [200, { trace: { resourceSpans }, status: isCut ? 'PARTIAL' : undefined }];
  }

  function answer({ pathname, searchParams }) {
    if (pathname === '/api/echo') return [200, 'echo'];
    if (pathname === '/api/search') return search(searchParams);
    const [, v2, id] = /^\/api\/(v2\/)?traces\/([\da-f]{32})$/.exec(pathname) ?? [];
    return !id || (v2 && !hasV2) ? [404, '404 page not found'] : lookUp(id, v2, searchParams);
  }
  const add = (...more) => (traces = groupsOf([...traces.values(), more].flat(), ({ traceId }) => traceId));
  return Object.assign(answer, { add });
}

/**
 * Jaeger's query API. Elasticsearch names an index for each day of a search, and fails when there are too many; and it
 * lists only the services and operations of the last 72 hours. Cassandra reads three index rows for each trace that is
 * asked for, the newest first, and finds nothing without a service. Badger refuses that.
 */
export function jaegerOn(storage, spans) {
  const all = [...spans];

  function search(query) {
    const [service, operation] = ['service', 'operation'].map((name) => query.get(`query.${name}_name`));
    const [from, to] = ['min', 'max'].map((end) => Date.parse(query.get(`query.start_time_${end}`)) / 1000);
    const depth = Number(query.get('query.num_traces'));
    if (to - from > 30 * 24 * HOUR_S) return [500, { error: { message: 'An HTTP line is larger than 4096 bytes' } }];
    if (!service && storage === 'Badger') return [500, { error: { message: 'service name must be set' } }];
    const rows = all
      .filter((span) => serviceOf(span) === service || (!service && storage === 'Elasticsearch'))
      .filter((span) => span.name === (operation ?? span.name) && startOf(span) >= from && startOf(span) <= to)
      .sort((a, b) => startOf(b) - startOf(a))
      .slice(0, storage === 'Cassandra' ? 3 * depth : undefined);
    const ids = new Set([...new Set(rows.map(({ traceId }) => traceId))].slice(0, depth));
    const found = all.filter(({ traceId }) => ids.has(traceId));
    const resourceSpans = byService(found, (own, name) => exportRequest(own, name).resourceSpans);
    return found.length > 0 ? [200, { result: { resourceSpans } }] : [404];
  }

  function answer({ pathname, searchParams: query }) {
    const listed = all.filter((span) => storage !== 'Elasticsearch' || startOf(span) > Date.now() / 1000 - 72 * HOUR_S);
    if (pathname === '/api/v3/services') return [200, { services: [...new Set(listed.map(serviceOf))] }];
    if (pathname !== '/api/v3/operations') return pathname === '/api/v3/traces' ? search(query) : [404];
    const names = new Set(listed.filter((span) => serviceOf(span) === query.get('service')).map(({ name }) => name));
    return [200, { operations: [...names].map((name) => ({ name })) }];
  }
  return Object.assign(answer, { add: (...more) => all.push(...more) });
}
