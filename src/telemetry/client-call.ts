import { context, SpanKind, trace, type Context, type Span } from '@opentelemetry/api';
import { addOutcome, addUnanswered, payloadOf } from '../methods/answers/answer.js';
import { effectOf } from '../methods/effect.js';
import { fieldsOf, type Fields } from '../methods/fields.js';
import { propertyNamesOf } from '../methods/answers/invalid-fields.js';
import { jsonBytes } from '../methods/json-size.js';
import { UNKNOWN_TOOL, type Outcome, type Unanswered } from '../methods/outcome.js';
import type { CallRecord } from '../methods/record.js';
import { addArgumentDimensions, metaOf } from '../methods/request.js';
import { declaredName, type Tool } from '../methods/tool-list.js';
import { ownText } from '../privacy/safe.js';
import { vouchLabel } from '../privacy/vouch.js';
import { nowMs, toHrTime } from './clock.js';
import { guard } from './diagnostics.js';
import { forgetOpenCall, trackOpenCall, type OpenCall } from './open-calls.js';
import { parentageOf } from './propagation.js';
import type { Recorder } from './recorder.js';
import { attributesOf, spanNameOf } from './span-writer.js';

const TOOL_NAME = /^[\w./-]+$/;
/** Outcomes that say nothing of whether the tool exists, or say that it does not. */
const VOUCHES_NOTHING: ReadonlySet<Outcome | undefined> = new Set(['unknown_tool', 'refused', 'crashed'] as const);

/** One `tools/call` as its client sees it: dimensions, and no bodies. */
export class ClientCall implements OpenCall {
  readonly startMs = nowMs();
  readonly context: Context;
  readonly #recorder: Recorder;
  readonly #record: CallRecord;
  readonly #span: Span;
  readonly #name: unknown;
  readonly #listed: ReadonlyMap<unknown, Tool>;
  #isFinished = false;

  /** `listed` holds the tools that the server has told this client of. */
  constructor(recorder: Recorder, record: CallRecord, request: Fields, listed: ReadonlyMap<unknown, Tool>) {
    const params = fieldsOf(request.params);
    this.#recorder = recorder;
    this.#record = record;
    this.#name = params.name;
    this.#listed = listed;
    record.method = 'tools/call';
    record.operation = 'execute_tool';
    const tool = listed.get(params.name);
    if (tool) {
      record.tool = declaredName(tool.name, recorder.settings.rules);
      record.effect = recorder.settings.effects.get(tool.name) ?? effectOf(tool.annotations);
    }
    const options = { kind: SpanKind.CLIENT, startTime: toHrTime(this.startMs), attributes: attributesOf(record) };
    // A program that passes a context in `_meta` by hand keeps its trace.
    const isHandCarried = !trace.getActiveSpan() && metaOf(request).traceparent !== undefined;
    const parent = isHandCarried ? parentageOf(metaOf(request), {}, recorder.settings.rules).context : context.active();
    this.#span = recorder.tracer.startSpan(spanNameOf(record), options, parent);
    this.context = trace.setSpan(parent, this.#span);
    if (this.#span.isRecording()) {
      guard('reading a request', () => addArgumentDimensions(record, params, recorder.settings.hasher));
    }
    trackOpenCall(this);
  }

  answer(reply: Fields): void {
    const endMs = nowMs();
    guard('reading a reply', () => {
      const tool = this.#listed.get(this.#name);
      const evidence = { schemaNames: tool && ((): ReadonlySet<string> => propertyNamesOf(tool.inputSchema)) };
      addOutcome(this.#record, reply, evidence, 'client', this.#recorder.settings.rules);
      if (this.#span.isRecording()) this.#record.responseBytes = jsonBytes(payloadOf(reply));
    });
    this.#finish(endMs);
  }

  settle(outcome: Unanswered, details?: CallRecord): void {
    addUnanswered(this.#record, outcome);
    Object.assign(this.#record, details);
    this.#finish(nowMs());
  }

  /** An unlisted name is the model's choice, so it is kept only when it is well-formed and nothing speaks against it. */
  #vouchedName(): CallRecord['tool'] {
    const { outcome } = this.#record;
    if (outcome !== 'ok' && (this.#listed.size > 0 || VOUCHES_NOTHING.has(outcome))) return undefined;
    const name = vouchLabel(this.#name, this.#recorder.settings.rules);
    return name && TOOL_NAME.test(name) ? name : undefined;
  }

  #finish(endMs: number): void {
    if (this.#isFinished) return;
    this.#isFinished = true;
    forgetOpenCall(this);
    this.#record.tool ??= this.#vouchedName() ?? ownText(UNKNOWN_TOOL);
    this.#recorder.finish('client', this.#span, this.#record, this.startMs, endMs);
  }
}
