import { ROOT_CONTEXT, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { BasicTracerProvider } from '@opentelemetry/sdk-trace-base';
import { expect, test } from 'vitest';
import { spanJson } from '../../dist/pipeline/delivery/otlp/span-json.js';
import { plainTracerProvider } from '../../dist/tracer/provider.js';

const CALLER = { traceId: 'ab'.repeat(16), spanId: 'cd'.repeat(8), traceFlags: 1, isRemote: true };
const AT = 1_790_000_000_000;
const many = (make) => Array.from({ length: 130 }, (_, at) => make(at));

function exported(use) {
  const [ours, theirs] = [[], []];
  const listener = (spans) => ({ onStart() {}, onEnd: (span) => spans.push(JSON.parse(spanJson(span))) });
  const id = '1f'.repeat(8);
  const idGenerator = { generateSpanId: () => id, generateTraceId: () => id + id };
  for (const provider of [
    plainTracerProvider(listener(ours), idGenerator),
    new BasicTracerProvider({ spanProcessors: [listener(theirs)], idGenerator }),
  ]) {
    use((options, within) => provider.getTracer('shop').startSpan('load', { startTime: AT, ...options }, within));
  }
  return { ours, theirs };
}

test.each(
  Object.entries({
    'a parent': (start) => start({ kind: SpanKind.CLIENT }, trace.setSpanContext(ROOT_CONTEXT, CALLER)).end(AT + 5.5),
    'a new root': (start) =>
      start({ root: true }, trace.setSpanContext(ROOT_CONTEXT, CALLER)).end(new Date(AT + 1_200)),
    'an end before the start': (start) => start().end([AT / 1000 - 1, 999_000_000]),
    'good and bad attributes'(start) {
      const list = ['a', null];
      const span = start({ attributes: { list, mixed: [1, 'a'], nested: {}, absent: undefined, '': 1, flag: false } });
      list.push('later');
      span.setAttributes({ flag: true, share: 0.5 }).end(AT);
    },
    'too much of everything'(start) {
      const span = start({ links: many((at) => ({ context: CALLER, attributes: { at } })) });
      many((at) => span.setAttribute(`key ${at}`, at).addEvent(`event ${at}`, { at }, AT));
      span.setAttribute('key 0', 'again').end(AT);
    },
    exceptions(start) {
      const span = start().addEvent('tried', AT + 1);
      for (const thrown of ['words', { name: 'TypeError', message: 'no', stack: 'at' }, { code: 7 }, {}])
        span.recordException(thrown, AT);
      span.setStatus({ code: SpanStatusCode.ERROR, message: 'no' }).setStatus({ code: SpanStatusCode.UNSET }).end(AT);
    },
    'a final OK': (start) =>
      start().setStatus({ code: SpanStatusCode.OK }).setStatus({ code: SpanStatusCode.ERROR }).end(AT),
  }),
)("records %s as OpenTelemetry's SDK does", (_, use) => {
  const { ours, theirs } = exported(use);
  expect(ours).toHaveLength(1);
  expect(ours).toEqual(theirs);
});

test('a span ends once, and takes no change after that', () => {
  const ended = [];
  const provider = plainTracerProvider({ onStart() {}, onEnd: (span) => ended.push(span) });
  const span = provider.getTracer('shop').startSpan('load', { startTime: performance.now() });
  span.end();
  const json = spanJson(span);
  span.updateName('other').setAttribute('late', 1).addEvent('late').addLink({ context: CALLER });
  span.setStatus({ code: SpanStatusCode.ERROR }).end(AT);
  expect([ended.length, span.isRecording(), spanJson(span)]).toEqual([1, false, json]);
  expect(span.startTime[0]).toBeCloseTo(Date.now() / 1000, -3);
  expect(trace.isSpanContextValid(span.spanContext())).toBe(true);
});
