import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { McpInstrumentation } from 'mcp-spans';
import { expect, onTestFinished, test } from 'vitest';
import { canariesIn, EMAIL, TOKEN } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { listen } from '../support/receiver.js';
import { answered, scriptedServer, tool } from '../support/scripted.js';
import { highLevelServer } from '../support/servers.js';
import { post } from '../support/setups.js';

const CONVERSATION = 'gen_ai.conversation.id';

/** A stateless server, whose verified `authInfo` the test gives in a header. */
async function start(options) {
  const host = await startHost({ options });
  const handle = toNodeHandler(createMcpHandler(() => host.mcp.instrument(highLevelServer(2))));
  const { url, close } = await listen((request, response) => {
    request.auth = {
      token: TOKEN,
      clientId: 'shared-app',
      scopes: [],
      extra: JSON.parse(request.headers.extra ?? '{}'),
    };
    void handle(request, response);
  });
  onTestFinished(close);
  let calls = 0;
  return async (headers, _meta) => {
    await post(url, { name: 'refund', arguments: {}, _meta }, headers);
    const { attributes } = (await host.calls(++calls)).at(-1);
    expect(canariesIn(await host.bytes())).toEqual([]);
    return attributes;
  };
}

test('a conversation has one digest under any key and on any server, and scopes retries', async () => {
  const [call, callOther] = [await start(), await start()];
  const first = await call({}, { threadId: EMAIL });
  const stranger = await call({}, { threadId: 'another' });
  const again = await call({}, { 'openai/session': EMAIL });
  expect(first).toMatchObject({
    [CONVERSATION]: expect.stringMatching(/^c_[\da-f]{16}$/),
    'mcp_spans.retry_scope': 'conversation',
  });
  expect([stranger['mcp_spans.retry'], again['mcp_spans.retry']]).toEqual([undefined, 'after_error']);
  expect((await callOther({}, { 'vscode.conversationId': EMAIL }))[CONVERSATION]).toBe(first[CONVERSATION]);
  expect((await call({}, { threadId: { id: 1 } }))[CONVERSATION]).toBeUndefined();
});

test.each([
  ['header:X-Tenant-Id', (id) => ({ 'x-tenant-id': id })],
  ['auth:extra.tenant', (id) => ({ extra: JSON.stringify({ tenant: id }) })],
])('callerFrom %s tells tenants apart, by ids that are vouched for', async (callerFrom, as) => {
  const call = await start({ callerFrom });
  const seen = [];
  for (const id of ['acme', 'globex', 'acme', EMAIL, TOKEN.slice(6, 18)]) seen.push(await call(as(id)));
  expect(seen.map((span) => [span['mcp_spans.caller.id'], span['mcp_spans.retry']])).toEqual([
    ['acme', undefined],
    ['globex', undefined],
    ['acme', 'after_error'],
    [undefined, undefined],
    [undefined, undefined],
  ]);
});

test.each([
  ...['Authorization', 'proxy-authorization', 'cookie', 'x-api-key', 'x-auth-token', 'mcp-session-id', 'a b', ''].map(
    (name) => `header:${name}`,
  ),
  'auth:token',
  'auth:extra.accessToken',
  'auth:',
  'x-tenant-id',
  7,
])('callerFrom refuses %j', (callerFrom) => {
  expect(() => new McpInstrumentation({ callerFrom })).toThrow(/callerFrom must be/);
});

test('callerFrom and callerId exclude each other', () => {
  expect(() => new McpInstrumentation({ callerFrom: 'header:x-api-key-id', callerId: () => 'a' })).toThrow(/not both/);
});

test.each([
  ['abc123', 'abc123'],
  ['12345678', '12345678'],
  ['4155550134', undefined],
  ['4000000000000001', undefined],
  ['123456789', undefined],
])('the request id %s, which may be a phone or a card, is exported as %s', async (id, exported) => {
  expect((await (await start())({ 'x-request-id': id }))['mcp_spans.request_id']).toBe(exported);
});

test('of two open calls with one id, a cancellation ends the newer, as the SDKs abort that one', async () => {
  const host = await startHost();
  const { fromClient, fromServer } = await scriptedServer(host, [tool('older'), tool('newer')]);
  for (const name of ['older', 'newer']) await fromClient({ id: 7, method: 'tools/call', params: { name } });
  await fromClient({ method: 'notifications/cancelled', params: { requestId: 7 } });
  await fromServer({ id: 7, ...answered('7') });
  const spans = (await host.calls(2)).map(({ name, attributes }) => [name, attributes['mcp_spans.outcome']].join(' '));
  expect(spans.toSorted((a, b) => a.localeCompare(b))).toEqual(['tools/call newer cancelled', 'tools/call older ok']);
});
