import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, createGzip, deflateSync, gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { canariesIn, TOKEN } from '../support/canaries.js';
import { listen, until } from '../support/receiver.js';
import { callOf, outcomeOf, replyOf, start, startProxy, summaryOf } from './commands.js';
import { EVENT_STREAM, eventOf, JSON_TYPE, puppetServer, send } from './http.js';

const MIB = 1024 * 1024;
const puppet = puppetServer();
let server;
let proxy;

beforeAll(async () => {
  server = await listen(puppet.handle);
  proxy = await startProxy(`${server.url}/mcp`);
});
afterAll(async () => {
  expect(await proxy.stop()).toBe('SIGTERM');
  await server.close();
  expect(canariesIn(proxy.receiver.bytes() + proxy.stderr())).toEqual([]);
});

let tests = 0;
/** A path and a request id of one test's own, so that all can share the proxy. */
function scene(sessionHeaders = {}) {
  const [path, requestId] = [`/${++tests}/`, randomUUID()];
  return {
    path,
    exchange: async (body, { headers, method, query = '' } = {}) => {
      const all = { 'x-request-id': requestId, ...sessionHeaders, ...headers };
      const client = send(proxy.url, path + query, body, { method, headers: all });
      return { client, ...(await puppet.next(path)) };
    },
    calls: (count) => proxy.calls(count, ({ attributes }) => attributes['mcp_spans.request_id'] === requestId),
  };
}
const session = () => scene({ 'mcp-session-id': `session-${tests}` });
const answer = (response, message, status = 200) => response.writeHead(status, JSON_TYPE).end(JSON.stringify(message));

