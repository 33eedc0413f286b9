import { UserError } from '../../../user-error.js';
import type { Span } from '../span.js';
import type { JaegerApi, Search } from './jaeger-api.js';
import { isFull, matching, searchAll } from './jaeger-search.js';
import { ENOUGH_LISTINGS, LISTING, type Query, type TraceStore } from './trace-store.js';
import { dayBefore, HOUR_MS, MINUTE_MS, windowsIn, type Window } from './windows.js';

/** On Elasticsearch, Jaeger lists only the services and operations of this time, by default. Searches go further. */
const LISTED_FOR_MS = 72 * HOUR_MS;
const NOT_LISTED =
  'On Elasticsearch it lists only the services of its max_span_age, 72 hours by default; --service names another.';

/** A span's name is its method, and then perhaps what it asks for. */
const methodOf = (operation: string): string => operation.split(' ', 1)[0] as string;

export class Jaeger implements TraceStore {
  readonly #api: JaegerApi;
  /** Those that are known to have MCP spans. */
  readonly #servers = new Set<string>();
  #surveyedAtMs = -Infinity;

  constructor(api: JaegerApi) {
    this.#api = api;
  }

  trace(traceId: string): Promise<Span[]> {
    return this.#api.trace(traceId);
  }

  async *search({ methods, services, isRepeat, mayBeEmpty, fromMs, toMs }: Query): AsyncGenerator<Span[]> {
    const isAsked = (operation: string): boolean => methods.includes(methodOf(operation));
    const listedFromMs = Date.now() - LISTED_FOR_MS;
    const recent = { fromMs: Math.max(fromMs, listedFromMs), toMs };
    const older = { fromMs, toMs: Math.min(toMs, listedFromMs) };
    // A store may have hundreds of services, and few of them begin to serve MCP from one moment to the next.
    if (!services && (this.#servers.size === 0 || Date.now() - this.#surveyedAtMs > MINUTE_MS / 4)) {
      await this.#survey(isAsked, older);
      if (this.#servers.size === 0 && !isRepeat && !mayBeEmpty) {
        throw new UserError(`Jaeger at ${this.#api.address} holds no MCP tool calls. ${NOT_LISTED}`);
      }
    }
    for (const service of services ?? this.#servers) {
      // One question may settle for every tool that nothing happened.
      const isBusy = recent.fromMs < toMs && (await this.#api.search({ service, ...recent, maxTraces: 1 }))?.length;
      for (const operation of isBusy ? await this.#api.serverOperations(service) : []) {
        if (isAsked(operation)) yield* this.#spans({ service, operation, ...recent }, isAsked);
      }
      for (const window of windowsIn(older)) yield* this.#spans({ service, ...window }, isAsked);
    }
  }

  async *listingsBefore(ms: number, services: Query['services']): AsyncGenerator<Span[]> {
    for (const service of services ?? this.#servers) {
      for (const window of dayBefore(ms)) {
        const search = { service, operation: LISTING, ...window, maxTraces: ENOUGH_LISTINGS };
        const traces = (await this.#api.search(search)) ?? [];
        yield matching(traces, search);
        if (isFull(traces, search)) break;
      }
    }
  }

  async #survey(isAsked: (operation: string) => boolean, older: Window): Promise<void> {
    for (const service of (await this.#api.services()) ?? []) {
      if (!this.#servers.has(service) && (await this.#api.serverOperations(service)).some(isAsked)) {
        this.#servers.add(service);
      }
    }
    // Elasticsearch needs no service in a search, so those that it has forgotten are found by their tool listings.
    for (const window of windowsIn(older)) {
      let isAllowed = false;
      for await (const { matches } of searchAll(this.#api, { operation: LISTING, ...window })) {
        isAllowed = true;
        for (const { resource } of matches) if (resource.service !== undefined) this.#servers.add(resource.service);
      }
      if (!isAllowed) break;
    }
    this.#surveyedAtMs = Date.now();
  }

  async *#spans(search: Omit<Search, 'maxTraces'>, isAsked: (operation: string) => boolean): AsyncGenerator<Span[]> {
    for await (const { matches, traces } of searchAll(this.#api, search)) {
      const own = matches.filter(({ name, kind }) => isAsked(name) && kind !== 'client');
      const traceIds = new Set(own.map(({ traceId }) => traceId));
      // The roots tell which traces the server began itself.
      const isRoot = ({ traceId, resource, parentSpanId, method }: Span): boolean =>
        traceIds.has(traceId) && resource.service === search.service && !parentSpanId && method === undefined;
      yield [...own, ...traces.filter(isRoot)];
    }
  }
}
