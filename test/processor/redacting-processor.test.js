import { createTraceState, ROOT_CONTEXT, SpanStatusCode, trace } from '@opentelemetry/api';
import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import { detectResources, resourceFromAttributes } from '@opentelemetry/resources';
import * as full from 'mcp-spans';
import * as dimensional from 'mcp-spans/dimensional';
import { describe, expect, onTestFinished, test } from 'vitest';
import { canariesIn, CARD, EMAIL, PASSWORD, PHONE, SENTENCE, TOKEN } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { connect } from '../support/setups.js';

const PLANTED = {
  who: EMAIL,
  [`seen.${EMAIL}`]: true,
  list: ['fine', TOKEN],
  number: Number(CARD),
  numbers: [1, Number(CARD)],
  'db.password': PASSWORD,
  json: JSON.stringify({ user: { password: PASSWORD } }),
  'half.json': `{"who":"${EMAIL.slice(0, 13)}`,
  'app.remark': SENTENCE,
  'url.full': `https://me:${PASSWORD}@shop.example/a?token=${PASSWORD}`,
  'process.command_args': ['node', PASSWORD],
  'job.argv': ['node', '--password', PASSWORD],
  'db.query.text': `UPDATE t SET a = '${PASSWORD}', b = "${SENTENCE}" WHERE c = ${CARD}`,
  'db.query.parameter.0': PASSWORD,
  'gen_ai.tool.call.arguments': JSON.stringify({ note: SENTENCE }),
  'gen_ai.tool.call.result': SENTENCE,
  'mcp_spans.client.name': SENTENCE,
  'mcp_spans.args_hash': EMAIL,
};

function plantEverywhere(provider) {
  const traceState = createTraceState(`who=${EMAIL},key=${TOKEN}`);
  const remote = { traceId: 'a1'.repeat(16), spanId: 'b2'.repeat(8), traceFlags: 1, traceState };
  const options = { attributes: PLANTED, links: [{ context: remote, attributes: PLANTED }] };
  const span = provider
    .getTracer(EMAIL, TOKEN)
    .startSpan(`GET /${EMAIL}`, options, trace.setSpanContext(ROOT_CONTEXT, remote));
  span.addEvent(`called ${PHONE}`, PLANTED);
  span.recordException(new Error(`No account for ${EMAIL}`));
  span.setStatus({ code: SpanStatusCode.ERROR, message: `Rejected ${TOKEN}` }).end();
  return span;
}

async function exported(attributes, hostOptions) {
  const host = await startHost({ redacting: true, ...hostOptions });
  host.tracer.startSpan('work', { attributes }).end();
  return (await host.spans())[0].attributes;
}

