import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, request } from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { afterFile, pingOnce, receiverForTest } from '../../pipeline/child.js';
import { app, startProxy } from '../../relay/commands.js';
import { send } from '../../relay/http.js';
import { listen } from '../../support/receiver.js';

const { NODE_24 } = process.env;

test.skipIf(!NODE_24).each([
  [{ NODE_USE_ENV_PROXY: '1' }, 'egress'],
  [{ NODE_OPTIONS: '--use-env-proxy' }, 'egress'],
  [{ NODE_USE_ENV_PROXY: '1', NO_PROXY: '127.0.0.1' }, undefined],
  [{}, undefined],
])('on Node 24 with HTTP_PROXY and %o, export goes via %s', async (env, via) => {
  const receiver = await receiverForTest();
  const proxy = await listen((incoming, response) => {
    const options = { method: incoming.method, headers: { ...incoming.headers, via: 'egress' } };
    const onward = request(receiver.url + new URL(incoming.url).pathname, options, (answer) => answer.pipe(response));
    incoming.pipe(onward);
  });
  afterFile(proxy.close);
  await pingOnce({ ...receiver.env, HTTP_PROXY: proxy.url, ...env }, undefined, NODE_24);
  expect(receiver.calls()).toHaveLength(1);
  expect(new Set(receiver.requests.map(({ headers }) => headers.via))).toEqual(new Set([via]));
});

describe.skipIf(!NODE_24)("proxy's way to its server", () => {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-egress-'));
  afterFile(() => rmSync(folder, { recursive: true, force: true }));
  const CREDENTIALS = ['staff', 'door'].join(':');
  const EGRESS_KEY = `Basic ${btoa(CREDENTIALS)}`;
  const echo = ({ url, headers }, response) => response.end(`${headers.host.split(':')[0]} ${url}`);

  async function listening(server) {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    return server.address().port;
  }

  /** Every name stands for loopback. The egress proxy notes what it is asked for, and only ever goes to the server. */
  async function through(server, origin, envFor) {
    const port = await listening(server);
    const asked = [];
    const note = ({ url, headers }) => asked.push([url.replace(`:${port}`, ''), headers['proxy-authorization']]);
    const egress = createServer((incoming, response) => {
      note(incoming);
      const options = { host: '127.0.0.1', port, path: new URL(incoming.url).pathname, headers: incoming.headers };
      incoming.pipe(request(options, (answer) => answer.pipe(response)));
    }).on('connect', (incoming, socket) => {
      note(incoming);
      socket.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
      socket.pipe(connect(port, '127.0.0.1').on('error', () => {})).pipe(socket);
    });
    const env = envFor(`http://${CREDENTIALS}@127.0.0.1:${await listening(egress)}`);
    // Keeps our own export away from the egress proxy.
    env.OTEL_METRICS_EXPORTER = 'none';
    const proxy = await startProxy(`${origin}:${port}`, [], {
      env,
      node: NODE_24,
      nodeFlags: ['--require', app('test-names.cjs')],
    });
    const { body } = await send(proxy.url, '//other.test/mcp').whole();
    await proxy.stop();
    return { answer: body.toString(), asked, stderr: proxy.stderr() };
  }

  const ON = { NODE_USE_ENV_PROXY: '1' };
  test.each([
    ['http://mcp.test', ON, [['http://mcp.test//other.test/mcp', EGRESS_KEY]]],
    ['http://mcp.test', { NODE_OPTIONS: '--use-env-proxy' }, [['http://mcp.test//other.test/mcp', EGRESS_KEY]]],
    ['http://mcp.test', { ...ON, NO_PROXY: 'mcp.test' }, []],
    ['http://127.0.0.1', ON, []],
  ])('to %s, with HTTP_PROXY and %o, asks the egress proxy for %j', async (origin, env, asked) => {
    const result = await through(createServer(echo), origin, (url) => ({ HTTP_PROXY: url, ...env }));
    expect(result).toMatchObject({ answer: `${new URL(origin).hostname} //other.test/mcp`, asked });
  });

  test('is a tunnel for HTTPS', async () => {
    const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
    const flags = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=mcp.test -addext subjectAltName=DNS:mcp.test';
    execFileSync('openssl', [...flags.split(' '), '-keyout', key, '-out', cert], { stdio: 'ignore' });
    const server = https.createServer({ key: readFileSync(key), cert: readFileSync(cert) }, echo);
    const result = await through(server, 'https://mcp.test', (url) => ({
      HTTPS_PROXY: url,
      NODE_EXTRA_CA_CERTS: cert,
      ...ON,
    }));
    expect(result).toMatchObject({ answer: 'mcp.test //other.test/mcp', asked: [['mcp.test', EGRESS_KEY]] });
  });

  test('is direct where Node is not asked to follow the variables, and a line says so', async () => {
    const { asked, stderr } = await through(createServer(echo), 'http://mcp.test', (url) => ({ HTTP_PROXY: url }));
    expect([asked, stderr]).toEqual([[], expect.stringContaining('HTTP_PROXY is not used on the way to the server')]);
  });
});
