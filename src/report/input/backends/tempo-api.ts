import { fieldsOf, itemsOf } from '../../../methods/fields.js';
import { spansOf } from '../formats.js';
import { idOf, TRACE_ID_DIGITS } from '../ids.js';
import type { Span } from '../span.js';
import { mayPass, type Endpoint } from './endpoint.js';
import type { Window } from './windows.js';

const LIMIT_REFUSED = /exceeds max limit (\d+)/;
const RANGE_REFUSED = /range|duration/i;
/** Tempo 3 lowers `end` to 30 s ago, and then finds fault with a `start` in that very second. */
const TOO_RECENT = /start must be before end/;
/** Tempo discards what would take a trace past 5 MB, by default, and gives the rest as if it were whole. */
const NEARLY_FULL_BYTES = 4_000_000;
const JSON_SYNTAX = /"\w+":|[{}[\]\\]/g;

/** A trace as a search lists it. Its times are NaN if they are not given. */
export interface Listed extends Window {
  readonly traceId: string;
  /** Changes when the trace grows. */
  readonly version: string;
}

export interface Listing {
  readonly traces: readonly Listed[];
  readonly isFull: boolean;
}

function listed(trace: unknown): Listed {
  const { traceID, startTimeUnixNano, durationMs = 0, spanSets } = fieldsOf(trace);
  const fromMs = Number(startTimeUnixNano) / 1e6;
  const version = JSON.stringify([fromMs, durationMs, itemsOf(spanSets).map((set) => fieldsOf(set).matched)]);
  return { traceId: idOf(traceID, TRACE_ID_DIGITS), fromMs, toMs: fromMs + Number(durationMs) + 1, version };
}

const secondsOf = ({ fromMs, toMs }: Window): [number, number] => [Math.floor(fromMs / 1000), Math.ceil(toMs / 1000)];
const parametersOf = ([start, end]: [number, number]): Record<string, string> => ({ start: `${start}`, end: `${end}` });

/** Without its syntax, the JSON is about as long as the protobuf that Tempo counts. */
const isNearlyFull = (json: string): boolean =>
  json.length > NEARLY_FULL_BYTES && json.replace(JSON_SYNTAX, '').length > NEARLY_FULL_BYTES;

/** Tempo's HTTP API. It learns this Tempo's limits from its refusals. */
export class TempoApi {
  readonly endpoint: Endpoint;
  /** `max_result_limit`. */
  mostTraces = 262_144;
  #tooManySeconds = Infinity;

  constructor(endpoint: Endpoint) {
    this.endpoint = endpoint;
  }

  async isThere(): Promise<boolean> {
    const answer = await this.endpoint.get('api/echo');
    if (mayPass(answer.status)) throw this.endpoint.faultIn(answer);
    return answer.text.trim() === 'echo';
  }

  /** With no window, Tempo looks in every block that it has. */
  async trace(traceId: string, window?: Window): Promise<{ spans: Span[]; mayBeCut: boolean }> {
    const range = window && parametersOf(secondsOf(window));
    let answer = await this.endpoint.get(`api/v2/traces/${traceId}`, { ...range, span_pruning: 'false' });
    // Before 2.6 there is only the first version.
    if (answer.status === 404) answer = await this.endpoint.get(`api/traces/${traceId}`, range);
    // A trace over `max_bytes_per_trace` is refused by the first version, and cut by the second.
    if (answer.status === 404 || answer.status === 422) return { spans: [], mayBeCut: answer.status === 422 };
    const body = this.endpoint.json(answer);
    return { spans: spansOf(body) ?? [], mayBeCut: fieldsOf(body).status === 'PARTIAL' || isNearlyFull(answer.text) };
  }

  /** Some of the traces, in no order, if the answer is full. */
  async search(query: string, window: Window, wanted: number): Promise<Listing> {
    const [start, end] = secondsOf(window);
    if (end - start >= this.#tooManySeconds) {
      const middleMs = Math.floor((start + end) / 2) * 1000;
      const newer = await this.search(query, { ...window, fromMs: middleMs }, wanted);
      const older = await this.search(query, { ...window, toMs: middleMs }, wanted);
      return { traces: [...newer.traces, ...older.traces], isFull: newer.isFull || older.isFull };
    }
    const limit = Math.min(wanted, this.mostTraces);
    const parameters = { q: query, ...parametersOf([start, end]), limit: String(limit), spss: '1' };
    const answer = await this.endpoint.get('api/search', parameters);
    const refusal = answer.status === 400 ? answer.text : '';
    if (TOO_RECENT.test(refusal)) return { traces: [], isFull: false };
    const allowed = Number(LIMIT_REFUSED.exec(refusal)?.[1]);
    if (allowed > 0 && allowed < limit) this.mostTraces = allowed;
    else if (RANGE_REFUSED.test(refusal) && end - start > 1) this.#tooManySeconds = end - start;
    else {
      const traces = itemsOf(fieldsOf(this.endpoint.json(answer)).traces).map(listed);
      return { traces: traces.filter(({ traceId }) => traceId !== ''), isFull: traces.length >= limit };
    }
    return this.search(query, window, wanted);
  }
}
