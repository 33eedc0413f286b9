import { buffer } from 'node:stream/consumers';
import { Readable } from 'node:stream';
import { SSEClientTransport } from '@modelcontextprotocol/client';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Addresses } from '../../dist/taps/http/addresses.js';
import { EndpointTranslation } from '../../dist/taps/http/endpoint-event.js';
import { listen, until } from '../support/receiver.js';
import { callOf, replyOf, startProxy, summaryOf } from './commands.js';
import { EVENT_STREAM, eventOf, puppetServer, send } from './http.js';

const addresses = (to, keepsHost = false) =>
  new Addresses({ to: new URL(to), allowedHosts: new Set(['team.test']), keepsHost });
const LOCAL = 'http://127.0.0.1:8000';

describe('addresses', () => {
  const [host, origin] = ['127.0.0.1:8000', LOCAL];
  test.each([
    [{ host: 'localhost:8001' }, { host }],
    [
      { host: '[::1]:9', origin: 'http://[::1]:9' },
      { host, origin },
    ],
    [
      { host: 'team.test', origin: 'https://team.test' },
      { host, origin },
    ],
    [{ host: 'localhost:8001', origin: 'http://localhost:6274' }, { host }],
    [{ host: 'localhost:8001', origin: 'http://evil.test' }, { host }],
    [{ host: 'localhost:8001', origin: 'null' }, { host }],
    [{ host: 'evil.test:8001', origin: 'http://evil.test:8001' }, {}],
    [{ host: 'localhost.evil.test:8001' }, {}],
    [{ host: 'evil.test@localhost:8001' }, {}],
  ])('of %j, only what names the proxy is changed: %j', (headers, changes) => {
    expect(addresses(LOCAL).towardsServer({ headers, url: '/mcp' })).toEqual(changes);
    expect(addresses(LOCAL, true).towardsServer({ headers, url: '/mcp' })).toEqual({});
  });

  test.each([
    [LOCAL, 'http://127.0.0.1:8000/mcp/?a=%2F#b', '/mcp/?a=%2F#b'],
    [LOCAL, 'HTTP://LOCALHOST:8000?a', '/?a'],
    [LOCAL, '//127.0.0.1:8000/mcp', '/mcp'],
    [LOCAL, 'http://127.0.0.1:8000//evil.test/', '/.//evil.test/'],
    [LOCAL, 'http://127.0.0.1:8000/\t\\evil.test/', '/./\t\\evil.test/'],
    [LOCAL, 'http://127.0.0.1:8000@evil.test/', undefined],
    [LOCAL, 'http://127.0.0.1:80001/mcp', undefined],
    [LOCAL, 'http://127.0.0.1:9000/authorize', undefined],
    [LOCAL, '/mcp/', undefined],
    ['https://mcp.test', 'https://mcp.test:443/mcp', '/mcp'],
    ['https://mcp.test', 'http://mcp.test/mcp', '/mcp'],
    ['http://mcp.test', 'https://mcp.test/mcp', undefined],
    ['https://mcp.test', 'https://localhost/mcp', undefined],
  ])('from %s, the URL %s becomes %s', (to, url, translated) => {
    expect(addresses(to).towardsClient(url)).toBe(translated);
  });

  test.each([
    ['/mcp', '/mcp?read_only=true&key=a%20b'],
    ['/messages?sessionId=%7E1&&x', '/messages?read_only=true&key=a%20b&sessionId=%7E1&x'],
    ['/mcp?read%5Fonly=false&key', '/mcp?read_only=true&key=a%20b'],
    ['/mcp#?', '/mcp?read_only=true&key=a%20b'],
  ])("the server's own query goes with %s, and wins", (url, target) => {
    expect(addresses(`${LOCAL}/mcp?read_only=true&key=a%20b`).targetFor(url)).toBe(target);
  });
});

