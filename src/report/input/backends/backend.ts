import { UserError } from '../../../user-error.js';
import { recordsCall } from '../../call.js';
import { DAY_MS, type Narrowing } from '../narrowing.js';
import type { Span } from '../span.js';
import type { InputTally } from '../tally.js';
import { Endpoint, QUERY_PORTS } from './endpoint.js';
import { JaegerApi } from './jaeger-api.js';
import { Jaeger } from './jaeger.js';
import { TempoApi } from './tempo-api.js';
import { Tempo } from './tempo.js';
import { LISTING, TASK_ENDS, type TraceStore } from './trace-store.js';
import { MINUTE_MS } from './windows.js';

const TRACE_ID = /^[\da-f]{32}$/;
/** MCP was published in this month, so no store has older calls. */
const HORIZON_MS = Date.UTC(2024, 10);
const CLOCK_SKEW_MS = DAY_MS;
/** Calls just outside the range decide whether those inside it are retries. */
const MARGIN_MS = 10 * MINUTE_MS;
const CONTEXT = [LISTING, 'resources/read', 'prompts/get', 'initialize', 'server/discover'];
/** A span is found by its start but arrives after its end, so following looks back a little, and at times further. */
const LOOK_BACK = { alwaysMs: 30_000, furtherMs: 15 * MINUTE_MS, furtherEveryMs: MINUTE_MS };

type Headers = readonly [string, string][];

const methodsFor = ({ withContext }: Narrowing): string[] => [
  'tools/call',
  ...TASK_ENDS,
  ...(withContext ? CONTEXT : []),
];

/** Jaeger or Tempo as a source, to be read once and then followed. */
export class Backend {
  readonly #store: TraceStore;
  /** The ends of the spans that were given, and that a look back could find again. */
  readonly #given = new Map<string, number>();
  #readAtMs = Date.now();
  #lookedFurtherAtMs = this.#readAtMs;

  private constructor(store: TraceStore) {
    this.#store = store;
  }

  static async at(address: string, headers: Headers, tally: InputTally): Promise<Backend> {
    const endpoint = new Endpoint(address, headers);
    const [tempo, jaeger] = [new TempoApi(endpoint), new JaegerApi(endpoint)];
    if (await tempo.isThere()) return new Backend(new Tempo(tempo, tally));
    if (await jaeger.services()) return new Backend(new Jaeger(jaeger));
    throw new UserError(`${endpoint.address} has no Jaeger query API, nor Tempo's. ${QUERY_PORTS}`);
  }

  async *read(narrowing: Narrowing, mayBeEmpty: boolean): AsyncGenerator<Span[]> {
    for await (const spans of this.#all(narrowing, mayBeEmpty)) {
      this.#keepNew(spans);
      yield spans;
    }
  }

  /** The spans that have arrived since the last read. After a failure, the next read makes up for it. */
  async *readNewer(narrowing: Narrowing): AsyncGenerator<Span[]> {
    const nowMs = Date.now();
    const looksFurther = nowMs - this.#lookedFurtherAtMs >= LOOK_BACK.furtherEveryMs;
    const fromMs = looksFurther ? this.#furthestMs : this.#readAtMs - LOOK_BACK.alwaysMs;
    const query = { methods: methodsFor(narrowing), services: narrowing.services, fromMs, toMs: nowMs + CLOCK_SKEW_MS };
    for await (const spans of this.#store.search({ ...query, isRepeat: true })) {
      const newer = this.#keepNew(spans);
      if (newer.length > 0) yield newer;
    }
    this.#readAtMs = nowMs;
    if (!looksFurther) return;
    this.#lookedFurtherAtMs = nowMs;
    for (const [id, endMs] of this.#given) if (endMs < this.#furthestMs) this.#given.delete(id);
  }

  get #furthestMs(): number {
    return this.#lookedFurtherAtMs - LOOK_BACK.furtherMs;
  }

  #keepNew(spans: readonly Span[]): Span[] {
    return spans.filter(({ traceId, spanId, endMs }) => {
      const isNew = endMs >= this.#furthestMs && !this.#given.has(traceId + spanId);
      if (isNew) this.#given.set(traceId + spanId, endMs);
      return isNew;
    });
  }

  async *#all(narrowing: Narrowing, mayBeEmpty: boolean): AsyncGenerator<Span[]> {
    const { traceId, services, withContext, sinceMs = 0, untilMs = Infinity } = narrowing;
    const trace = traceId !== undefined && TRACE_ID.test(traceId) ? await this.#store.trace(traceId) : [];
    const calls = trace.filter(recordsCall);
    // A request id taken from `x-trace-id` may name a trace that holds only the gateway's spans, and a task may end in
    // another trace.
    if (calls.length > 0 && calls.every(({ taskId }) => taskId === undefined)) return yield trace;

    const fromMs = Math.max(HORIZON_MS, sinceMs - MARGIN_MS);
    const toMs = Math.min(Date.now() + CLOCK_SKEW_MS, untilMs + MARGIN_MS);
    let hasTasks = false;
    const query = { methods: methodsFor(narrowing), services, fromMs, toMs, mayBeEmpty };
    for await (const spans of this.#store.search(query)) {
      hasTasks ||= spans.some(({ taskId }) => taskId !== undefined);
      yield spans;
    }
    // A session lists its tools once, when it begins, and a task may end long after its call.
    if (withContext && fromMs > HORIZON_MS) yield* this.#store.listingsBefore(fromMs, services);
    if (hasTasks && toMs < Date.now()) {
      yield* this.#store.search({ methods: TASK_ENDS, services, fromMs: toMs, toMs: toMs + DAY_MS });
    }
  }
}
