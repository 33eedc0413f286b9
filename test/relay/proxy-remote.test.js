// The "remote" server is on loopback too: the proxy is made to find every name there.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { app, callOf, outcomeOf, replyOf, startProxy } from './commands.js';
import { JSON_TYPE, puppetServer, send } from './http.js';

const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-proxy-'));
const [keyFile, certFile] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
const puppet = puppetServer();
let server;
let proxy;
let serverHost;

const startRemoteProxy = (host, flags) =>
  startProxy(`https://${host}`, flags, {
    env: { NODE_EXTRA_CA_CERTS: certFile },
    nodeFlags: ['--require', app('test-names.cjs')],
  });
const callWithId = async (id) =>
  (await proxy.calls(1, ({ attributes }) => attributes['jsonrpc.request.id'] === `${id}`))[0];

beforeAll(async () => {
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mcp.test -addext subjectAltName=DNS:mcp.test';
  execFileSync('openssl', [...request.split(' '), '-keyout', keyFile, '-out', certFile], { stdio: 'ignore' });
  server = createServer({ key: readFileSync(keyFile), cert: readFileSync(certFile) }, puppet.handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  serverHost = `mcp.test:${server.address().port}`;
  proxy = await startRemoteProxy(serverHost, ['--allow-host', 'team.test', '--propagate']);
});
afterAll(async () => {
  await proxy.stop();
  rmSync(folder, { recursive: true, force: true });
});

test.each([
  [1, { 'transfer-encoding': 'chunked' }],
  [2, { host: 'team.test:8001', origin: 'https://team.test' }],
])("an HTTPS server gets its own Host, and our span's context with --propagate: %i", async (id, headers) => {
  const call = JSON.stringify(callOf(id, 'echo', { text: 'é' }));
  const [traceId, parentSpanId] = [`${id}`.repeat(32), '2'.repeat(16)];
  const client = send(proxy.url, '/mcp', call, {
    headers: { ...headers, traceparent: `00-${traceId}-${parentSpanId}-01` },
  });
  const seen = await puppet.next('/mcp');
  expect(seen.response.socket.servername).toBe('mcp.test');
  seen.response.writeHead(200, JSON_TYPE).end(JSON.stringify(replyOf(id)));
  expect(JSON.parse((await client.whole()).body)).toEqual(replyOf(id));

  const span = await callWithId(id);
  expect(span).toMatchObject({ traceId, parentSpanId });
  const traceparent = `00-${traceId}-${span.spanId}-01`;
  expect(seen.headers).toMatchObject({ ...headers, host: serverHost, traceparent });
  expect(seen.body.toString()).toBe(call.replace('"params":{', `$&"_meta":{"traceparent":"${traceparent}"},`));
});

test('a request past the limit passes as it is, even with --propagate', async () => {
  const call = Buffer.from(JSON.stringify(callOf(3, 'echo', { file: 'x'.repeat(9 * 1024 * 1024) })));
  send(proxy.url, '/mcp', call);
  const { body, response } = await puppet.next('/mcp');
  expect(body.equals(call)).toBe(true);
  response.writeHead(200, JSON_TYPE).end(JSON.stringify(replyOf(3)));
  expect(outcomeOf(await callWithId(3))).toBe('ok');
});

test('a large request that is held gets its context, and one whose client leaves midway gets a span', async () => {
  const call = JSON.stringify(callOf(8, 'echo', { file: 'x'.repeat(1e6) }));
  send(proxy.url, '/mcp', call);
  const { body, headers, response } = await puppet.next('/mcp');
  expect(body.toString() === call.replace('"params":{', `$&"_meta":{"traceparent":"${headers.traceparent}"},`)).toBe(
    true,
  );
  response.writeHead(200, JSON_TYPE).end(JSON.stringify(replyOf(8)));
  expect(headers.traceparent).toContain((await callWithId(8)).spanId);

  const head = `POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${call.length}\r\n\r\n`;
  connect(new URL(proxy.url).port, '127.0.0.1')
    .on('error', () => {})
    .resume()
    .end(head + call.replace('8', '9').slice(0, 1000));
  expect(outcomeOf(await callWithId(9))).toBe('connection_closed');
});

test.each([
  [4, { host: 'evil.test' }],
  [5, { origin: 'http://evil.test' }],
])('a foreign Host or Origin is refused by the proxy itself: %i', async (id, headers) => {
  const { status, body } = await send(proxy.url, '/mcp', callOf(id, 'echo'), { headers }).whole();
  expect([status, JSON.parse(body).error.message]).toEqual([403, expect.stringContaining('--allow-host')]);
  expect(outcomeOf(await callWithId(id))).toBe('refused');
  expect(puppet.waiting).toEqual([]);
});

test('a certificate for another name gives 502', async () => {
  const misled = await startRemoteProxy(serverHost.replace('mcp', 'other'));
  const { status, body } = await send(misled.url, '/mcp', callOf(6, 'echo')).whole();
  expect([status, body.toString()]).toEqual([502, expect.stringContaining('ERR_TLS_CERT_ALTNAME_INVALID')]);
  await misled.stop();
  expect(await misled.calls()).toHaveLength(1);
});

test('a server that is down gives 502 and a span', async () => {
  await once(server.close(), 'close');
  expect((await send(proxy.url, '/mcp', callOf(7, 'echo')).whole()).status).toBe(502);
  expect((await callWithId(7)).attributes).toMatchObject({
    'mcp_spans.outcome': 'connection_closed',
    'mcp_spans.error_reason': 'unavailable',
    'http.response.status_code': 502,
  });
});
