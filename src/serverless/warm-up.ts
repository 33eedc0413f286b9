import { createNoopMeter } from '@opentelemetry/api';
import { BOOKS } from '../answers/wording/books.js';
import { Phrasebook } from '../answers/wording/phrasebook.js';
import { wordsIn } from '../answers/wording/words.js';
import type { Fields } from '../methods/fields.js';
import { CALL_TOOL, INITIALIZE, LIST_TOOLS } from '../methods/table.js';
import type { Post, Receiver } from '../pipeline/delivery/otlp/receiver.js';
import { verdictOn } from '../privacy/fields/field-verdict.js';
import { ArgsHasher } from '../privacy/hash.js';
import { maskValue } from '../privacy/mask-value.js';
import type { Redaction } from '../privacy/redaction.js';
import { FIELD_RULES, VALUE_RULES } from '../privacy/rules.js';
import type { SpanRedactor } from '../processor/span-redactor.js';
import { instrumentOne } from '../taps/sdk/instrument.js';
import type { Transport } from '../taps/sdk/shapes.js';
import { guard } from '../telemetry/diagnostics.js';
import { Recorder } from '../telemetry/recorder.js';
import type { Settings } from '../telemetry/settings.js';
import { Delivery } from './delivery.js';
import { Exporter } from './exporter.js';
import { Outbox } from './outbox.js';
import { argumentsIn, HANDLERS_ATTRIBUTES, repliesIn, TOOL, VALUES } from './warm-up-samples.js';

// A Worker may spend a second on starting, but as little as 10 ms on a request. So the code, tables and patterns that a
// first call would have to compile are used once here, on calls that nobody made and whose spans go nowhere.

/** V8 compiles a pattern for speed when it is run the second time. */
const ROUNDS = 2;
const INFO = { name: 'mcp-spans', version: '1.0.0' };
const HEADERS = { 'mcp-protocol-version': '2025-11-25', traceparent: `00-${'1a'.repeat(16)}-${'2b'.repeat(8)}-01` };
const IDS = { generateSpanId: () => '3c'.repeat(8), generateTraceId: () => '4d'.repeat(16) };

const ignore = (): void => {};
const discard: Post = async () => ({ status: 200, headers: {}, body: new Uint8Array() });

/** Until its first request, a Worker's clock stands at zero. On other hosts that request waits for start-up anyway. */
export const isStartingWorker = (): boolean => Date.now() === 0;

/** It leaves the real one's memory of calls alone, and calls none of the user's functions. */
function rehearsalRecorder(settings: Settings, redactor: SpanRedactor, receiver: Receiver): Recorder {
  const hasher = ArgsHasher.withKey(INFO.name);
  const recorder = new Recorder({ ...settings, hasher, isEmpty: undefined, callerId: undefined });
  const outbox = new Outbox(new Delivery(receiver, discard), ignore);
  recorder.useTracerProvider(new Exporter(redactor, { attributes: {} }, outbox, IDS).provider);
  recorder.meterProvider = { getMeter: createNoopMeter };
  recorder.outlet = outbox;
  return recorder;
}

/** One request to as much of an `McpServer` as our hooks look at. Given an error, its tool throws it. */
function rehearse(recorder: Recorder, method: string, params: Fields, reply: Fields | Error): void {
  const handler = (_context: Fields): unknown => {
    recorder.tracer.startActiveSpan('GET /', (span) => span.setAttributes(HANDLERS_ATTRIBUTES).end());
    if (reply instanceof Error) throw reply;
    return reply.result;
  };
  const tool = { ...TOOL, handler };
  const transport: Transport = { start: ignore, send: ignore };
  transport.onmessage = (): void => {
    let answer = reply;
    try {
      tool.handler({ requestId: 1 });
    } catch (error) {
      answer = { result: { isError: true, content: [{ type: 'text', text: (error as Error).message }] } };
    }
    transport.send({ id: 1, ...(answer as Fields) });
  };
  const server = { connect: ignore, getClientVersion: () => INFO, _serverInfo: INFO, transport };
  instrumentOne({ connect: ignore, server, _registeredTools: { [TOOL.name]: tool } }, { recorder, labels: {} });
  transport.onmessage({ id: 1, method, params }, { requestInfo: { headers: new Headers(HEADERS) } });
  transport.onclose?.();
}

/** Most rules are reached only by text that looks like their concern, so sample calls would miss them. */
function rehearseRules(text: string, rules: Redaction): void {
  for (const rule of VALUE_RULES) for (const pattern of [rule.hint, rule.pattern]) text.search(pattern);
  for (const kind of new Set(FIELD_RULES.map((rule) => rule.kind))) verdictOn(kind, text);
  maskValue(rules, text, 'neutral');
  for (const book of Object.values(BOOKS).map((build) => build())) {
    if (book instanceof Phrasebook) book.find(wordsIn(text));
    else book.find(text);
  }
}

/** Draws nothing random, sets no timer, sends nothing and counts nothing. */
export function warmUp(settings: Settings, redactor: SpanRedactor, receiver: Receiver): void {
  guard('warming up', () => {
    const recorder = rehearsalRecorder(settings, redactor, receiver);
    for (const text of VALUES) rehearseRules(text, settings.rules);
    for (let round = 0; round < ROUNDS; round++) {
      rehearse(recorder, INITIALIZE, { clientInfo: INFO }, { result: { serverInfo: INFO } });
      rehearse(recorder, LIST_TOOLS, {}, { result: { tools: [TOOL] } });
      for (const reply of repliesIn(round)) {
        rehearse(recorder, CALL_TOOL, { name: TOOL.name, arguments: argumentsIn(round) }, reply);
      }
    }
  });
}
