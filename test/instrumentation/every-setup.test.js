import { argsHash } from 'mcp-spans';
import { describe, expect, test } from 'vitest';
import { canariesIn, EMAIL } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { until } from '../support/receiver.js';
import { connect, SETUPS } from '../support/setups.js';

const ORDER = { order_id: 'ord_1', email: EMAIL };
const CALLS = [
  ['get_order', ORDER],
  ['search', { query: 'red shoes' }],
  ['refund', {}],
  ['crash', {}],
  ['break_schema', {}],
  ['get_order', { order_id: 7, lines: [{ sku: 1 }] }],
  [EMAIL, {}],
  ['constructor', {}],
];

async function runCalls(call) {
  const replies = [];
  for (const [name, args] of CALLS) replies.push(await call(name, args));
  return replies;
}

describe.each(SETUPS)('$title', (setup) => {
  test('gives each call one span with its outcome, and the same reply', async () => {
    const plainReplies = await runCalls((await connect(setup)).call);
    const host = await startHost({ options: { hashKey: 'key' } });
    host.mcp.enable();
    expect(await runCalls((await connect(setup)).call)).toEqual(plainReplies);

    const spans = await host.calls(CALLS.length);
    expect(spans.map(({ name, attributes }) => [name, attributes['mcp_spans.outcome']])).toEqual([
      ['tools/call get_order', 'ok'],
      ['tools/call search', 'ok'],
      ['tools/call refund', 'tool_error'],
      ['tools/call crash', 'crashed'],
      ['tools/call break_schema', 'crashed'],
      ['tools/call get_order', 'invalid_arguments'],
      ['tools/call', 'unknown_tool'],
      ['tools/call', 'unknown_tool'],
    ]);
    const [order, search, refund, crash, , invalid, unknown] = spans;
    const hasSession = setup.over !== 'stateless';
    const result = { content: plainReplies[0].content };
    expect(order.status).toEqual({ code: 0 });
    expect(order.attributes).toEqual({
      'mcp.method.name': 'tools/call',
      'gen_ai.operation.name': 'execute_tool',
      'gen_ai.tool.name': 'get_order',
      'jsonrpc.request.id': expect.stringMatching(/^\d$/),
      'mcp.protocol.version': setup.modern ? '2026-07-28' : '2025-11-25',
      'mcp.session.id': hasSession ? expect.stringMatching(/^s_[\da-f]{16}$/) : undefined,
      'mcp_spans.retry_scope': hasSession ? undefined : 'trace',
      'network.transport': setup.isHttp ? 'tcp' : { stdio: 'pipe' }[setup.over],
      'network.protocol.name': setup.isHttp ? 'http' : undefined,
      'mcp_spans.client.name': hasSession || setup.modern ? 'test-agent' : undefined,
      'mcp_spans.server.name': 'shop',
      'mcp_spans.server.version': '1.0.0',
      'mcp_spans.text_bytes': result.content[0].text.length,
      'mcp_spans.outcome': 'ok',
      'mcp_spans.effect': 'read',
      'mcp_spans.is_empty': false,
      'mcp_spans.args_hash': argsHash(ORDER, 'key'),
      'mcp_spans.hash_key_id': expect.stringMatching(/^[\da-f]{8}$/),
      'mcp_spans.request_bytes': JSON.stringify(ORDER).length,
      'mcp_spans.response_bytes': JSON.stringify(result).length,
      'gen_ai.tool.call.arguments': '{"order_id":"ord_1","email":"[redacted]"}',
      'gen_ai.tool.call.result': JSON.stringify(result).replace(EMAIL, '[redacted]'),
      'mcp_spans.arguments_truncated': false,
      'mcp_spans.result_truncated': false,
      'mcp_spans.record_ids': ['ord_1', 'cus_7'],
    });
    expect(search.attributes['mcp_spans.is_empty']).toBe(true);
    expect(refund.status).toEqual({ code: 2, message: 'tool_error' });
    expect(refund.attributes).toMatchObject({
      'error.type': 'tool_error',
      'mcp_spans.error_code': 'already_refunded',
      'mcp_spans.effect': 'write',
    });
    expect(crash.attributes).toMatchObject({
      'exception.type': 'LedgerError',
      'error.type': setup.level === 'Server' ? '-32603' : 'tool_error',
      'mcp_spans.effect': 'destructive',
    });
    expect(invalid.attributes['mcp_spans.invalid_fields']).toEqual(['order_id', 'lines.sku']);
    expect(unknown.attributes['gen_ai.tool.name']).toBe('(unknown)');
    if (setup.line === 2 && setup.level === 'McpServer') {
      expect(unknown.attributes['rpc.status_code']).toBe('-32602');
      expect(unknown.status).toEqual({ code: 0 });
    }
    expect(await host.clientCalls()).toHaveLength(CALLS.length);
    expect(canariesIn(await host.bytes())).toEqual([]);
  });

  test('joins agent, client, server and handler in one trace', async () => {
    const host = await startHost();
    const prepare = (object) => host.mcp.instrument(object);
    const onEnter = () => host.tracer.startSpan('query').end();
    const { call, headersSeen } = await connect(setup, { prepare, prepareClient: prepare, onEnter });
    const agentCall = (span) => call('get_order', ORDER).then(() => span.end());
    await Promise.all([1, 2, 3].map(() => host.tracer.startActiveSpan('agent', agentCall)));

    await host.calls(3);
    const spans = await host.spans();
    const lineage = (span) => (span ? [...lineage(spans.find((s) => s.spanId === span.parentSpanId)), span] : []);
    const traces = spans.filter(({ name }) => name === 'query').map(lineage);
    expect(new Set(traces.map(([agent]) => agent.traceId)).size).toBe(3);
    for (const trace of traces) {
      expect(trace.map(({ name, kind }) => `${name} ${kind}`)).toEqual([
        'agent 1',
        'tools/call get_order 3',
        'tools/call get_order 2',
        'query 1',
      ]);
      const [, client, server] = trace;
      expect(server.links).toEqual([]);
      expect(client.attributes['mcp_spans.args_hash']).toBe(server.attributes['mcp_spans.args_hash']);
      expect(client.attributes['gen_ai.tool.call.arguments']).toBeUndefined();
      if (setup.isHttp) {
        expect(headersSeen.map(({ traceparent }) => traceparent)).toContain(`00-${client.traceId}-${client.spanId}-01`);
      }
    }
  });

  test('ends a cancelled call once, with its tool name', async () => {
    const host = await startHost();
    host.mcp.enable();
    let hasEntered = false;
    const { call } = await connect(setup, { onEnter: () => (hasEntered = true) });
    // A stateless server before 2026-07-28 cannot be told of a cancellation, so it answers.
    const isDeaf = setup.over === 'stateless' && !setup.modern;
    const abort = new AbortController();
    const pending = call('wait', { ms: isDeaf ? 1000 : 60_000 }, { signal: abort.signal });
    await until(() => hasEntered);
    abort.abort();
    await pending;

    const spans = await host.calls(1);
    expect(spans.map(({ name }) => name)).toEqual(['tools/call wait']);
    expect(spans[0].attributes['mcp_spans.outcome']).toBe(isDeaf ? 'ok' : 'cancelled');
    expect(spans[0].attributes['mcp_spans.error_reason']).toBeUndefined();
    const [client] = await host.clientCalls();
    expect([client.name, client.attributes['mcp_spans.outcome']]).toEqual(['tools/call wait', 'cancelled']);
  });
});
