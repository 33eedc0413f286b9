import { request as httpRequest } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import express from 'express';
import { describe, expect, onTestFinished, test } from 'vitest';
import { canariesIn, EMAIL } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { listen } from '../support/receiver.js';
import { highLevelServer, newClient } from '../support/servers.js';
import { connect, post } from '../support/setups.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';

const CALL = { name: 'get_order', arguments: { order_id: 'ord_1', email: EMAIL } };
const TRACE = 'a1'.repeat(16);

async function serveWith(handler) {
  const { url, close } = await listen(handler);
  onTestFinished(close);
  return url;
}

async function expectOneRefusal(host, status, tool = 'get_order', errorType = String(status)) {
  const spans = await host.calls(1);
  expect(spans).toHaveLength(1);
  expect(spans[0].attributes).toMatchObject({
    'mcp_spans.outcome': 'refused',
    'gen_ai.tool.name': tool,
    'http.response.status_code': status,
    'error.type': errorType,
  });
  expect(spans[0].attributes['gen_ai.tool.call.arguments']).toBeUndefined();
  expect(canariesIn(await host.bytes())).toEqual([]);
  return spans[0];
}

async function startGuardedHost() {
  const host = await startHost();
  host.mcp.instrument(highLevelServer(2));
  return host;
}

describe.each([1, 2])('SDK %i', (line) => {
  test.each(['stateful', 'stateless'])(
    'a batch that a %s transport turns away gives a span for each call',
    async (over) => {
      const host = await startHost();
      host.mcp.enable();
      const { url } = await connect({ line, over });
      const body = JSON.stringify([1, 2, 3].map((id) => ({ jsonrpc: '2.0', id, method: 'tools/call', params: CALL })));
      expect((await fetch(url, { method: 'POST', body, headers: { 'content-type': 'application/json' } })).status).toBe(
        406,
      );
      expect((await host.calls(3)).map(({ attributes }) => attributes['jsonrpc.request.id'])).toEqual(['1', '2', '3']);
    },
  );

  test('a transport that turns away an unknown session gets a span with no wrapper', async () => {
    const host = await startHost();
    const { url } = await connect({ line, over: 'stateful' }, { prepare: (server) => host.mcp.instrument(server) });
    await post(url, CALL, { 'mcp-session-id': EMAIL, traceparent: `00-${TRACE}-${'b2'.repeat(8)}-01` });
    const { traceId, attributes } = await expectOneRefusal(host, 404, 'get_order', '-32001');
    expect([traceId, attributes['rpc.status_code']]).toEqual([TRACE, '-32001']);
  });
});

