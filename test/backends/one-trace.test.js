import { randomUUID } from 'node:crypto';
import { argsHash } from 'mcp-spans';
import { beforeAll, describe, expect, test } from 'vitest';
import { ATTR } from '../../dist/telemetry/attributes.js';
import { fetchTrace, searchTraces } from './jaeger-queries.js';
import { randomId } from './otlp.js';
import { runApp, startHttpShop } from './run-app.js';
import { arrived, useStack } from './stack.js';

const stack = useStack();

const KIND = { internal: 1, server: 2, client: 3 };
const HASH_KEY = randomId(16);
const EMAIL = 'odile.marlowe@example.com';
const FIND = { requestId: randomUUID(), params: { name: 'find_orders', arguments: { email: EMAIL, limit: 1 } } };
const REFUND = { requestId: randomUUID(), params: { name: 'refund', arguments: {} } };

describe.each([
  ['directly', 'jaeger'],
  ['through the Collector', 'collector'],
])('spans sent %s', (_, receiver) => {
  const service = `shop-to-${receiver}`;
  const traceIds = {};
  const spans = {};

  beforeAll(async () => {
    const env = { OTEL_EXPORTER_OTLP_ENDPOINT: stack[receiver].otlpHttpUrl, MCP_SPANS_HASH_KEY: HASH_KEY };
    const shop = await startHttpShop({ ...env, OTEL_SERVICE_NAME: service });
    const calls = { SERVER_URL: shop.url, CALLS: JSON.stringify([FIND, REFUND]) };
    [traceIds.find, traceIds.refund] = (await runApp('agent', { ...env, ...calls }).finally(shop.stop)).split('\n');

    await arrived(stack.jaeger, traceIds.refund, 4);
    const trace = await arrived(stack.jaeger, traceIds.find, 5);
    const one = (name, kind) => trace.find((span) => span.name === name && span.kind === kind);
    spans.agent = one('invoke_agent', KIND.internal);
    spans.client = one('tools/call find_orders', KIND.client);
    spans.http = one('POST', KIND.server);
    spans.server = one('tools/call find_orders', KIND.server);
    spans.handler = one('read orders', KIND.internal);
  });

  test('form one trace, from the agent to the handler', () => {
    const { agent, client, http, server, handler } = spans;
    expect(agent.parentSpanId).toBeUndefined();
    expect(client).toMatchObject({ parentSpanId: agent.spanId, resource: { 'service.name': 'agent' } });
    expect(http).toMatchObject({ parentSpanId: client.spanId, resource: { 'service.name': service } });
    expect(server.parentSpanId).toBe(client.spanId);
    expect(server.links.map(({ spanId }) => spanId)).toContain(http.spanId);
    expect(handler.parentSpanId).toBe(server.spanId);
  });

  test('carry the scrubbed bodies, and nothing raw', () => {
    const { attributes } = spans.server;
    expect(JSON.parse(attributes[ATTR.arguments])).toEqual({ email: '[redacted]', limit: 1 });
    expect(attributes[ATTR.result]).toContain('ord_0');
    expect(JSON.stringify(spans)).not.toContain(EMAIL);
  });

  test.each([
    [ATTR.tool, 'find_orders', 'refund', 'echo'],
    [ATTR.outcome, 'ok', 'crashed', 'refused'],
    [ATTR.argsHash, ...[FIND.params.arguments, {}, { other: 1 }].map((args) => argsHash(args, HASH_KEY))],
    [ATTR.requestId, FIND.requestId, REFUND.requestId, randomUUID()],
  ])('are found by %s', async (name, ofFind, ofRefund, ofNeither) => {
    const search = async (value) =>
      (await searchTraces(stack.jaeger, service, { [name]: value })).map(({ traceID }) => traceID.padStart(32, '0'));
    expect(await search(ofFind)).toEqual([traceIds.find]);
    expect(await search(ofRefund)).toEqual([traceIds.refund]);
    expect(await search(ofNeither)).toEqual([]);
  });

  test('are found by trace id', async () => {
    expect(await fetchTrace(stack.jaeger, traceIds.find)).toHaveLength(5);
    expect(await fetchTrace(stack.jaeger, randomId(16))).toEqual([]);
  });
});
