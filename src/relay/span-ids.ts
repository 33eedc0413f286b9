// With `--propagate`, a request cannot leave before its span's ids are known. So the relay's thread chooses them, and
// the span that the reading thread starts later takes them.
import { randomBytes } from 'node:crypto';
import { isSpanContextValid } from '@opentelemetry/api';
import { MethodSelection } from '../methods/selection.js';
import type { TraceparentFor } from '../taps/bytes/observer.js';
import { parseTraceparent } from '../telemetry/w3c.js';
import type { TracingSetup } from './setup.js';

const DIGITS = { traceId: 32, spanId: 16 };
let unusedDigits = '';

function randomHex(digits: number): string {
  if (unusedDigits.length < digits) unusedDigits = randomBytes(4096).toString('hex');
  const hex = unusedDigits.slice(0, digits);
  unusedDigits = unusedDigits.slice(digits);
  return hex;
}

function traceIdIn(parents: readonly unknown[]): string | undefined {
  for (const text of parents) {
    const parent = typeof text === 'string' && parseTraceparent(text, undefined);
    if (parent && isSpanContextValid(parent)) return parent.traceId;
  }
  return undefined;
}

export function traceparentChooser({ options, variables }: TracingSetup): TraceparentFor {
  const methods = new MethodSelection(options.methods, variables.MCP_SPANS_METHODS);
  return ({ method, hasId, parents }) => {
    if (!methods.traces(method, 'server') || !(hasId || methods.rowOf(method as string).tracedBy)) return undefined;
    // Our pipeline samples every span.
    return `00-${traceIdIn(parents) ?? randomHex(DIGITS.traceId)}-${randomHex(DIGITS.spanId)}-01`;
  };
}

/** An id generator that gives spans the ids that were chosen for them, in turn. */
export class ChosenIds {
  #waiting: string[] = [];
  #traceId: string | undefined;

  expect(traceparents: readonly string[] = []): void {
    this.#waiting = traceparents.toReversed();
  }

  /** The tracer asks for this first, and then for a trace id if the span has no parent. */
  generateSpanId(): string {
    const [, traceId, spanId] = this.#waiting.pop()?.split('-') ?? [];
    this.#traceId = traceId;
    return spanId ?? randomHex(DIGITS.spanId);
  }

  generateTraceId(): string {
    return this.#traceId ?? randomHex(DIGITS.traceId);
  }
}
