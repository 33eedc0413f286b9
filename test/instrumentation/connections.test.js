import { StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport as HttpClient1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { describe, expect, onTestFinished, test } from 'vitest';
import { settleOpenCalls } from '../../dist/telemetry/open-calls.js';
import { canariesIn, EMAIL, TOKEN } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { listen, until } from '../support/receiver.js';
import { scriptedServer } from '../support/scripted.js';
import { highLevelServer, newClient } from '../support/servers.js';
import { connect, serve, SETUPS } from '../support/setups.js';

const STALE = { requestInit: { headers: { authorization: `Bearer ${TOKEN}` } } };
const AUTO = { versionNegotiation: { mode: 'auto' } };
const summaryOf = ({ name, attributes }) =>
  [
    name,
    ...['mcp_spans.outcome', 'mcp_spans.error_reason', 'http.response.status_code'].flatMap(
      (key) => attributes[key] ?? [],
    ),
  ].join(' ');

/** Once all that was put off has been written. */
async function handshakesOf(host, count = 0, kind = 2) {
  const found = async () =>
    (await host.spans()).filter((span) => span.kind === kind && /^(?:init|server)/.test(span.name));
  await until(async () => (settleOpenCalls('abandoned'), (await found()).length >= count));
  expect(canariesIn(await host.bytes())).toEqual([]);
  return found();
}

async function countsOf(host) {
  const points = (await host.metrics())('mcp_spans.connections');
  return Object.fromEntries(points.map(({ attributes, value }) => [attributes['mcp_spans.outcome'], value]));
}

async function refusing(host, status) {
  const { url, close } = await listen(host.mcp.recordRefusals((_, response) => response.writeHead(status).end()));
  onTestFinished(close);
  return new URL(url);
}

const failToConnect = (client, transport) => expect(client.connect(transport)).rejects.toThrow();

test.each(SETUPS.filter(({ level }) => level === 'McpServer'))(
  'a handshake that succeeds is only counted: $title',
  async (setup) => {
    const host = await startHost();
    await connect(setup, {
      prepare: (server) => host.mcp.instrument(server),
      prepareClient: (c) => host.mcp.instrument(c),
    });
    expect([await host.spans(), await countsOf(host)]).toEqual([[], { ok: 1 }]);
  },
);

describe.each([
  ['SDK 1', 'initialize', () => newClient(1), HttpClient1],
  ['SDK 2', 'initialize', () => newClient(2), StreamableHTTPClientTransport],
  ['2026-07-28', 'server/discover', () => newClient(2, { modern: true }), StreamableHTTPClientTransport],
  ['the old transport', 'initialize', () => newClient(1), SSEClientTransport],
])('a client on %s', (_, name, clientOf, Transport) => {
  test('with a stale token leaves a span on both sides', async () => {
    const host = await startHost();
    await failToConnect(host.mcp.instrument(clientOf()), new Transport(await refusing(host, 401), STALE));
    expect((await handshakesOf(host, 1)).map(summaryOf)).toEqual([`${name} refused unauthenticated 401`]);
    expect((await handshakesOf(host, 1, 3)).map(summaryOf)).toEqual(['initialize refused unauthenticated 401']);
    expect(await countsOf(host)).toEqual({ refused: 1 });
  });

  test('with no credentials has only begun OAuth', async () => {
    const host = await startHost({ options: { methods: 'all' } });
    await failToConnect(host.mcp.instrument(clientOf()), new Transport(await refusing(host, 401)));
    await failToConnect(clientOf(), new Transport(await refusing(host, 503)));
    expect((await handshakesOf(host, 1)).map(summaryOf)).toEqual([`${name} refused unavailable 503`]);
    expect([await handshakesOf(host, 0, 3), await countsOf(host)]).toEqual([[], { refused: 1 }]);
  });
});

test('a handshake that is answered with an error names its client, and quotes nothing', async () => {
  const host = await startHost();
  const error = { code: -32603, message: `connect ECONNREFUSED for ${EMAIL}` };
  await (await scriptedServer(host)).ask('initialize', { clientInfo: { name: 'clerk' } }, { error });
  const spans = await handshakesOf(host, 1);
  expect(spans.map(summaryOf)).toEqual(['initialize error unavailable']);
  expect(spans[0].attributes).toMatchObject({ 'mcp_spans.client.name': 'clerk', 'mcp_spans.server.name': 'depot' });
});

test('a client says that its server is missing or down', async () => {
  const host = await startHost();
  const { url, close } = await listen(() => {});
  await close();
  await failToConnect(host.mcp.instrument(newClient(2)), new StdioClientTransport({ command: '/no/such/server' }));
  await failToConnect(host.mcp.instrument(newClient(1)), new HttpClient1(new URL(url)));
  expect((await handshakesOf(host, 2, 3)).map(summaryOf)).toEqual([
    'initialize connection_closed not_found',
    'initialize connection_closed unavailable',
  ]);
});

test.each(['stateful', 'stateless'])(
  'a client that asks a %s server for a newer protocol first has not failed',
  async (over) => {
    const host = await startHost();
    const prepare = (server) => host.mcp.instrument(server);
    const { transport, url } = await serve({ line: 1, over }, { prepare });
    await transport.close();
    const client = newClient(2, AUTO);
    await client.connect(new StreamableHTTPClientTransport(new URL(url)));
    expect([await handshakesOf(host), await countsOf(host)]).toEqual([[], { ok: 1 }]);
    await client.close();

    await failToConnect(newClient(2, { modern: true }), new StreamableHTTPClientTransport(new URL(url)));
    expect((await handshakesOf(host, 1)).map(summaryOf)).toEqual([expect.stringMatching(/^server\/discover refused/)]);
  },
);

test('failed handshakes get ten spans a second, and are all counted', async () => {
  const host = await startHost();
  const handler = host.mcp.recordRefusals(async () => new Response(null, { status: 403 }));
  const body = JSON.stringify(Array.from({ length: 25 }, (_, id) => ({ jsonrpc: '2.0', id, method: 'initialize' })));
  await handler(new Request('http://127.0.0.1/mcp', { method: 'POST', body }));
  expect([(await handshakesOf(host, 10)).length, await countsOf(host)]).toEqual([10, { refused: 25 }]);
});

test('a handshake that gets through a guard is counted once', async () => {
  const host = await startHost();
  const handler = createMcpHandler(() => host.mcp.instrument(highLevelServer(2)));
  const { url, close } = await listen(host.mcp.recordRefusals(toNodeHandler(handler)));
  onTestFinished(close);
  await newClient(2, AUTO).connect(new StreamableHTTPClientTransport(new URL(url)));
  expect([await handshakesOf(host), await countsOf(host)]).toEqual([[], { ok: 1 }]);
});
