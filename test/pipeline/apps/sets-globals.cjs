// Sets OpenTelemetry's three globals, and prints what came of it.
const { context, INVALID_SPAN_CONTEXT, propagation, ROOT_CONTEXT, trace } = require('@opentelemetry/api');

const early = trace.getTracer('app');
early.startSpan('before').end();

const spans = [];
const startSpan = (name) => (spans.push(name), trace.wrapSpanContext(INVALID_SPAN_CONTEXT));
const WHOSE = Symbol('whose');
const setAll = () => [
  trace.setGlobalTracerProvider({ getTracer: () => ({ startSpan }) }),
  context.setGlobalContextManager({ active: () => ROOT_CONTEXT.setValue(WHOSE, 'own') }),
  propagation.setGlobalPropagator({ fields: () => ['own'] }),
];
const [registered, again] = [setAll(), setAll()];
early.startSpan('early tracer').end();
trace.getTracer('app').startSpan('late tracer').end();
console.log(
  JSON.stringify({ registered, again, spans, context: context.active().getValue(WHOSE), fields: propagation.fields() }),
);