describe('the first event of a stream', () => {
  const translation = () => new EndpointTranslation((url) => addresses(LOCAL).towardsClient(url));
  test.each([
    ['event: endpoint\ndata: <>/m?s=é\n\ndata: {}\n\n', true],
    ['\uFEFFdata:<>/m\r\nid: 1\r\nevent:endpoint\r\n\r\n', true],
    [': ping\r\revent: endpoint\rdata: <>/m\r\r', true],
    ['data: <>/m\n\nevent: endpoint\n\n', false],
    ['event: endpoint\ndata: <>/cut', false],
    ['data: {"a":"<>/m"}\n\nevent: endpoint\ndata: <>/m\n\n', false],
  ])('%j is translated, however it is cut: %s', async (text, isTranslated) => {
    const bytes = Buffer.from(text.replaceAll('<>', LOCAL));
    for (const pieces of [[bytes], [...bytes].map((byte) => Buffer.of(byte))]) {
      const passed = await buffer(Readable.from(pieces).pipe(translation()));
      expect(passed.toString()).toBe(text.replaceAll('<>', isTranslated ? '' : LOCAL));
    }
  });

  test.each([': pi', 'id: 1\ndata: {"a', 'id: 1\ndata:\n'])('%j is not held', (text) => {
    const stream = translation();
    stream.write(text);
    expect(String(stream.read())).toBe(text);
  });
});

describe.concurrent('through proxy', () => {
  const puppet = puppetServer();
  let [server, proxy] = [];
  beforeAll(async () => {
    server = await listen(puppet.handle);
    proxy = await startProxy(`${server.url}/mcp?read_only=true`);
  });
  afterAll(() => proxy.stop().then(server.close));

  test("a redirect to the server's own origin is followed through the proxy", async () => {
    const fetching = fetch(`${proxy.url}/slash`, { method: 'POST', body: '{}', headers: { origin: proxy.url } });
    const first = await puppet.next('/slash?');
    expect(first.headers).toMatchObject({ host: new URL(server.url).host, origin: server.url, via: '1.1 mcp-spans' });
    first.response.writeHead(307, { location: `http://${first.headers.host}/slash/?read_only=true` }).end();
    const second = await puppet.next('/slash/');
    second.response.end();
    expect([second.url, (await fetching).url]).toEqual([
      '/slash/?read_only=true',
      `${proxy.url}/slash/?read_only=true`,
    ]);
  });

  test("the SDK's client takes an endpoint that the server gave as a whole URL, and its call gets a span", async () => {
    const transport = new SSEClientTransport(new URL(`${proxy.url}/sse`));
    const starting = transport.start();
    const stream = (await puppet.next('/sse')).response;
    stream.writeHead(200, EVENT_STREAM).write(`event: endpoint\ndata: ${server.url}/messages?sessionId=1\n\n`);
    await starting;
    const sending = transport.send(callOf(1, 'old'));
    const post = await puppet.next('/messages?read_only=true&sessionId=1');
    post.response.writeHead(202).end();
    await sending;
    stream.write(eventOf(replyOf(1)));
    expect((await proxy.calls(1)).map(summaryOf)).toEqual(['old ok']);
    await transport.close();
  });

  test("an OAuth challenge passes whole, and the first that names the server's own address gets a line", async () => {
    const challengeFrom = async (origin) => {
      const challenge = `Bearer realm="a", resource_metadata="${origin}/.well-known/oauth-protected-resource"`;
      const client = send(proxy.url, '/guarded', '{}');
      (await puppet.next('/guarded')).response.writeHead(401, { 'www-authenticate': challenge }).end();
      expect((await client.whole()).headers['www-authenticate']).toBe(challenge);
    };
    await challengeFrom(proxy.url);
    expect(proxy.stderr()).not.toContain('OAuth');
    await challengeFrom(server.url);
    await until(() => proxy.stderr().includes('OAuth'));
    await challengeFrom(server.url);
    expect(proxy.stderr().match(/OAuth/g)).toHaveLength(1);
  });
});