describe.each([
  ['mcp-spans, JSON', full, JsonExporter],
  ['mcp-spans, protobuf', full, ProtobufExporter],
  ['dimensional, JSON', dimensional, JsonExporter],
  ['dimensional, protobuf', dimensional, ProtobufExporter],
])('%s', (_, entry, Exporter) => {
  test('nothing planted in any part of a span reaches the wire, and the span itself is untouched', async () => {
    const resource = resourceFromAttributes(PLANTED);
    const [bare, host] = [
      await startHost({ Exporter, resource }),
      await startHost({ entry, Exporter, resource, redacting: true }),
    ];
    plantEverywhere(bare.provider);
    const span = plantEverywhere(host.provider);
    expect(canariesIn(await bare.bytes())).toHaveLength(6);
    expect(await host.bytes()).toContain('GET /[email]');
    expect(canariesIn(await host.bytes())).toEqual([]);
    expect(span.attributes).toEqual(PLANTED);
  });

  test('nor does what a handler adds to our span', async () => {
    const host = await startHost({ entry, Exporter, redacting: true });
    const onEnter = () => {
      const span = trace.getActiveSpan().setAttributes(PLANTED).addEvent(SENTENCE).updateName(SENTENCE);
      span.setStatus({ code: SpanStatusCode.ERROR, message: SENTENCE }).recordException(new Error(SENTENCE));
    };
    await (await connect({}, { onEnter, prepare: (server) => host.mcp.instrument(server) })).call('search', {});
    expect(await host.bytes()).toContain('tools/call search');
    expect(canariesIn(await host.bytes())).toEqual([]);
  });

  test.each(['McpServer', 'Server'])("nor does what SDK 2's own %s spans hold", async (level) => {
    const host = await startHost({ entry, Exporter, redacting: true });
    trace.setGlobalTracerProvider(host.provider);
    onTestFinished(() => trace.disable());
    const own = { openTelemetry: true };
    const { call, client, transport } = await connect({ level }, { serverOptions: own, clientOptions: own });
    for (const name of ['search', 'crash', EMAIL, TOKEN, SENTENCE]) await call(name, {});
    await transport.send({ jsonrpc: '2.0', id: PASSWORD, method: SENTENCE });
    await transport.send({ jsonrpc: '2.0', id: 'a', method: 'resources/read', params: { uri: `notes://${PASSWORD}` } });
    await transport.send({ jsonrpc: '2.0', id: 'b', method: 'prompts/get', params: { name: EMAIL } });
    await client.ping();
    expect(await host.bytes()).toContain('tools/call search');
    expect(canariesIn(await host.bytes())).toEqual([]);
  });
});

test('what makes a trace useful survives', async () => {
  const useful = {
    'http.request.method': 'GET',
    'http.route': '/users/:userId/sessions/:token',
    'http.response.status_code': 404,
    'http.response.body.size': 512,
    'http.response.header.content-type': ['text/html; charset=utf-8'],
    'url.full': 'https://api.example.com/v1/orders/550e8400-e29b-41d4-a716-446655440000?page=2&sort=desc',
    'server.address': '93.184.216.34',
    'client.address': '10.0.0.7',
    'user_agent.original': 'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Safari/537.36',
    'service.name': 'Checkout',
    'db.system.name': 'postgresql',
    'db.namespace': 'shop',
    'db.operation.name': 'SELECT',
    'db.query.summary': 'SELECT orders',
    'db.query.text': 'SELECT id, "total" FROM orders WHERE email = $1 AND password = ? LIMIT 10',
    'gen_ai.usage.input_tokens': 120,
    'gen_ai.request.max_tokens': 1024,
    'gen_ai.request.model': 'gpt-4o-2024-08-06',
    'gen_ai.response.finish_reasons': ['stop'],
    'mcp_spans.args_hash': '079460958123',
    'order.id': 'ORD-2026-000123',
    'app.started_at': 1766683200123,
    'cache.result': 'hit',
  };
  expect(await exported(useful)).toEqual(useful);
  expect(await exported(useful, { entry: dimensional })).toEqual(useful);
});

test("other code's error text is masked by pattern", async () => {
  const host = await startHost({ redacting: true });
  plantEverywhere(host.provider);
  const [span] = await host.spans();
  expect(span.status.message).toBe('Rejected [secret]');
  expect(JSON.stringify(span.events[1])).toContain('No account for [email]');
});

test('our own spans come out the same when they are read in full', async () => {
  const [plain, host] = [await startHost(), await startHost({ redacting: { redact: { patterns: [/never-seen/] } } })];
  for (const { mcp } of [plain, host]) {
    const { call, client } = await connect({ over: 'stateless', modern: true }, { prepare: (s) => mcp.instrument(s) });
    for (const name of ['get_order', 'refund', 'crash', 'missing'])
      await call(name, { order_id: 'ord_1', email: EMAIL });
    await call('get_order', {});
    await client.listTools();
  }
  const attributesOf = async ({ spans }) => (await spans()).map(({ attributes }) => attributes);
  expect(await attributesOf(host)).toEqual(await attributesOf(plain));
});

