import { INVALID_SPAN_CONTEXT, SpanKind, trace, type Context, type Span } from '@opentelemetry/api';
import { addErrorType, addOutcome, addUnanswered, payloadOf, type Evidence } from '../methods/answers/answer.js';
import { effectOf } from '../methods/effect.js';
import { withErrorReference } from '../methods/error-reference.js';
import { fieldsOf, isFields, type Fields } from '../methods/fields.js';
import { propertyNamesOf } from '../methods/answers/invalid-fields.js';
import { jsonBytes } from '../methods/json-size.js';
import { UNKNOWN_TOOL, type Unanswered } from '../methods/outcome.js';
import type { CallRecord } from '../methods/record.js';
import { addArgumentDimensions, addSender, metaOf, type Sender } from '../methods/request.js';
import type { Attempt, FinishAttempt } from '../methods/retries.js';
import { addToolList, declaredName, type Tool } from '../methods/tool-list.js';
import { ownText } from '../privacy/safe.js';
import { callerIdOf } from './caller.js';
import { nowMs, toHrTime } from './clock.js';
import { guard, warnOnce } from './diagnostics.js';
import { forgetOpenCall, trackOpenCall, type OpenCall } from './open-calls.js';
import { parentageOf, type Arrival, type Parentage } from './propagation.js';
import type { Recorder } from './recorder.js';
import { attributesOf, spanNameOf } from './span-writer.js';

/** The server's tool of the called name; `absent` if it has none; `unsure` if it cannot say. */
export type FoundTool = Tool | 'absent' | 'unsure';

export interface Incoming extends Sender, Arrival {
  readonly request: Fields;
  /** What is the same for every call on the connection. The call takes this object as its record. */
  readonly record: CallRecord;
  readonly authInfo?: unknown;
  readonly tool: FoundTool | Promise<FoundTool>;
  readonly startMs?: number;
  readonly onEnd?: (call: ServerCall) => void;
}

/** One `tools/call` or `tools/list` on a server, from its arrival to its one span. */
export class ServerCall implements OpenCall {
  readonly startMs: number;
  readonly overPipe: boolean | undefined;
  readonly context: Context;
  readonly evidence: Evidence = {};
  readonly #recorder: Recorder;
  readonly #record: CallRecord;
  readonly #span: Span;
  readonly #onEnd: Incoming['onEnd'];
  #finishAttempt: FinishAttempt<Attempt> | undefined;
  #isFindingTool = false;
  #ending: { readonly reply: Fields | undefined; readonly atMs: number } | undefined;
  #isFinished = false;

