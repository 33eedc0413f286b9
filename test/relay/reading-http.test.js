import { writeFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { canariesIn, TOKEN } from '../support/canaries.js';
import { listen, until } from '../support/receiver.js';
import { callOf, replyOf, startProxy } from './commands.js';
import { EVENT_STREAM, eventOf, JSON_TYPE, puppetServer, send } from './http.js';

const puppet = puppetServer();
const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-'));
let server;
let proxy;

beforeAll(async () => {
  writeFileSync(join(folder, 'options.json'), JSON.stringify({ callerFrom: 'header:x-tenant' }));
  server = await listen(puppet.handle);
  proxy = await startProxy(server.url, ['--config', join(folder, 'options.json')]);
});

afterAll(async () => {
  await proxy.stop();
  await server.close();
  rmSync(folder, { recursive: true });
  expect(canariesIn(proxy.receiver.bytes())).toEqual([]);
});

let ids = 0;

/** Sends one request and has the server give this answer. `span()` waits for the request's span. */
async function exchange(path, method, params, headers, reply, { status = 200, replyHeaders } = {}) {
  const id = ++ids;
  const client = send(proxy.url, path, { jsonrpc: '2.0', id, method, params }, { headers });
  const { response } = await puppet.next(path);
  response
    .writeHead(status, { ...JSON_TYPE, ...replyHeaders })
    .end(reply && JSON.stringify({ jsonrpc: '2.0', id, ...reply }));
  await client.whole();
  const find = () => proxy.receiver.spans.find(({ attributes }) => attributes['jsonrpc.request.id'] === String(id));
  return { find, span: async () => (await until(find)).attributes };
}

const LIMITED = { result: { isError: true, content: [{ type: 'text', text: 'Request failed with status code 429' }] } };

test.each(['session', 'token'])("one caller's listing and version are not another's, told apart by %s", async (by) => {
  const path = `/${by}`;
  const as = (name) => (by === 'session' ? { 'mcp-session-id': name } : { authorization: `Bearer ${TOKEN}${name}` });
  const shown = {
    admin: ['1.0.0', [{ name: 'purge' }, { name: 'export' }]],
    guest: ['2.0.0', [{ name: 'purge', annotations: { readOnlyHint: true } }]],
  };
  for (const [name, [version, tools]] of Object.entries(shown)) {
    const hello = { result: { serverInfo: { name: 'depot', version } } };
    const opening = by === 'session' ? [{}, hello, { replyHeaders: as(name) }] : [as(name), hello];
    await exchange(path, 'initialize', {}, ...opening);
    await exchange(path, 'tools/list', {}, as(name), { result: { tools } });
  }
  const seen = [];
  for (const call of [
    'admin export',
    'admin purge',
    'guest purge',
    'guest invented',
    'stranger purge',
    'stranger export',
  ]) {
    const [caller, name] = call.split(' ');
    seen.push(await exchange(path, 'tools/call', { name }, as(caller), LIMITED));
  }
  const keys = ['gen_ai.tool.name', 'mcp_spans.outcome', 'mcp_spans.effect', 'mcp_spans.server.version'];
  const spans = await Promise.all(seen.map(({ span }) => span()));
  expect(spans.map((span) => keys.flatMap((key) => span[key] ?? []).join(' '))).toEqual([
    'export tool_error destructive 1.0.0',
    'purge tool_error destructive 1.0.0',
    'purge tool_error read 2.0.0',
    '(unknown) unknown_tool 2.0.0',
    'purge tool_error',
    'export tool_error destructive',
  ]);
});

test('on protocol 2026-07-28, a call has the version of the replica that answered it', async () => {
  const from = (version) => ({
    result: { content: [], _meta: { 'io.modelcontextprotocol/serverInfo': { name: 'depot', version } } },
  });
  const calls = [];
  for (const version of ['1', '2', '1'])
    calls.push(await exchange('/replicas', 'tools/call', { name: 'act' }, {}, from(version)));
  expect((await Promise.all(calls.map(({ span }) => span()))).map((span) => span['mcp_spans.server.version'])).toEqual([
    '1',
    '2',
    '1',
  ]);
});

test('callerFrom names the caller, unless that gives away its token', async () => {
  const as = (tenant) => ({ 'x-tenant': tenant, authorization: 'Bearer opaque-words-here' });
  const calls = [];
  for (const tenant of ['acme', 'opaque-words'])
    calls.push(await exchange('/tenants', 'tools/call', { name: 'act' }, as(tenant), LIMITED));
  expect((await Promise.all(calls.map(({ span }) => span()))).map((span) => span['mcp_spans.caller.id'])).toEqual([
    'acme',
    undefined,
  ]);
});

test('a failed handshake gets a span, but not the steps of OAuth or of a fallback', async () => {
  const path = '/connect';
  const refused = (method, headers, status, reply) => exchange(path, method, {}, headers, reply, { status });
  const steps = [
    await refused('initialize', {}, 401),
    await refused('server/discover', {}, 400),
    await refused('initialize', {}, 405),
  ];
  const stream = send(proxy.url, path, undefined, { headers: { accept: 'text/event-stream' } });
  (await puppet.next(path)).response.writeHead(200, EVENT_STREAM).end('event: endpoint\ndata: /messages\n\n');
  await stream.whole();

  const stale = await refused('initialize', { authorization: `Bearer ${TOKEN}` }, 401);
  const lost = await refused('initialize', { 'mcp-session-id': 'gone' }, 404, { error: { code: -32001 } });
  expect(await stale.span()).toMatchObject({
    'mcp_spans.outcome': 'refused',
    'error.type': '401',
    'mcp_spans.error_reason': 'unauthenticated',
  });
  expect(await lost.span()).toMatchObject({
    'mcp_spans.outcome': 'refused',
    'error.type': '-32001',
    'http.response.status_code': 404,
  });
  expect(steps.map(({ find }) => find())).toEqual([undefined, undefined, undefined]);
});

test('a server that is down fails the connections of both transports', async () => {
  const dead = await listen(() => {});
  await dead.close();
  const lonely = await startProxy(dead.url);
  await send(lonely.url, '/mcp', { jsonrpc: '2.0', id: 0, method: 'initialize' }).whole();
  await send(lonely.url, '/sse', undefined, { headers: { accept: 'text/event-stream' } }).whole();
  await lonely.stop();
  const failure = {
    name: 'initialize',
    attributes: { 'mcp_spans.outcome': 'connection_closed', 'mcp_spans.error_reason': 'unavailable' },
  };
  expect(lonely.receiver.spans).toMatchObject([failure, failure]);
  const counted = lonely.receiver.metrics.find(({ name }) => name === 'mcp_spans.connections').sum.dataPoints;
  expect(counted.map(({ asInt, asDouble }) => Number(asInt ?? asDouble))).toEqual([2]);
});

test('with no session, a call is answered on the stream that resumes its own, even by an id as text', async () => {
  const path = '/resumed';
  const streams = { first: 'a1', second: 'b1' };
  for (const [name, eventId] of Object.entries(streams)) {
    const client = send(proxy.url, path, callOf(1, name));
    (await puppet.next(path)).response.writeHead(200, EVENT_STREAM).end(`id: ${eventId}\ndata:\n\n`);
    await client.whole();
  }
  const resume = async (eventId, events) => {
    const client = send(proxy.url, path, undefined, { headers: { 'last-event-id': eventId } });
    (await puppet.next(path)).response.writeHead(200, EVENT_STREAM).end(events);
    await client.whole();
  };
  await resume('b1', 'id: b2\ndata:\n\n');
  await resume('b2', eventOf(replyOf('1', 'second'), 'b3'));
  await resume('a1', eventOf(replyOf(1, 'first'), 'a2'));
  const calls = await proxy.calls(2, ({ name }) => /first|second/.test(name));
  expect(calls.map(({ name, attributes }) => [name, attributes['mcp_spans.text_bytes']])).toEqual([
    ['tools/call first', 5],
    ['tools/call second', 6],
  ]);
});
