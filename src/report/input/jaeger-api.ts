import { fieldsOf, itemsOf } from '../../methods/fields.js';
import { reasonOf, UserError } from '../user-error.js';
import { parseJson } from './json.js';
import { spansOf, type Span } from './span.js';

const TIMEOUT_MS = 120_000;
const NOT_JAEGER = "Give the address of Jaeger's UI (port 16686 by default), not of its OTLP receiver.";

export interface Search {
  readonly service: string;
  readonly operation: string;
  readonly fromMs: number;
  readonly toMs: number;
  readonly maxTraces: number;
}

/** Jaeger's HTTP API, version 3. */
export class JaegerApi {
  /** The address without its query string, fit to print. */
  readonly address: string;

  constructor(source: string) {
    if (!URL.canParse(source)) throw new UserError('The Jaeger address is not a valid URL.');
    const url = new URL(source);
    if (url.username || url.password) throw new UserError('A Jaeger address cannot hold a user name or password.');
    // An address copied from the browser ends in one of the UI's pages.
    this.address = url.origin + url.pathname.replace(/\/(?:search|trace\/\w+)?\/?$/, '');
  }

  async services(): Promise<string[]> {
    const answer = await this.#get('services', {});
    if (!answer) throw new UserError(`${this.address} has no Jaeger query API (HTTP 404). ${NOT_JAEGER}`);
    return itemsOf(fieldsOf(answer).services).filter((service) => typeof service === 'string');
  }

  async serverOperations(service: string): Promise<string[]> {
    const operations = itemsOf(fieldsOf(await this.#get('operations', { service })).operations).map(fieldsOf);
    const names = operations.filter(({ spanKind }) => spanKind !== 'client').map(({ name }) => name);
    return [...new Set(names.filter((name) => typeof name === 'string'))];
  }

  async trace(traceId: string): Promise<Span[]> {
    return this.#spans(`traces/${encodeURIComponent(traceId)}`, { raw_traces: 'true', rawTraces: 'true' });
  }

  /** Every span of each trace that has a matching one. */
  async search({ service, operation, fromMs, toMs, maxTraces }: Search): Promise<Span[]> {
    // Jaeger renamed these parameters in 2.19 and ignores names it does not know, so both spellings are sent.
    const parameters: [older: string, newer: string, value: string][] = [
      ['service_name', 'serviceName', service],
      ['operation_name', 'operationName', operation],
      ['start_time_min', 'startTimeMin', new Date(fromMs).toISOString()],
      ['start_time_max', 'startTimeMax', new Date(toMs).toISOString()],
      ['num_traces', 'searchDepth', String(maxTraces)],
      // Otherwise Jaeger may shift spans to correct for clock skew.
      ['raw_traces', 'rawTraces', 'true'],
    ];
    const query = parameters.flatMap(([older, newer, value]) => [older, newer].map((name) => [`query.${name}`, value]));
    return this.#spans('traces', Object.fromEntries(query) as Record<string, string>);
  }

  async #spans(path: string, query: Record<string, string>): Promise<Span[]> {
    return [...(spansOf(await this.#get(path, query)) ?? [])];
  }

  /** Undefined on 404, which is how Jaeger says that nothing matched. */
  async #get(path: string, query: Record<string, string>): Promise<unknown> {
    const url = `${this.address}/api/v3/${path}?${new URLSearchParams(query).toString()}`;
    let response: Response;
    let answer: unknown;
    try {
      response = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
      answer = parseJson(await response.text());
    } catch (error) {
      throw new UserError(`Cannot reach Jaeger at ${this.address}: ${reasonOf(error)}`);
    }
    if (response.status === 404) return undefined;
    if (!response.ok) {
      const { message } = fieldsOf(fieldsOf(answer).error);
      const reason = typeof message === 'string' ? message : response.statusText;
      throw new UserError(`Jaeger at ${this.address} answered HTTP ${response.status}: ${reason}`);
    }
    if (!answer) throw new UserError(`${this.address} did not answer with JSON. ${NOT_JAEGER}`);
    return answer;
  }
}
