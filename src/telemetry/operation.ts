import { trace, type Context, type Span } from '@opentelemetry/api';
import { addUnanswered } from '../answers/answer.js';
import { withErrorReference } from '../methods/error-reference.js';
import type { Fields } from '../methods/fields.js';
import type { Unanswered } from '../methods/outcome.js';
import type { CallRecord } from '../methods/record.js';
import { troubleOf, type Attempt, type FinishAttempt } from '../methods/retries.js';
import type { MethodRow, Oversize, Reading } from '../methods/row.js';
import { forgetFailure, obeyUserRules } from '../methods/user-rules.js';
import { beginAttempt } from './attempts.js';
import { epochMsOf } from './clock.js';
import { guard } from './diagnostics.js';
import { forgetOpenCall, trackOpenCall, type OpenCall } from './open-calls.js';
import type { Parentage } from './propagation.js';
import type { Recorder } from './recorder.js';
import { endSpan, startSpan } from './span-writer.js';

export interface Start {
  readonly row: MethodRow;
  readonly reading: Reading;
  readonly parentage: Parentage;
  /** A `performance.now()` reading, as all times here are. */
  readonly atMs: number;
  readonly oversize: Oversize;
  /** Followed only for what its reply teaches. It gets a span after all if that is the end of a task. */
  readonly isUntraced: boolean;
  readonly onEnd: (operation: Operation, ending: Ending) => void;
}

/** A reply; or the outcome of having none; or neither, for a request that is to be sent again and gets no span. */
export interface Ending {
  readonly reply?: Fields | undefined;
  readonly oversize?: Oversize;
  readonly outcome?: Unanswered | 'crashed' | undefined;
  /** What else the tap knows, such as an HTTP status. */
  readonly details?: CallRecord | undefined;
  readonly atMs?: number | undefined;
  /** The span is due now, even if a low-level server has yet to vouch for the tool. */
  readonly cannotWait?: boolean;
}

/** One request, received or sent, from its start to its one span. */
export class Operation implements OpenCall {
  readonly row: MethodRow;
  readonly reading: Reading;
  /** For the handler to run in, or for the request to carry. */
  readonly context: Context;
  readonly #recorder: Recorder;
  readonly #start: Start;
  readonly #startEpochMs: number;
  readonly #span: Span | undefined;
  readonly #isObserved: boolean;
  #finishAttempt: FinishAttempt<Attempt> | undefined;
  #stopListening: (() => void) | undefined;
  #isFindingTarget = false;
  #ending: Ending | undefined;
  #durationMs = 0;
  #isWritten = false;

  constructor(recorder: Recorder, start: Start) {
    const { row, reading, parentage } = start;
    this.row = row;
    this.reading = reading;
    this.#recorder = recorder;
    this.#start = start;
    this.#startEpochMs = epochMsOf(start.atMs);

    reading.record.method = row.method;
    const target = row.findTarget?.(reading);
    if (target) void this.#awaitTarget(target);
    const span = (this.#span = start.isUntraced ? undefined : this.#startSpan());
    this.context = span ? trace.setSpan(parentage.context, span) : parentage.context;
    const isRecording = span?.isRecording() ?? row.endsTasks === true;
    this.#isObserved = isRecording || (span !== undefined && !recorder.metrics.isNoop);
    if (isRecording && reading.side === 'server') reading.bodies = recorder.settings.bodies;

    // The request is read now: its handler may change it.
    if (this.#isObserved) guard('reading a request', () => this.#readRequest());
    trackOpenCall(this);
  }

  get overPipe(): boolean {
    return this.reading.side === 'server' && this.reading.record.networkTransport === 'pipe';
  }

  get isTraced(): boolean {
    return this.#span !== undefined;
  }

  get isOpen(): boolean {
    return this.#ending === undefined;
  }

  /** The reply to send in place of this one. */
  outgoing(reply: Fields): Fields {
    const refers = this.#recorder.settings.errorReference && this.reading.record.operation && this.#span?.isRecording();
    return refers ? withErrorReference(reply, this.#span!.spanContext().traceId) : reply;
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
      guard('reading a reply', () => this.#start.onEnd(this, ending));
      const verdict = this.#finishAttempt?.(atMs, ending.reply !== undefined);
      this.reading.record.repeat = verdict?.repeat;
      this.reading.record.retry = verdict?.retry;
    }
    if (!this.#isFindingTarget || ending.cannotWait) this.#write(this.#ending);
  }

  #startSpan(): Span {
    return startSpan(this.#recorder.tracer, this.row, this.reading, this.#start.parentage, this.#startEpochMs);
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

  #readEnding({ reply, oversize, outcome, details }: Ending): void {
    const { row, reading } = this;
    const { record, attempt } = reading;
    Object.assign(record, details);
    if (reply) guard('reading a reply', () => row.readReply(reading, reply, oversize));
    else if (outcome === 'crashed') record.outcome = outcome;
    else if (outcome) addUnanswered(record, outcome);
    row.conclude?.(reading);
    if (attempt && record.outcome) {
      attempt.trouble = troubleOf(record.outcome, record.unflaggedError === true, record.isEmpty === true);
    }
    obeyUserRules(record, reading.settings.rules);
  }

  #write(ending: Ending): void {
    if (this.#isWritten) return;
    this.#isWritten = true;
    forgetOpenCall(this);
    if (!ending.reply && !ending.outcome) return;
    const { record, side, settings } = this.reading;
    const { meterProvider } = this.#recorder;
    guard('ending a span', () => {
      if (this.#isObserved) this.#readEnding(ending);
      const span = this.#span ?? (record.taskId && this.#startSpan());
      if (!span) return;
      guard('recording metrics', () => this.#recorder.metrics.recordOperation(side, record, this.#durationMs));
      endSpan(span, this.row, this.#startEpochMs + this.#durationMs, { record, rules: settings.rules, meterProvider });
    });
    forgetFailure(record);
  }
}
