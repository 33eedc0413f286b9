import { fieldsOf, itemsOf } from '../../../methods/fields.js';
import { ATTR } from '../../../telemetry/attributes.js';
import { UserError } from '../../../user-error.js';
import { spansOf } from '../formats.js';
import { idOf, TRACE_ID_DIGITS } from '../ids.js';
import type { Narrowing } from '../narrowing.js';
import type { Span } from '../span.js';
import type { InputTally } from '../tally.js';
import type { Endpoint } from './endpoint.js';
import { hullOf, methodsFor, rangeFor, windowsIn } from './windows.js';

const TRACES_PER_SEARCH = 1_024;
/** The default `max_result_limit` of Tempo 3. */
const MOST_TRACES_PER_SEARCH = 262_144;
const TRACES_AT_ONCE = 8;
const RANGE_REFUSED = /range|duration/i;

/** In Unix seconds. */
interface Search {
  readonly start: number;
  readonly end: number;
  readonly limit: number;
}

/** A search lists at most 100 spans of a trace, and not their parents. So it only finds traces, to be fetched whole. */
export class Tempo {
  readonly #endpoint: Endpoint;
  readonly #tally: InputTally;

  constructor(endpoint: Endpoint, tally: InputTally) {
    this.#endpoint = endpoint;
    this.#tally = tally;
  }

  static async at(endpoint: Endpoint, tally: InputTally): Promise<Tempo | undefined> {
    const { text } = await endpoint.get('api/echo');
    return text.trim() === 'echo' ? new Tempo(endpoint, tally) : undefined;
  }

  async trace(traceId: string): Promise<Span[]> {
    let answer = await this.#endpoint.get(`api/v2/traces/${traceId}`, { span_pruning: 'false' });
    // Before 2.6 there is only the first version.
    if (answer.status === 404) answer = await this.#endpoint.get(`api/traces/${traceId}`);
    if (answer.status === 404) return [];
    // A trace over `max_bytes_per_trace` is refused by the first version, and cut by the second.
    const body = answer.status === 422 ? undefined : this.#endpoint.json(answer);
    if (!body || fieldsOf(body).status === 'PARTIAL') this.#noteIncomplete(traceId);
    return spansOf(body) ?? [];
  }

  async *search(narrowing: Narrowing): AsyncGenerator<Span[]> {
    const methods = methodsFor(narrowing);
    // Of the many requests that poll a task, only the one with its end has the task's id.
    const conditions = [
      ...methods.filter((method) => !method.startsWith('tasks/')).map((method) => `span.${ATTR.method} = "${method}"`),
      `span.${ATTR.taskId} != ""`,
    ];
    const query = `{ span:kind = server && (${conditions.join(' || ')}) }`;
    const seen = new Set<string>();
    for (const { fromMs, toMs } of windowsIn(
      hullOf(methods.map((method) => rangeFor(method, narrowing, Date.now()))),
    )) {
      const whole = { start: Math.ceil(fromMs / 1000), end: Math.ceil(toMs / 1000), limit: TRACES_PER_SEARCH };
      const traceIds = whole.start < whole.end ? await this.#findAll(query, whole, seen) : [];
      while (traceIds.length > 0)
        yield* await Promise.all(traceIds.splice(-TRACES_AT_ONCE).map((id) => this.#found(id)));
    }
  }

  async #found(traceId: string): Promise<Span[]> {
    const spans = await this.trace(traceId);
    if (spans.length === 0) this.#noteIncomplete(traceId);
    return spans;
  }

  /** The traces not yet `seen`. Tempo has no paging and no order, so a search that comes back full is asked again. */
  async #findAll(query: string, whole: Search, seen: Set<string>): Promise<string[]> {
    const found: string[] = [];
    const searches = [whole];
    for (let search = searches.pop(); search; search = searches.pop()) {
      const { start, end, limit } = search;
      const middle = Math.floor((start + end) / 2);
      const halves = middle > start && [
        { ...search, end: middle },
        { ...search, start: middle },
      ];
      const parameters = { q: query, start: String(start), end: String(end), limit: String(limit), spss: '1' };
      const answer = await this.#endpoint.get('api/search', parameters);
      // This Tempo has a shorter `max_duration` than the default.
      if (answer.status === 400 && RANGE_REFUSED.test(answer.text) && halves) {
        searches.push(...halves);
        continue;
      }

      const traces = itemsOf(fieldsOf(this.#endpoint.json(answer)).traces);
      const traceIds = new Set(traces.map((trace) => idOf(fieldsOf(trace).traceID, TRACE_ID_DIGITS)));
      const unseen = [...traceIds].filter((id) => id !== '' && !seen.has(id));
      for (const id of unseen) {
        seen.add(id);
        found.push(id);
      }
      if (traces.length < limit) continue;
      // Halving gets nowhere among traces that outlast the window, nor in the last 30 s, which Tempo 3 widens.
      if (halves && unseen.length > 0) searches.push(...halves);
      else if (limit < MOST_TRACES_PER_SEARCH) searches.push({ ...search, limit: limit * 2 });
      else throw new UserError(`Tempo at ${this.#endpoint.address} has over ${limit} traces at one time.`);
    }
    return found;
  }

  #noteIncomplete(traceId: string): void {
    if (!this.#tally.incomplete_traces.includes(traceId)) this.#tally.incomplete_traces.push(traceId);
  }
}
