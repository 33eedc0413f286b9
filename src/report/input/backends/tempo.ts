import { ATTR } from '../../../telemetry/attributes.js';
import { UserError } from '../../../user-error.js';
import { DAY_MS } from '../narrowing.js';
import type { Span } from '../span.js';
import type { InputTally } from '../tally.js';
import type { Listed, TempoApi } from './tempo-api.js';
import { TempoSearch, type Found } from './tempo-search.js';
import { ENOUGH_LISTINGS, LISTING, TASK_ENDS, type Query, type TraceStore } from './trace-store.js';
import { dayBefore, HOUR_MS } from './windows.js';

const MOST_AT_ONCE = 8;
/** After so many in a row, the fault is Tempo's and not a trace's. */
const MOST_FAILED_LOOKUPS = 4;

const anyOf = (conditions: readonly string[]): string => `(${conditions.join(' || ')})`;
const serviceIs = (operator: string, name: string): string =>
  `resource.service.name ${operator} ${JSON.stringify(name)}`;

function traceQl(methods: readonly string[], services: Query['services'], butFor: readonly string[] = []): string {
  const asked = methods.map((method) =>
    TASK_ENDS.includes(method) ? `span.${ATTR.taskId} != ""` : `span.${ATTR.method} = "${method}"`,
  );
  const conditions = [
    'span:kind = server',
    anyOf([...new Set(asked)]),
    ...(services ? [anyOf(services.map((name) => serviceIs('=', name)))] : []),
    ...butFor.map((name) => serviceIs('!=', name)),
  ];
  return `{ ${conditions.join(' && ')} }`;
}

function addOnce(list: string[], item: string): void {
  if (!list.includes(item)) list.push(item);
}

/** A search lists at most 100 spans of a trace, and not their parents. So it only finds traces, to be fetched whole. */
export class Tempo implements TraceStore {
  readonly #api: TempoApi;
  readonly #tally: InputTally;
  readonly #fetched = new Map<string, Listed>();
  #atOnce = MOST_AT_ONCE;
  #failedLookups = 0;

  constructor(api: TempoApi, tally: InputTally) {
    this.#api = api;
    this.#tally = tally;
  }

  async trace(traceId: string): Promise<Span[]> {
    const { spans, mayBeCut } = await this.#api.trace(traceId);
    if (mayBeCut) addOnce(this.#tally.incomplete_traces, traceId);
    return spans;
  }

  async *search({ methods, services, isRepeat, ...window }: Query): AsyncGenerator<Span[]> {
    const warn = (sentence: string): void => addOnce(this.#tally.source_warnings, sentence);
    const found = await new TempoSearch(this.#api, traceQl(methods, services), warn).findIn(window);
    if (isRepeat) {
      for (const [id, { toMs }] of this.#fetched) if (!(toMs > window.fromMs - HOUR_MS)) this.#fetched.delete(id);
      for (const { traceId, version } of found) {
        if (this.#fetched.get(traceId)?.version !== version) this.#fetched.delete(traceId);
      }
    }
    yield* this.#fetch(found);
  }

  /** When an answer is full, the services in it have enough, and are left out so that the others get their turn. */
  async *listingsBefore(ms: number, services: Query['services']): AsyncGenerator<Span[]> {
    const served = new Set<string>();
    for (const near of dayBefore(Math.min(ms, Date.now()))) {
      for (let before = -1; served.size > before;) {
        before = served.size;
        const query = traceQl([LISTING], services, [...served]);
        const { traces, isFull } = await this.#api.search(query, near, ENOUGH_LISTINGS);
        for await (const spans of this.#fetch(traces.map((trace) => ({ ...trace, near })))) {
          for (const { method, resource } of isFull ? spans : []) {
            if (method === LISTING && resource.service !== undefined) served.add(resource.service);
          }
          yield spans;
        }
      }
    }
  }

  async *#fetch(found: readonly Found[]): AsyncGenerator<Span[]> {
    const { endpoint } = this.#api;
    for (const left = found.filter(({ traceId }) => !this.#fetched.has(traceId)); left.length > 0;) {
      const [traces, retries] = [left.splice(-this.#atOnce), endpoint.retries];
      const answers = await Promise.all(traces.map((trace) => this.#lookUp(trace)));
      // Each lookup is 50 jobs in a queue that Tempo's other users share.
      const isBusy = endpoint.retries > retries;
      this.#atOnce = isBusy ? Math.ceil(this.#atOnce / 2) : Math.min(MOST_AT_ONCE, this.#atOnce + 1);
      for (const [at, spans] of answers.entries()) {
        if (spans.length > 0) this.#fetched.set(traces[at]!.traceId, traces[at]!);
        yield spans;
      }
    }
  }

  async #lookUp({ traceId, near }: Found): Promise<Span[]> {
    try {
      // A narrow range would lose the trace's late or distant spans.
      const window = { fromMs: near.fromMs - DAY_MS, toMs: near.toMs + DAY_MS };
      const { spans, mayBeCut } = await this.#api.trace(traceId, window);
      if (mayBeCut || spans.length === 0) addOnce(this.#tally.incomplete_traces, traceId);
      this.#failedLookups = 0;
      return spans;
    } catch (error) {
      if (!(error instanceof UserError) || ++this.#failedLookups >= MOST_FAILED_LOOKUPS) throw error;
      addOnce(this.#tally.incomplete_traces, traceId);
      addOnce(this.#tally.source_warnings, `A trace could not be fetched. ${error.message}`);
      return [];
    }
  }
}