test("the processor's own options remove more, from our spans too", async () => {
  const host = await startHost({
    redacting: { redact: { fields: ['order_id', 'mcp_spans.server.name'], patterns: [/cus_\d/] } },
  });
  await (await connect({}, { prepare: (server) => host.mcp.instrument(server) })).call('get_order', { order_id: 'a' });
  expect((await host.calls(1))[0].attributes).toMatchObject({
    'gen_ai.tool.call.arguments': '{"order_id":"[redacted]"}',
    'mcp_spans.server.name': '[redacted]',
  });
  expect(await host.bytes()).not.toContain('cus_7');
});

test("the dimensional processor strips bodies, the full instrumentation's included", async () => {
  const bodies = {
    'gen_ai.tool.call.result': '{}',
    'mcp.request.argument.city': 'Oslo',
    'input.value': 'x',
    'http.request.body': 'x',
  };
  expect(await exported({ ...bodies, other: '{"a":1}' }, { entry: dimensional })).toEqual({ other: '[redacted]' });
  const host = await startHost({
    entry: { ...full, RedactingSpanProcessor: dimensional.RedactingSpanProcessor },
    redacting: true,
  });
  await (
    await connect({}, { prepare: (server) => host.mcp.instrument(server) })
  ).call('get_order', { order_id: 'ord_1' });
  expect(await host.bytes()).toContain('args_hash');
  expect(await host.bytes()).not.toMatch(/ord_1|truncated/);
});

test("a body cut by the SDK's attribute length limit is still JSON", async () => {
  const host = await startHost({ redacting: true, spanLimits: { attributeValueLengthLimit: 30 } });
  await (
    await connect({}, { prepare: (server) => host.mcp.instrument(server) })
  ).call('get_order', { order_id: 'ord_1' });
  expect((await host.calls(1))[0].attributes['gen_ai.tool.call.result']).toBe('"[cut]"');
});

test('a resource that is detected late is redacted too', async () => {
  const resource = detectResources({
    detectors: [{ detect: () => ({ attributes: { late: Promise.resolve(EMAIL) } }) }],
  });
  const host = await startHost({ redacting: true, resource });
  host.tracer.startSpan('work').end();
  expect((await host.spans())[0].resource.late).toBe('[email]');
});

test.each([full, dimensional])('the nested objects and bytes of OpenTelemetry 3 are redacted', async (entry) => {
  const host = await startHost({ entry, redacting: true });
  const span = host.tracer.startSpan('work');
  Object.assign(span.attributes, {
    nested: { list: [{ password: PASSWORD }], size: 2 },
    bytes: Buffer.from(EMAIL),
  }).mixed = [{ EMAIL }];
  span.end();
  const nested = entry === full ? '{"list":[{"password":"[secret]"}],"size":2}' : '[redacted]';
  expect((await host.spans())[0].attributes).toMatchObject({ nested, bytes: '[redacted]' });
  expect(canariesIn(await host.bytes())).toEqual([]);
});

test('a span that cannot be redacted is dropped and counted', async () => {
  const host = await startHost({ redacting: true });
  // The count goes to the meter provider of the instrumentation whose spans the processor has seen.
  await (await connect({}, { prepare: (server) => host.mcp.instrument(server) })).call('search', {});
  const span = host.tracer.startSpan('work');
  Object.defineProperty(span.attributes, 'trap', { enumerable: true, get: () => JSON.parse('') });
  span.end();
  expect((await host.spans()).map(({ name }) => name)).not.toContain('work');
  expect((await host.metrics())('mcp_spans.dropped_spans')).toMatchObject([
    { value: 1, attributes: { 'mcp_spans.drop_reason': 'redaction_failed' } },
  ]);
});

test('it must be given a processor, and options that it knows', () => {
  expect(() => new full.RedactingSpanProcessor({ export() {} })).toThrow(/wraps a span processor/);
  expect(() => new full.RedactingSpanProcessor({ onEnd() {} }, { allow: ['email'] })).toThrow(/no option "allow"/);
});