describe.concurrent('proxy passes', () => {
  test('bodies, headers, path and query as they are', async () => {
    const { path, exchange, calls } = scene();
    const call =
      '{"id":9007199254740993, "jsonrpc":"2.0","method":"tools/call","params":{"name":"odd","arguments":{"b":1.0}},"x":1}\r\n';
    const reply = '{"jsonrpc":"2.0","id":9007199254740993,"result":{"content":[{"type":"text","text":"é","x":1e400}]}}';
    const headers = {
      Authorization: `Bearer ${TOKEN}`,
      Host: 'any.test',
      Origin: 'http://page.test',
      'X-Twice': ['1', '2'],
    };
    const { client, response, ...seen } = await exchange(call, { headers, query: `../a%2Fb?key=${TOKEN}` });
    expect([seen.url, seen.body.toString()]).toEqual([`${path}../a%2Fb?key=${TOKEN}`, call]);
    expect(seen.rawHeaders.join()).toContain(
      `Authorization,Bearer ${TOKEN},Host,any.test,Origin,http://page.test,X-Twice,1,X-Twice,2`,
    );
    expect(seen.headers).not.toHaveProperty('traceparent');
    response.writeHead(200, 'Fine', { ...JSON_TYPE, 'Set-Cookie': ['a=1', 'b=2'] }).end(reply);

    const { body, headers: passed } = await client.whole();
    expect([body.toString(), passed['set-cookie'], (await client.response).statusMessage]).toEqual([
      reply,
      ['a=1', 'b=2'],
      'Fine',
    ]);
    expect((await calls(1)).map(summaryOf)).toEqual(['odd ok']);
  });

  test('the headers and each piece of a stream at once, after a silence longer than any of its timers', async () => {
    const { exchange, calls } = scene();
    const { client, response } = await exchange(callOf(1, 'slow'));
    response.writeHead(200, EVENT_STREAM).flushHeaders();
    await client.response;
    await sleep(5500);
    const stream = Buffer.from(`: ping\r\n\r\n${eventOf(replyOf(1, '{"sign":"😀"}'))}`);
    for (const end of [3, stream.indexOf('😀') + 2, stream.length]) {
      response.write(stream.subarray(client.received().length, end));
      await until(() => client.received().length === end);
    }
    expect(client.received()).toEqual(stream);
    expect((await calls(1))[0].attributes['gen_ai.tool.call.result']).toContain('😀');
    response.end();
  });

  test.each([
    ['gzip', gzipSync],
    ['deflate', deflateSync],
    ['br', brotliCompressSync],
  ])('%s untouched, and reads it', async (encoding, compress) => {
    const { exchange, calls } = scene();
    const [call, reply] = [callOf(1, 'packed'), replyOf(1)].map((message) => compress(JSON.stringify(message)));
    const headers = { ...JSON_TYPE, 'content-encoding': encoding };
    const { client, body, response } = await exchange(call, { headers });
    response.writeHead(200, headers).end(reply);
    expect(body).toEqual(call);
    expect(await client.whole()).toMatchObject({ headers, body: reply });
    expect((await calls(1)).map(summaryOf)).toEqual(['packed ok']);
  });

  test('a compressed stream, and reads it while it is open', async () => {
    const { exchange, calls } = scene();
    const { response } = await exchange(callOf(1, 'packed'));
    const gzip = createGzip();
    gzip.pipe(response.writeHead(200, { ...EVENT_STREAM, 'content-encoding': 'gzip' }));
    gzip.write(eventOf(replyOf(1)));
    gzip.flush();
    expect((await calls(1)).map(summaryOf)).toEqual(['packed ok']);
    gzip.end();
  });

  test.each(['gzip', 'unheard-of'])('a reply that it cannot decode as %s, and says so', async (encoding) => {
    const { exchange, calls } = scene();
    const { client, response } = await exchange(callOf(1, 'packed'));
    response.writeHead(200, { 'content-encoding': encoding }).end('x'.repeat(MIB));
    expect((await client.whole()).body).toHaveLength(MIB);
    expect((await calls(1)).map(outcomeOf)).toEqual(['abandoned']);
    expect(proxy.stderr()).toContain('could not be decoded');
  });

  test('messages past the limit at the pace of the client, and gives their call a span', async () => {
    const { exchange, calls } = scene();
    const { client, body, response } = await exchange(callOf(1, 'large', { file: 'x'.repeat(9 * MIB) }));
    response.writeHead(200, EVENT_STREAM).flushHeaders();
    (await client.response).pause();
    const filler = Buffer.alloc(MIB, 'x');
    let megabytes = 0;
    const writing = (async () => {
      response.write('data: {"result":{"content":[{"type":"text","text":"');
      for (; megabytes < 48; megabytes++) if (!response.write(filler)) await once(response, 'drain');
      response.end('"}]},"jsonrpc":"2.0","id":1}\n\n');
    })();
    await sleep(1000);
    expect(megabytes).toBeLessThan(40);
    (await client.response).resume();
    await writing;
    expect((await client.whole()).body.length).toBeGreaterThan(48 * MIB);
    const [span] = await calls(1);
    expect(summaryOf(span)).toBe('large ok');
    expect(span.attributes['mcp_spans.request_bytes']).toBe(body.length);
    expect(span.attributes['mcp_spans.response_bytes']).toBeGreaterThan(48 * MIB);
  });

  test.each([
    [401, { 'www-authenticate': 'Bearer error="invalid_token", resource_metadata="http://a.test/m", scope="a b"' }, ''],
    [403, JSON_TYPE, '{"jsonrpc":"2.0","id":1,"error":{"code":-32603,"message":"Forbidden"}}'],
    [404, { 'content-type': 'text/plain' }, 'session not found\n'],
    [400, JSON_TYPE, '{"jsonrpc":"2.0","id":1,"error":{"code":-32020,"message":"Header mismatch"}}'],
  ])('a %i whole, and the call is refused', async (status, headers, text) => {
    const { exchange, calls } = session();
    const { client, response } = await exchange(callOf(1, 'any'), { headers: { authorization: `Bearer ${TOKEN}` } });
    response.writeHead(status, headers).end(text);
    expect(await client.whole()).toMatchObject({ status, headers, body: Buffer.from(text) });
    expect((await calls(1))[0].attributes).toMatchObject({
      'mcp_spans.outcome': 'refused',
      'http.response.status_code': status,
    });
  });

  test('a refusal that comes before the request is whole', async () => {
    const { exchange, calls } = scene();
    const { client, response } = await exchange(callOf(1, 'any', { file: 'x'.repeat(MIB / 4) }), { query: '?unread' });
    response.writeHead(413).end();
    expect((await client.whole()).status).toBe(413);
    expect((await calls(1)).map(outcomeOf)).toEqual(['refused']);
  });

  test("the client's Host, so that OAuth metadata names the proxy", async () => {
    const client = send(proxy.url, '/.well-known/oauth-protected-resource/mcp');
    const { headers, response } = await puppet.next('/.well-known/');
    answer(response, { resource: `http://${headers.host}/mcp` });
    expect(JSON.parse((await client.whole()).body)).toEqual({ resource: `${proxy.url}/mcp` });
  });

  test('no request for a whole URL', async () => {
    expect((await send(proxy.url, `${server.url}/whole`).whole()).status).toBe(400);
  });
});