  constructor(recorder: Recorder, incoming: Incoming) {
    const { request, record, tool } = incoming;
    const { rules } = recorder.settings;
    this.startMs = incoming.startMs ?? nowMs();
    this.overPipe = incoming.overPipe;
    this.#recorder = recorder;
    this.#record = record;
    this.#onEnd = incoming.onEnd;

    const isCall = request.method === 'tools/call';
    record.method = isCall ? 'tools/call' : 'tools/list';
    if (isCall) {
      record.operation = 'execute_tool';
      this.#useTool(tool instanceof Promise ? 'unsure' : tool);
    }
    const parentage = parentageOf(metaOf(request), incoming, rules);
    this.#span = this.#startSpan(parentage);
    this.context = trace.setSpan(parentage.context, this.#span);

    // Arguments are read now: the handler may change them.
    if (this.#isObserved) guard('reading a request', () => this.#readRequest(incoming, parentage));
    if (tool instanceof Promise) void this.#awaitTool(tool);
    trackOpenCall(this);
  }

  get isListing(): boolean {
    return this.#record.method === 'tools/list';
  }

  get #isObserved(): boolean {
    return this.#span.isRecording() || !this.#recorder.metrics.isNoop;
  }

  /** The reply to send in place of this one. */
  outgoing(reply: Fields): Fields {
    const refers = this.#recorder.settings.errorReference && this.#record.operation && this.#span.isRecording();
    return refers ? withErrorReference(reply, this.#span.spanContext().traceId) : reply;
  }

  /** Notes the reply. Reading it is left to `recordReply`, once it is on its way. */
  replied(reply: Fields, atMs: number): void {
    if (!this.#ending) this.#close(reply, atMs);
  }

  recordReply(): void {
    const reply = this.#ending?.reply;
    if (reply && this.#isObserved) guard('reading a reply', () => this.#readReply(reply));
    if (!this.#isFindingTool) this.#finish();
  }

  /** Like `settle`, but leaves a low-level server its moment to vouch for the tool's name. */
  giveUp(outcome: Unanswered, atMs = nowMs()): void {
    if (this.#ending) return;
    this.#close(undefined, atMs);
    addUnanswered(this.#record, outcome);
    if (!this.#isFindingTool) this.#finish();
  }

  settle(outcome: Unanswered): void {
    this.giveUp(outcome);
    this.#finish();
  }

  #startSpan({ context, links, parent }: Parentage): Span {
    const { method, operation, tool } = this.#record;
    // Only what a sampler may want; the rest is written once, at the end.
    const attributes = attributesOf({ method, operation, tool });
    const options = { kind: SpanKind.SERVER, startTime: toHrTime(this.startMs), links, attributes };
    const span = guard('starting a span', () =>
      this.#recorder.tracer.startSpan(spanNameOf(this.#record), options, context),
    );
    if (span && !span.isRecording() && parent?.isRemote && span.spanContext().spanId !== parent.spanId) {
      if ((parent.traceFlags & 1) === 0) warnOnce(UNSAMPLED);
    }
    return span ?? trace.wrapSpanContext(parent ?? INVALID_SPAN_CONTEXT);
  }

  #readRequest(incoming: Incoming, { parent }: Parentage): void {
    const { settings, retries } = this.#recorder;
    const record = this.#record;
    addSender(record, incoming.request, incoming, settings.rules);
    record.callerId = callerIdOf(incoming.authInfo, settings);
    if (!record.operation || incoming.request.params === undefined) return;

    const params = fieldsOf(incoming.request.params);
    this.evidence.wasMalformed = params.arguments !== undefined && !isFields(params.arguments);
    if (this.#span.isRecording() && record.httpStatusCode === undefined) {
      settings.bodies?.addArguments(record, params.arguments);
    }
    addArgumentDimensions(record, params, settings.hasher);

    const caller = settings.callerId && record.callerId;
    if (!record.sessionId) record.retryScope = caller ? 'caller' : parent ? 'trace' : 'none';
    const sender = caller ?? parent?.traceId;
    const scope = record.sessionId ?? (sender && `${sender}\n${record.serverName ?? ''}`);
    const { argsHash, hashKeyId } = record;
    if (!scope || !argsHash || !hashKeyId || typeof params.name !== 'string' || incoming.tool === 'absent') return;
    const attempt = { argsHash, hashKeyId, startMs: this.startMs, continues: record.continuation !== undefined };
    this.#finishAttempt = retries.begin(scope, params.name.slice(0, 256), attempt);
  }

  #useTool(tool: FoundTool): void {
    const { rules, effects } = this.#recorder.settings;
    if (typeof tool === 'string') {
      this.#record.tool = ownText(UNKNOWN_TOOL);
      this.evidence.toolExists = tool === 'absent' ? false : undefined;
      return;
    }
    this.#record.tool = declaredName(tool.name, rules);
    this.#record.effect = effects.get(tool.name) ?? effectOf(tool.annotations);
    this.evidence.toolExists = true;
    this.evidence.schemaNames = () => propertyNamesOf(tool.inputSchema);
  }

  async #awaitTool(tool: Promise<FoundTool>): Promise<void> {
    this.#isFindingTool = true;
    const found = await tool;
    this.#isFindingTool = false;
    guard('reading a tool', () => this.#useTool(found));
    if (this.#ending) this.#finish();
  }

  #close(reply: Fields | undefined, atMs: number): void {
    this.#ending = { reply, atMs };
    this.#onEnd?.(this);
    this.#record.repeat = this.#finishAttempt?.(atMs, reply !== undefined).repeat;
  }

  #readReply(reply: Fields): void {
    const { bodies, rules } = this.#recorder.settings;
    const record = this.#record;
    const payload = payloadOf(reply);
    if (!record.operation) addToolList(record, reply, rules);
    else if (this.#span.isRecording()) bodies?.addAnswer(record, payload);
    try {
      record.responseBytes = jsonBytes(payload);
    } catch (error) {
      // A BigInt or a cycle. In memory it is delivered as it is; any other transport fails on it too.
      if (record.networkTransport) Object.assign(this.evidence, { wasUnsendable: true, thrown: { error } });
    }
  }

  #finish(): void {
    if (this.#isFinished || !this.#ending) return;
    this.#isFinished = true;
    forgetOpenCall(this);
    const record = this.#record;
    const { reply, atMs } = this.#ending;
    if (reply && this.#isObserved) {
      guard('reading an outcome', () => {
        if (record.operation) addOutcome(record, reply, this.evidence, 'server', this.#recorder.settings.rules);
        else addErrorType(record, reply, 'server');
      });
    }
    if (record.tool === UNKNOWN_TOOL) record.repeat = undefined;
    this.#recorder.finish('server', this.#span, record, this.startMs, atMs);
  }
}

const UNSAMPLED =
  'a call was not recorded because its caller flagged the trace as unsampled; use an always-on sampler to keep every call';
