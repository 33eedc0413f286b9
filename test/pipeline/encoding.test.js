import { createTraceState, ROOT_CONTEXT, SpanKind, SpanStatusCode, trace, ValueType } from '@opentelemetry/api';
import { JsonTraceSerializer, ProtobufTraceSerializer } from '@opentelemetry/otlp-transformer';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { AggregationTemporality, MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { InMemorySpanExporter, SimpleSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { CallMeter } from '../../dist/pipeline/delivery/metrics/meter.js';
import { SpanBatch } from '../../dist/pipeline/delivery/otlp/span-batch.js';
import { spansAsJson } from '../../dist/pipeline/delivery/otlp/json-request.js';
import { spansAsProtobuf } from '../../dist/pipeline/delivery/otlp/protobuf-request.js';

const text = fc.string({ unit: 'binary', minLength: 1, maxLength: 8 });
const number = fc.oneof(fc.maxSafeInteger(), fc.double({ min: 1e-9, max: 1e9, noNaN: true }));
const value = fc.oneof(text, number, fc.boolean(), fc.array(text), fc.array(number));
const attributes = fc.dictionary(text, value, { maxKeys: 4 });
const context = fc.record({
  traceId: fc.stringMatching(/^1[\da-f]{31}$/),
  spanId: fc.stringMatching(/^1[\da-f]{15}$/),
  traceFlags: fc.constantFrom(0, 1),
  isRemote: fc.boolean(),
  traceState: fc.constantFrom(undefined, createTraceState('a=1,b=2')),
});
const plan = fc.record({
  scope: fc.constantFrom(['one'], ['two', '2.0', { schemaUrl: 'https://example.com/1' }]),
  name: text,
  parent: fc.option(context),
  options: fc.record({
    kind: fc.constantFrom(SpanKind.INTERNAL, SpanKind.SERVER, SpanKind.CLIENT),
    attributes,
    links: fc.array(fc.record({ context, attributes }), { maxLength: 2 }),
  }),
  events: fc.array(fc.tuple(text, attributes), { maxLength: 2 }),
  status: fc.record({ code: fc.constantFrom(SpanStatusCode.UNSET, SpanStatusCode.ERROR), message: text }),
});

function spansFrom(plans) {
  const exporter = new InMemorySpanExporter();
  const resource = resourceFromAttributes({ 'service.name': 'shop' });
  const provider = new TracerProvider({ resource, spanProcessors: [new SimpleSpanProcessor({ exporter })] });
  for (const { scope, name, parent, options, events = [], status = { code: SpanStatusCode.UNSET } } of plans) {
    const within = parent ? trace.setSpanContext(ROOT_CONTEXT, { ...parent, traceFlags: 1 }) : ROOT_CONTEXT;
    const span = provider.getTracer(...scope).startSpan(name, options, within);
    for (const event of events) span.addEvent(...event);
    span.setStatus(status).end();
  }
  const spans = exporter.getFinishedSpans();
  const encoded = new SpanBatch(spans, resource).encoding.spans;
  const texts = [...encoded.byScope].flatMap(([scope, all]) => all.map((span) => ({ ...encoded, scope, span })));
  return { spans, texts };
}

test("spans are encoded as OpenTelemetry's own serializers encode them", () => {
  const isSame = (plans) => {
    const { spans, texts } = spansFrom(plans);
    const stockJson = Buffer.from(JsonTraceSerializer.serializeRequest(spans));
    expect(JSON.parse(spansAsJson(texts))).toEqual(JSON.parse(stockJson));
    expect(Buffer.from(spansAsProtobuf(texts)).equals(ProtobufTraceSerializer.serializeRequest(spans))).toBe(true);
  };
  fc.assert(fc.property(fc.array(plan, { minLength: 1, maxLength: 4 }), isSame), { seed: 12, numRuns: 60 });
});

test('numbers that are no 64-bit integers stay valid OTLP', () => {
  const { texts } = spansFrom([
    { scope: ['one'], name: 'a', options: { attributes: { a: NaN, b: -Infinity, c: 1e30 } } },
  ]);
  expect(JSON.parse(texts[0].span).attributes.map((attribute) => attribute.value)).toEqual([
    { doubleValue: 'NaN' },
    { doubleValue: '-Infinity' },
    { doubleValue: 1e30 },
  ]);
});

const { CUMULATIVE, DELTA } = AggregationTemporality;

test.each([
  ['cumulative', () => CUMULATIVE],
  ['delta', () => DELTA],
  ['lowmemory', (type) => (type === 'OBSERVABLE_COUNTER' ? CUMULATIVE : DELTA)],
])("%s metrics are those of OpenTelemetry's own SDK", async (temporality, aggregationTemporalitySelector) => {
  const reader = new (class extends MetricReader {})({ aggregationTemporalitySelector });
  const ours = new CallMeter(temporality);
  let observed = 0;
  const recorders = [ours, new MeterProvider({ readers: [reader] })].map((provider) => {
    const meter = provider.getMeter('mcp-spans');
    const histogram = meter.createHistogram('time', { unit: 's', advice: { explicitBucketBoundaries: [1, 5] } });
    meter.createObservableCounter('calls').addCallback((result) => result.observe(observed, { tool: 'a' }));
    return (amount, dimensions) => {
      histogram.record(amount, dimensions);
      meter.createCounter('drops', { valueType: ValueType.INT }).add(amount, dimensions);
    };
  });
  const summary = (metrics) =>
    Object.fromEntries(
      metrics.map(({ descriptor, aggregationTemporality, dataPoints }) => [
        descriptor.name,
        [
          descriptor.unit,
          descriptor.valueType,
          aggregationTemporality,
          dataPoints.map((point) => [point.attributes, point.value]),
        ],
      ]),
    );

  for (const amounts of [
    [0, 1, 2],
    [5, 6, -1, 9],
  ]) {
    observed += amounts.length;
    for (const record of recorders) {
      for (const amount of amounts) {
        record(amount, { tool: 'a', side: 'server' });
        record(amount, { side: 'server', tool: amount > 1 ? 'b' : 'a' });
      }
    }
    const { resourceMetrics } = await reader.collect();
    expect(summary(ours.collect())).toEqual(summary(resourceMetrics.scopeMetrics[0].metrics));
  }
});

test('an instrument has at most 2,000 series, and the last counts the rest', () => {
  const meter = new CallMeter('cumulative');
  for (let tool = 0; tool < 2_100; tool++) meter.getMeter().createCounter('calls').add(1, { tool });
  const [{ dataPoints }] = meter.collect();
  expect(dataPoints).toHaveLength(2_000);
  expect(dataPoints.at(-1)).toMatchObject({ attributes: { 'otel.metric.overflow': true }, value: 101 });
});
