import { fieldsOf, itemsOf } from '../../../methods/fields.js';
import { spansOf } from '../formats.js';
import { textsIn, type Span } from '../span.js';
import { mayPass, type Answer, type Endpoint } from './endpoint.js';
import type { Window } from './windows.js';

export interface Search extends Window {
  /** Any, if not given, which not every storage allows. */
  readonly service?: string;
  /** Any, if not given. */
  readonly operation?: string;
  readonly maxTraces: number;
}

/** Jaeger's HTTP API, version 3. */
export class JaegerApi {
  readonly #endpoint: Endpoint;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  get address(): string {
    return this.#endpoint.address;
  }

  /** Undefined if the endpoint has no such API. */
  async services(): Promise<string[] | undefined> {
    const answer = await this.#get('services', {});
    return answer === undefined ? undefined : textsIn(itemsOf(fieldsOf(answer).services));
  }

  async serverOperations(service: string): Promise<string[]> {
    const operations = itemsOf(fieldsOf(await this.#get('operations', { service })).operations).map(fieldsOf);
    return [...new Set(textsIn(operations.filter(({ spanKind }) => spanKind !== 'client').map(({ name }) => name)))];
  }

  async trace(traceId: string): Promise<Span[]> {
    return spansOf(await this.#get(`traces/${traceId}`, { raw_traces: 'true', rawTraces: 'true' })) ?? [];
  }

  /** Every span of each trace that has a matching one. Undefined if this storage must be given a service. */
  async search({ service, operation, fromMs, toMs, maxTraces }: Search): Promise<Span[] | undefined> {
    // Jaeger renamed these parameters in 2.19 and ignores names it does not know, so both spellings are sent.
    const parameters: [older: string, newer: string, value: string | undefined][] = [
      ['service_name', 'serviceName', service],
      ['operation_name', 'operationName', operation],
      // A millisecond early, since our times are rounded and Jaeger's may not be.
      ['start_time_min', 'startTimeMin', new Date(fromMs - 1).toISOString()],
      ['start_time_max', 'startTimeMax', new Date(toMs).toISOString()],
      ['num_traces', 'searchDepth', String(maxTraces)],
      // Otherwise Jaeger may shift spans to correct for clock skew.
      ['raw_traces', 'rawTraces', 'true'],
    ];
    const query = parameters.flatMap(([older, newer, value]) =>
      value === undefined ? [] : [older, newer].map((name) => [`query.${name}`, value] as const),
    );
    const isRefusal = (status: number): boolean => service === undefined && (status === 400 || status === 500);
    const isWorthRetrying = (status: number): boolean => mayPass(status) && !isRefusal(status);
    const answer = await this.#endpoint.get('api/v3/traces', Object.fromEntries(query), isWorthRetrying);
    return isRefusal(answer.status) ? undefined : (spansOf(this.#bodyOf(answer)) ?? []);
  }

  async #get(path: string, query: Record<string, string>): Promise<unknown> {
    return this.#bodyOf(await this.#endpoint.get(`api/v3/${path}`, query));
  }

  /** Undefined on 404, which is how Jaeger says that nothing matched. */
  #bodyOf(answer: Answer): unknown {
    return answer.status === 404 ? undefined : this.#endpoint.json(answer);
  }
}