describe('recordRefusals', () => {
  const deny = (_request, response) => response.writeHead(401).end();

  test.each([
    ['before the body parser', (mcp) => express().use(mcp.recordRefusals(), express.json(), deny)],
    ['after the body parser', (mcp) => express().use(express.json(), mcp.recordRefusals(), deny)],
    ['with no body parser', (mcp) => express().use(mcp.recordRefusals(), deny)],
    ['around an Express application', (mcp) => mcp.recordRefusals(express().use(deny))],
    ['around a Node handler', (mcp) => mcp.recordRefusals(deny)],
    ['twice over', (mcp) => mcp.recordRefusals(express().use(mcp.recordRefusals(), deny))],
    [
      'around a fetch handler',
      (mcp) => toNodeHandler({ fetch: mcp.recordRefusals(async () => new Response(null, { status: 401 })) }),
    ],
  ])('%s', async (_, build) => {
    const host = await startGuardedHost();
    expect((await post(await serveWith(build(host.mcp)), CALL)).status).toBe(401);
    await expectOneRefusal(host, 401);
  });

  test.each([
    [-32000, '-32000'],
    [-32600, undefined],
  ])('goes by the JSON-RPC code %i before the status', async (code, errorType) => {
    const host = await startGuardedHost();
    const refuse = async () =>
      Response.json({ jsonrpc: '2.0', id: null, error: { code, message: EMAIL } }, { status: 400 });
    const { body } = await post(await serveWith(toNodeHandler({ fetch: host.mcp.recordRefusals(refuse) })), CALL);
    expect(JSON.parse(body).error.code).toBe(code);
    const [{ attributes }] = await host.calls(1);
    expect(attributes).toMatchObject({ 'rpc.status_code': String(code), 'http.response.status_code': 400 });
    expect([attributes['mcp_spans.outcome'], attributes['error.type']]).toEqual(['refused', errorType]);
    expect(canariesIn(await host.bytes())).toEqual([]);
  });

  test('reads a body that arrives after the refusal was sent', async () => {
    const host = await startGuardedHost();
    const request = httpRequest(await serveWith(host.mcp.recordRefusals(deny)), { method: 'POST' });
    request.on('response', (response) => response.resume()).flushHeaders();
    await sleep(50);
    request.end(JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: CALL }));
    await expectOneRefusal(host, 401);
  });

  test('knows a call by the head of a body that is too large', async () => {
    const host = await startGuardedHost();
    const app = express().use(host.mcp.recordRefusals(), express.json({ limit: '1mb' }), deny);
    await post(await serveWith(app), { ...CALL, arguments: { filler: 'x'.repeat(500_000) } });
    await expectOneRefusal(host, 401);
  });

  test.each([
    ['short', 3, 10, ''],
    ['long', 150, 2_000, ''],
    ['broken', 3, 10, 'oops'],
  ])('gives each call of a %s batch a span', async (_, count, size, tail) => {
    const host = await startGuardedHost();
    const params = { ...CALL, arguments: { filler: 'x'.repeat(size) } };
    const batch = Array.from({ length: count }, (_, id) => ({ jsonrpc: '2.0', id, method: 'tools/call', params }));
    const body = JSON.stringify([...batch, { jsonrpc: '2.0', id: -1, method: 'ping' }]) + tail;
    await fetch(await serveWith(host.mcp.recordRefusals(deny)), { method: 'POST', body });
    await host.calls(count);
    const seen = (await host.spans()).map(({ name, attributes }) =>
      [name, attributes['mcp_spans.error_reason']].join(' '),
    );
    expect(seen).toEqual(Array(count).fill('tools/call get_order unauthenticated'));
  });

  test('does not name a tool that no server has', async () => {
    const host = await startGuardedHost();
    await post(await serveWith(host.mcp.recordRefusals(deny)), { name: EMAIL });
    await expectOneRefusal(host, 401, '(unknown)');
  });

  test('adds nothing for other methods, or for calls that get through', async () => {
    const host = await startHost();
    const handler = createMcpHandler(() => host.mcp.instrument(highLevelServer(2)));
    const url = await serveWith(host.mcp.recordRefusals(toNodeHandler(handler)));
    expect((await fetch(url, { method: 'POST', body: '{"method":"ping"}' })).status).toBeGreaterThanOrEqual(400);
    const client = newClient(2, { modern: true });
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    await client.callTool(CALL);
    await client.callTool({ name: 'missing' }).catch(() => {});
    await client.close();
    expect((await host.calls(2)).map(({ attributes }) => attributes['mcp_spans.outcome'])).toEqual([
      'ok',
      'unknown_tool',
    ]);
  });
});

test.each([1, 2])('SDK %i: the client records a refusal with its status', async (line) => {
  const host = await startHost();
  const { call, transport } = await connect(
    { line, over: 'stateful' },
    { prepareClient: (c) => host.mcp.instrument(c) },
  );
  transport._sessionId = 'expired';
  await call('search', {});
  const [{ attributes }] = await host.clientCalls();
  expect(attributes).toMatchObject({
    'mcp_spans.outcome': 'refused',
    'http.response.status_code': 404,
    'error.type': '-32001',
    'server.address': '127.0.0.1',
  });
});
