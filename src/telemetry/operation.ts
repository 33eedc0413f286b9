import { trace, type Context, type Span } from '@opentelemetry/api';
import { withErrorReference } from '../methods/error-reference.js';
import { fieldsOf, type Fields } from '../methods/fields.js';
import { CallRecord } from '../methods/record.js';
import type { Attempt, FinishAttempt } from '../methods/retries.js';
import type { MethodRow, Oversize, Reading } from '../methods/row.js';
import { INITIALIZE } from '../methods/table.js';
import type { Redaction } from '../privacy/redaction.js';
import { RemovedValues } from '../privacy/removed-values.js';
import { vouchJsonRpcId } from '../privacy/vouch.js';
import { beginAttempt } from './attempts.js';
import { epochMsOf } from './clock.js';
import { guard } from './diagnostics.js';
import { readEnding, type Ending } from './ending.js';
import { essentialsOf, holdRequest, releaseRequest } from './held-requests.js';
import { forgetOpenCall, trackOpenCall, type OpenCall } from './open-calls.js';
import type { Release } from './outlet.js';
import type { Parentage } from './propagation.js';
import type { Recorder } from './recorder.js';
import { endSpan, startSpan } from './span-writer.js';

export type { Ending } from './ending.js';

const FIRST_STATELESS_PROTOCOL = '2026-07-28';

export interface Start {
  readonly row: MethodRow;
  readonly reading: Reading;
  readonly parentage: Parentage;
  /** A `performance.now()` reading, as all times here are. */
  readonly atMs: number;
  readonly oversize: Oversize;
  readonly heldBytes: number | undefined;
  readonly hasCredentials: boolean | undefined;
  /** Followed only for what its reply teaches. It gets a span after all if that is a task's end or a failed handshake. */
  readonly isUntraced: boolean;
  readonly onEnd: (ending: Ending) => void;
}

const ENDED: Ending = {};

/** One request, received or sent, from its start to its one span. */
export class Operation implements OpenCall {
  readonly row: MethodRow;
  /** For the handler to run in, or for the request to carry. */
  readonly context: Context;
  readonly #recorder: Recorder;
  readonly #reading: Reading;
  readonly #start: Start;
  readonly #startEpochMs: number;
  readonly #span: Span | undefined;
  readonly #isObserved: boolean;
  readonly #release: Release | undefined;
  #finishAttempt: FinishAttempt<Attempt> | undefined;
  #stopListening: (() => void) | undefined;
  #isFindingTarget = false;
  #ending: Ending | undefined;
  #durationMs = 0;
  #isWritten = false;