describe.concurrent('proxy follows', () => {
  test('each reply to its own POST, when two in a session share an id', async () => {
    const { exchange, calls } = session();
    const [first, second] = [await exchange(callOf(1, 'first')), await exchange(callOf(1, 'second'))];
    answer(second.response, replyOf(1));
    await calls(1);
    answer(first.response, replyOf(1, 'no', { isError: true }));
    expect((await calls(2)).map(summaryOf)).toEqual(['(unknown) tool_error', 'second ok']);
  });

  test('a call that is not JSON, by its pieces or by its headers', async () => {
    const { exchange, calls } = scene();
    for (const [body, headers] of [
      ['{"id":1,"method":"tools/call","params":{'],
      ['?', { 'mcp-method': 'tools/call' }],
    ]) {
      (await exchange(body, { headers })).response.writeHead(400).end();
    }
    expect((await calls(2)).map(outcomeOf)).toEqual(['refused', 'refused']);
  });

  test('a batch', async () => {
    const { exchange, calls } = scene();
    answer((await exchange([callOf(1, 'one'), callOf(2, 'two')])).response, [replyOf(2), replyOf(1)]);
    expect((await calls(2)).map(summaryOf).sort()).toEqual(['one ok', 'two ok']);
  });

  test("a tool's error that comes with HTTP 400", async () => {
    const { exchange, calls } = scene();
    const error = { code: -32602, message: "tool 'nope' not found: tool not found" };
    answer((await exchange(callOf(1, 'nope'))).response, { jsonrpc: '2.0', id: 1, error }, 400);
    expect((await calls(1)).map(outcomeOf)).toEqual(['unknown_tool']);
  });

  test('a redirected call as one call', async () => {
    const { path, exchange, calls } = scene();
    const { client, response } = await exchange(callOf(1, 'moved'));
    response.writeHead(307, { location: `${server.url}${path}` }).end();
    expect((await client.whole()).headers.location).toBe(path);
    answer((await exchange(callOf(1, 'moved'))).response, replyOf(1));
    expect((await calls(1)).map(summaryOf)).toEqual(['moved ok']);
  });

  test.each([
    ['2026-07-28', 'cancelled'],
    ['2025-11-25', 'connection_closed'],
  ])('a client that leaves on %s, and cancels upstream', async (version, outcome) => {
    const { exchange, calls } = scene({ 'mcp-protocol-version': version });
    const { client, response } = await exchange(callOf(1, 'slow'));
    client.leave();
    await once(response, 'close');
    expect((await calls(1)).map(outcomeOf)).toEqual([outcome]);
  });

  test('a server that breaks off, and breaks off too', async () => {
    const { exchange, calls } = scene();
    const { client, response } = await exchange(callOf(1, 'fatal'));
    response.writeHead(200, EVENT_STREAM).write('data: {', () => response.destroy());
    expect(await client.whole()).toMatchObject({ isComplete: false, body: Buffer.from('data: {') });
    expect((await calls(1)).map(outcomeOf)).toEqual(['connection_closed']);
  });

  test('a server that hangs up with no answer, with 502', async () => {
    const { exchange, calls } = scene();
    const { client, response } = await exchange(callOf(1, 'fatal'));
    response.destroy();
    expect((await client.whole()).status).toBe(502);
    expect((await calls(1)).map(outcomeOf)).toEqual(['connection_closed']);
  });

  test('a call into the stream that resumes it', async () => {
    const { exchange, calls } = session();
    const { client, response } = await exchange(callOf(1, 'polled'));
    response.writeHead(200, EVENT_STREAM).end('id: e1\nretry: 10\ndata:\n\n');
    await client.whole();
    const resumed = await exchange(undefined, { headers: { 'last-event-id': 'e1' } });
    expect(resumed.headers['last-event-id']).toBe('e1');
    resumed.response.writeHead(200, EVENT_STREAM).end(eventOf(replyOf(1), 'e2'));
    expect((await calls(1)).map(summaryOf)).toEqual(['polled ok']);
  });

  test('a call that could be resumed and is not, to where its stream ended', async () => {
    const { exchange, calls } = session();
    const { client, response } = await exchange(callOf(1, 'left'));
    response.writeHead(200, EVENT_STREAM).write('id: e1\ndata:\n\n');
    await until(() => client.received().length);
    client.leave();
    await once(response, 'close');
    const leftAtMs = Date.now();
    const [span] = await calls(1);
    expect(outcomeOf(span)).toBe('connection_closed');
    expect(Number(span.endTimeUnixNano) / 1e6).toBeLessThan(leftAtMs + 2500);
  });

  test('a session to its end', async () => {
    const { exchange, calls } = session();
    const open = await exchange(callOf(1, 'slow'));
    (await exchange(undefined, { method: 'DELETE' })).response.end();
    expect((await calls(1)).map(outcomeOf)).toEqual(['connection_closed']);
    open.response.end();
  });

  test('the old SSE transport, whose endpoint needs no change, and tells its sessions apart', async () => {
    const { path, exchange, calls } = scene();
    const streams = [];
    for (const id of ['a', 'b']) {
      const { client, response } = await exchange();
      const endpoint = `event: endpoint\ndata: ${path}messages?session_id=${id}\n\n`;
      response.writeHead(200, EVENT_STREAM).write(endpoint);
      await until(() => client.received().toString() === endpoint);
      const post = await exchange(callOf(1, `tool_${id}`), { query: `messages?session_id=${id}` });
      post.response.writeHead(202).end('Accepted');
      await post.client.whole();
      streams.push(response);
    }
    streams[1].write(eventOf(replyOf(1)));
    streams[0].end();
    expect((await calls(2)).map(summaryOf)).toEqual(['(unknown) connection_closed', 'tool_b ok']);
    streams[1].end();

    (await exchange(callOf(2, 'tool_b'), { query: 'messages?session_id=a' })).response.destroy();
    const [first, , late] = await calls(3);
    expect(summaryOf(late)).toBe('tool_b connection_closed');
    expect(late.attributes['mcp.session.id']).toBe(first.attributes['mcp.session.id']);
  });
});

test('proxy says when its port is taken', async () => {
  const second = await start('proxy', ['--to', server.url, '--port', new URL(proxy.url).port]);
  expect(await second.ended).toBe(2);
  expect(second.stderr()).toMatch(/^mcp-spans: cannot listen on 127\.0\.0\.1, port \d+ \(EADDRINUSE\)\.\n$/);
});
