// In our own pipeline a call's record goes to the encoder as it is. Under an SDK provider it becomes attributes first.
import { trace } from '@opentelemetry/api';
import { McpInstrumentation } from 'mcp-spans';
import { expect, test } from 'vitest';
import { Redaction } from '../../dist/privacy/redaction.js';
import { scrubStructure } from '../../dist/processor/scrub-structure.js';
import { SpanRedactor } from '../../dist/processor/span-redactor.js';
import { canariesIn, EMAIL, SENTENCE, TOKEN } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { connect } from '../support/setups.js';
import { receiverForTest } from './child.js';
import { open } from './in-process.js';

const options = { hashKey: 'the same key', methods: 'all' };
const _meta = { traceparent: `00-${'1a'.repeat(16)}-${'2b'.repeat(8)}-01`, tracestate: `shop=1,who=${EMAIL}` };

async function makeCalls(mcp, onEnter) {
  const { call, client } = await connect({}, { prepare: (server) => mcp.instrument(server), onEnter });
  await client.listTools();
  await call('get_order', { order_id: 'ord_7', email: EMAIL, colour: 'red' }, undefined, { _meta });
  await call('get_order', { order_id: 7 });
  for (const name of ['search', 'search', 'refund', 'crash', 'list_orders']) await call(name, { query: SENTENCE });
}

/** Less what differs in each run. */
function comparable({ name, kind, status, traceState, parentSpanId, attributes, events, droppedAttributesCount }) {
  const { 'mcp.session.id': _session, ...rest } = attributes;
  const happened = events.map((event) => [event.name, event.attributes]);
  return { name, kind, status, traceState, parentSpanId, attributes: rest, happened, droppedAttributesCount };
}

function annotate() {
  const span = trace.getActiveSpan();
  span.setAttributes({ 'shop.buyer': EMAIL, 'shop.depot': 'oslo', 'mcp_spans.error_outline': SENTENCE });
}
const addEvent = () => trace.getActiveSpan().addEvent('charged', { 'shop.key': TOKEN });

test.each([
  ['calls', undefined, undefined],
  ["a handler's attributes", annotate, undefined],
  ["a handler's events", addEvent, undefined],
  ['calls under further rules', undefined, { fields: ['order_id', 'mcp_spans.effect'], tools: { refund: 'result' } }],
])('%s are exported alike both ways', async (_, onEnter, redact) => {
  const host = await startHost({ options, redacting: { redact } });
  await makeCalls(host.mcp, onEnter);

  const [receiver, given] = [await receiverForTest(), []];
  const redactorOf = (rules) => new SpanRedactor(rules, scrubStructure);
  const pipeline = open(receiver.env, {}, redactorOf(Redaction.standard));
  if (redact) pipeline.addRedactor(redactorOf(Redaction.from(redact)));
  pipeline.addExporter({ export: (spans, done) => (given.push(...spans), done({ code: 0 })), async shutdown() {} });
  const mcp = new McpInstrumentation(options);
  mcp.setTracerProvider(pipeline.tracerProvider);
  await makeCalls(mcp, onEnter);
  await pipeline.flush();

  expect(receiver.calls()).toHaveLength(7);
  expect(receiver.spans.map(comparable)).toEqual((await host.spans()).map(comparable));
  expect(canariesIn(receiver.bytes())).toEqual([]);
  expect(given.map(({ attributes }) => attributes)).toEqual(receiver.spans.map(({ attributes }) => attributes));
  expect(given.filter((span) => 'record' in span)).toEqual([]);
});
