import { allows } from '../../filter.js';
import { UserError } from '../../../user-error.js';
import { DAY_MS, type Narrowing } from '../narrowing.js';
import type { Span } from '../span.js';
import type { Endpoint } from './endpoint.js';
import { JaegerApi, type Search } from './jaeger-api.js';
import { hullOf, methodsFor, rangeFor, windowsIn } from './windows.js';

const TRACES_PER_SEARCH = 1_000;
const CLOCK_SKEW_MS = DAY_MS;

/** A span's name is its method, and then perhaps what it asks for. */
const methodOf = (operation: string): string => operation.split(' ', 1)[0] as string;

export class Jaeger {
  readonly #api: JaegerApi;
  readonly #services: readonly string[];

  constructor(api: JaegerApi, services: readonly string[]) {
    this.#api = api;
    this.#services = services;
  }

  static async at(endpoint: Endpoint): Promise<Jaeger | undefined> {
    const api = new JaegerApi(endpoint);
    const services = await api.services();
    return services && new Jaeger(api, services);
  }

  trace(traceId: string): Promise<Span[]> {
    return this.#api.trace(traceId);
  }

  async *search(narrowing: Narrowing): AsyncGenerator<Span[]> {
    const methods = methodsFor(narrowing);
    let hasMcpSpans = false;
    for (const service of this.#services) {
      const operations = (await this.#api.serverOperations(service)).filter((name) => methods.includes(methodOf(name)));
      if (operations.length === 0) continue;
      hasMcpSpans = true;
      if (allows(narrowing.services, service)) yield* this.#searchService(service, operations, narrowing);
    }
    if (!hasMcpSpans) throw new UserError(`Jaeger at ${this.#api.address} holds no MCP tool calls.`);
  }

  async *#searchService(service: string, operations: readonly string[], narrowing: Narrowing): AsyncGenerator<Span[]> {
    const latestMs = Date.now() + CLOCK_SKEW_MS;
    const ranges = operations.map((operation) => ({
      operation,
      ...rangeFor(methodOf(operation), narrowing, latestMs),
    }));
    for (const window of windowsIn(hullOf(ranges))) {
      // Most windows are past the retention period, and one question settles that for every tool.
      if ((await this.#api.search({ service, ...window, maxTraces: 1 })).length === 0) continue;
      for (const { operation, ...range } of ranges) {
        const [fromMs, toMs] = [Math.max(window.fromMs, range.fromMs), Math.min(window.toMs, range.toMs)];
        if (fromMs < toMs) yield* this.#searchAll({ service, operation, fromMs, toMs, maxTraces: TRACES_PER_SEARCH });
      }
    }
  }

  /** Jaeger has no paging and promises no order, so a search that reaches its limit is asked again in parts. */
  async *#searchAll(whole: Search): AsyncGenerator<Span[]> {
    const searches = [whole];
    for (let search = searches.pop(); search; search = searches.pop()) {
      const { service, operation, fromMs, toMs, maxTraces } = search;
      const found = await this.#api.search(search);
      const ofService = found.filter(({ resource }) => resource.service === service);
      // Traces come back whole, so a span is taken only from the one search that it belongs to.
      const own = ofService.filter(({ name, startMs }) => name === operation && startMs >= fromMs && startMs < toMs);
      if (new Set(found.map((span) => span.traceId)).size < maxTraces) {
        // The roots tell which traces the server began itself.
        yield [...own, ...ofService.filter(({ parentSpanId, method }) => !parentSpanId && method === undefined)];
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
}