  constructor(recorder: Recorder, start: Start) {
    const { row, reading, parentage } = start;
    this.row = row;
    this.#reading = reading;
    this.#recorder = recorder;
    this.#start = start;
    this.#startEpochMs = epochMsOf(start.atMs);

    reading.record.method = row.method;
    const target = row.findTarget?.(reading);
    if (target) void this.#awaitTarget(target);
    const span = (this.#span = start.isUntraced ? undefined : this.#startSpan());
    this.context = span ? trace.setSpan(parentage.context, span) : parentage.context;
    const isRecording = span?.isRecording() ?? row.endsTasks !== undefined;
    this.#isObserved = isRecording || row.isHandshake === true || (span !== undefined && !recorder.metrics.isNoop);
    if (isRecording && reading.side === 'server') reading.bodies = recorder.settings.bodies;

    // The request is read now: its handler may change it.
    if (this.#isObserved) guard('reading a request', () => this.#readRequest());
    if (row.method === INITIALIZE)
      recorder.handshakes.sawFallback('initialize', reading.side, reading.record.clientName);
    if (start.heldBytes) holdRequest(this, start.heldBytes);
    this.#release = trackOpenCall(this, recorder.outlet);
  }

  get startMs(): number {
    return this.#start.atMs;
  }

  get rules(): Redaction {
    return this.#reading.settings.rules;
  }

  get overPipe(): boolean {
    return this.#reading.side === 'server' && this.#reading.record.networkTransport === 'pipe';
  }

  get isTraced(): boolean {
    return this.#span !== undefined;
  }

  get isOpen(): boolean {
    return this.#ending === undefined;
  }

  /** The reply to send in place of this one. */
  outgoing(reply: Fields): Fields {
    const refers =
      this.#recorder.settings.errorReference && this.#reading.record.operation && this.#span?.isRecording();
    return refers ? withErrorReference(reply, this.#span!.spanContext().traceId) : reply;
  }

  /** For a request that was begun before the SDK had given it an id. */
  noteId(id: unknown): void {
    this.#reading.record.jsonRpcId = vouchJsonRpcId(id, this.rules);
  }

  noteToolEntered(): void {
    this.#reading.evidence.toolRan = true;
  }

  noteToolReturned(result: unknown): void {
    this.#reading.evidence.returnedError = fieldsOf(result).isError === true;
  }

  noteThrown(error: unknown): void {
    this.#reading.evidence.thrown = { error };
  }

  shed(): void {
    const reading = this.#reading;
    reading.params = essentialsOf(reading.params);
    reading.removed &&= new RemovedValues(undefined, undefined, this.rules);
  }

  /** For a request whose connection has closed. */
  cutShort(atMs: number | undefined, details: CallRecord | undefined): void {
    const { side, record } = this.#reading;
    // From this revision on, an HTTP client cancels by dropping the stream.
    const isCancelled =
      side === 'server' && record.networkProtocol && (record.protocolVersion ?? '') >= FIRST_STATELESS_PROTOCOL;
    this.end({ outcome: isCancelled ? 'cancelled' : 'connection_closed', atMs, details });
  }

  cancelOn(signal: AbortSignal): void {
    const cancel = (): void => this.end({ outcome: 'cancelled' });
    signal.addEventListener('abort', cancel);
    this.#stopListening = () => signal.removeEventListener('abort', cancel);
  }

  /** The first ending counts. Never throws. */
  end(ending: Ending): void {
    if (!this.#ending) {
      const atMs = ending.atMs ?? performance.now();
      this.#ending = ending;
      this.#stopListening?.();
      this.#durationMs = Math.max(0, atMs - this.#start.atMs);
      guard('reading a reply', () => this.#start.onEnd(ending));
      const verdict = this.#finishAttempt?.(atMs, ending.reply !== undefined);
      this.#reading.record.repeat = verdict?.repeat;
      this.#reading.record.retry = verdict?.retry;
    }
    if (!this.#isFindingTarget || ending.cannotWait) this.#write(this.#ending);
  }

  #startSpan(): Span {
    return startSpan(this.#recorder.tracer, this.row, this.#reading, this.#start.parentage, this.#startEpochMs);
  }

  #readRequest(): void {
    const { reading, parentage, atMs, oversize } = this.#start;
    this.row.readRequest(reading, oversize);
    if (reading.side === 'server') {
      this.#finishAttempt = beginAttempt(this.#recorder, reading, parentage.callersTraceId, atMs);
    }
  }

  async #awaitTarget(target: Promise<void>): Promise<void> {
    this.#isFindingTarget = true;
    await target.catch(() => {});
    this.#isFindingTarget = false;
    if (this.#ending) this.#write(this.#ending);
  }

  #write(ending: Ending): void {
    if (this.#isWritten) return;
    this.#isWritten = true;
    forgetOpenCall(this);
    if (this.#start.heldBytes) releaseRequest(this);
    guard('ending a span', () => {
      if (!ending.reply && !ending.outcome) return;
      if (this.#isObserved) readEnding(this.row, this.#reading, ending);
      if (this.row.isHandshake) this.#endHandshake();
      else if (this.#span || this.#reading.record.taskId) this.#writeSpan();
    });
    this.#release?.();
    // A tap may keep the operation for as long as its stream stays open.
    if (this.#start.heldBytes) this.shed();
    this.#ending = ENDED;
  }

  #endHandshake(): void {
    const { record, side } = this.#reading;
    const write = (mayHaveSpan: boolean): void =>
      guard('ending a span', () => {
        if (side === 'server') this.#recorder.metrics.countHandshake(record);
        if (mayHaveSpan && (this.#span || record.outcome !== 'ok')) this.#writeSpan();
      });
    const { handshakes, outlet } = this.#recorder;
    handshakes.ended({ side, record, hasCredentials: this.#start.hasCredentials, outlet, write });
  }

  #writeSpan(): void {
    const { side, failure } = this.#reading;
    // A span may hold its record until it is encoded, so a target that is found too late must not reach it.
    const record = this.#isFindingTarget ? Object.assign(new CallRecord(), this.#reading.record) : this.#reading.record;
    const { meterProvider } = this.#recorder;
    const span = this.#span ?? this.#startSpan();
    guard('recording metrics', () => this.#recorder.metrics.recordOperation(side, record, this.#durationMs));
    const provenance = { record, rules: this.rules, meterProvider, source: failure && { failure } };
    this.#reading.failure = undefined;
    endSpan(span, this.row, this.#startEpochMs + this.#durationMs, provenance);
  }
}
