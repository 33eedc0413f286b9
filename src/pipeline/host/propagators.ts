import type { TextMapPropagator } from '@opentelemetry/api';
import { CompositePropagator, W3CBaggagePropagator, W3CTraceContextPropagator } from '@opentelemetry/core';
import { B3InjectEncoding, B3Propagator } from '@opentelemetry/propagator-b3';
import { JaegerPropagator } from '@opentelemetry/propagator-jaeger';
import { warnOnce } from '../../telemetry/diagnostics.js';
import { VariableReader, type Variables } from '../settings/variables.js';

const PROPAGATORS = new Map<string, () => TextMapPropagator>([
  ['tracecontext', () => new W3CTraceContextPropagator()],
  ['baggage', () => new W3CBaggagePropagator()],
  ['b3', () => new B3Propagator()],
  ['b3multi', () => new B3Propagator({ injectEncoding: B3InjectEncoding.MULTI_HEADER })],
  ['jaeger', () => new JaegerPropagator()],
  ['none', () => new CompositePropagator()],
]);
const BY_DEFAULT = ['tracecontext', 'baggage'];

/** The propagator that `OTEL_PROPAGATORS` asks for. */
export function propagatorFrom(variables: Variables): TextMapPropagator {
  const asked = new VariableReader(variables).list('OTEL_PROPAGATORS').map((name) => name.toLowerCase());
  const known = asked.filter((name) => PROPAGATORS.has(name));
  if (known.length < asked.length) {
    const supported = [...PROPAGATORS.keys()].join(', ');
    warnOnce(`of OTEL_PROPAGATORS, only ${supported} are used. Set any other with propagation.setGlobalPropagator()`);
  }
  const names = new Set(known.length > 0 ? known : BY_DEFAULT);
  return new CompositePropagator({ propagators: [...names].map((name) => PROPAGATORS.get(name)!()) });
}
