// Published servers, unmodified. They are only ever pointed at local files and loopback pages.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SSEClientTransport } from '@modelcontextprotocol/client';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startProxy, summaryOf } from '../relay/commands.js';
import { send } from '../relay/http.js';
import { canariesIn, EMAIL, TOKEN } from '../support/canaries.js';
import { listen, until } from '../support/receiver.js';
import { newClient } from '../support/servers.js';
import { startHost } from './apps/host.js';
import { findProgram, freePorts, projectPath, startJaeger } from './programs.js';
import { makeCalls, throughProxy, throughWrap, wrapTransport } from './relay-clients.js';
import { arrived } from './stack.js';

const python = (name) => projectPath(`.cache/python-servers/bin/${name}`);
const nodeProgram = (path) => projectPath(`.cache/node-servers/node_modules/${path}`);
const NODE_24 = process.env.NODE_24 || projectPath('.cache/node-24/bin/node');
const fieldsOf = (span) => span.attributes['mcp_spans.invalid_fields'];

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-spans-servers-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs a server for the length of a test. `commandFor(port)` gives its command line; the port is in PORT too. */
async function serveHttp(commandFor) {
  const [port] = await freePorts(1);
  const [command, ...args] = commandFor(`${port}`);
  const child = spawn(command, args, { env: { PORT: port }, stdio: 'ignore' });
  onTestFinished(() => child.kill('SIGKILL'));
  await until(() => {
    const socket = connect(port, '127.0.0.1');
    return once(socket, 'connect').then(
      () => socket.destroy(),
      () => false,
    );
  });
  return `http://127.0.0.1:${port}`;
}

const serveEverything = (transport) =>
  serveHttp(() => [
    process.execPath,
    `--require=${projectPath('test/backends/apps/loopback.cjs')}`,
    projectPath('node_modules/@modelcontextprotocol/server-everything/dist/index.js'),
    transport,
  ]);

const TIME_CALLS = [
  ['get_current_time', { timezone: 'Europe/Oslo' }],
  ['get_current_time', { timezone: 7 }],
  ['convert_time', { source_timezone: 'UTC', time: EMAIL, target_timezone: 'UTC' }],
  [EMAIL],
];
const serveTime = (port) => [
  python('python'),
  '-c',
  `from mcp_server_time.server import create_server; create_server("UTC").run("streamable-http", host="127.0.0.1", port=${port})`,
];

test.each([
  ['wrap', false],
  ['wrap', true],
  ['proxy', false],
  ['proxy', true],
])('mcp-server-time through %s (2026-07-28: %s)', async (command, modern) => {
  const way = await (command === 'wrap'
    ? throughWrap([python('mcp-server-time')])
    : throughProxy(`${await serveHttp(serveTime)}/mcp`));
  const { replies, spans } = await makeCalls(way, TIME_CALLS, { modern });
  expect(replies[0].content[0].text).toContain('Europe/Oslo');
  expect(spans.map(summaryOf)).toEqual([
    'get_current_time ok',
    'get_current_time invalid_arguments',
    'convert_time tool_error',
    '(unknown) unknown_tool',
  ]);
  expect(fieldsOf(spans[1])).toEqual(['timezone']);
  expect(spans[0].resource['service.name']).toBe('mcp-time');
  expect(spans[0].attributes).toMatchObject({
    'mcp.protocol.version': modern ? '2026-07-28' : '2025-11-25',
    'mcp_spans.client.name': 'test-agent',
    'mcp_spans.effect': 'read',
  });
  expect(canariesIn(way.receiver.bytes())).toEqual([]);
});

test('mcp-server-git through wrap', async () => {
  const repo_path = temporaryFolder();
  const git = (...args) =>
    execFileSync('git', ['-C', repo_path, '-c', 'user.name=A', '-c', `user.email=${EMAIL}`, ...args]);
  git('init', '--quiet');
  writeFileSync(join(repo_path, '.env'), `GITHUB_TOKEN=${TOKEN}\n`);
  git('add', '.env');
  git('commit', '--quiet', '--message', 'Add settings');
  const way = await throughWrap([python('mcp-server-git'), '--repository', repo_path]);
  const { replies, spans } = await makeCalls(way, [
    ['git_show', { repo_path, revision: 'HEAD' }],
    ['git_log', { repo_path, max_count: 'many' }],
    ['git_checkout', { repo_path, branch_name: 'nowhere' }],
  ]);
  expect(replies[0].content[0].text).toContain(TOKEN);
  expect(spans.map(summaryOf)).toEqual(['git_show ok', 'git_log invalid_arguments', 'git_checkout tool_error']);
  expect(fieldsOf(spans[1])).toEqual(['max_count']);
  expect(canariesIn(way.receiver.bytes())).toEqual([]);
});

test('@playwright/mcp, which is bundled, through wrap', async () => {
  const page = await listen((_, response) =>
    response.setHeader('content-type', 'text/html').end(`<h1>Write to ${EMAIL}</h1>`),
  );
  onTestFinished(page.close);
  const folder = temporaryFolder();
  const launchOptions = {
    executablePath: findProgram('chromium'),
    chromiumSandbox: process.getuid() !== 0,
    args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
  };
  writeFileSync(join(folder, 'config.json'), JSON.stringify({ browser: { browserName: 'chromium', launchOptions } }));
  const flags = ['--headless', '--isolated', '--config', join(folder, 'config.json'), '--output-dir', folder];
  const way = await throughWrap([process.execPath, nodeProgram('@playwright/mcp/cli.js'), ...flags]);
  const { replies, spans } = await makeCalls(way, [
    ['browser_navigate', { url: page.url }],
    ['browser_snapshot'],
    ['browser_navigate', { url: 7 }],
    ['browser_fly'],
  ]);
  expect(replies[1].content[0].text).toContain(EMAIL);
  expect(spans.map(summaryOf)).toEqual([
    'browser_navigate ok',
    'browser_snapshot ok',
    'browser_navigate invalid_arguments',
    '(unknown) unknown_tool',
  ]);
  expect(canariesIn(way.receiver.bytes())).toEqual([]);
});

test('@playwright/mcp, which checks Host with its port, through proxy', async () => {
  const flags = ['--headless', '--isolated', '--host', '127.0.0.1', '--output-dir', temporaryFolder()];
  const url = await serveHttp((port) => [
    process.execPath,
    nodeProgram('@playwright/mcp/cli.js'),
    ...flags,
    '--port',
    port,
  ]);
  const way = await throughProxy(`${url}/mcp`);
  const rebound = send(way.url, '/mcp', undefined, { headers: { host: `evil.test:${new URL(way.url).port}` } });
  expect((await rebound.whole()).status).toBe(403);
  expect((await makeCalls(way, [['browser_fly']])).spans.map(summaryOf)).toEqual(['(unknown) unknown_tool']);
});

test("a Python server's redirect for a trailing slash keeps the client behind proxy", async () => {
  const way = await throughProxy(`${await serveHttp(serveTime)}/mcp/`);
  const { spans } = await makeCalls(way, TIME_CALLS.slice(0, 1));
  expect(spans.map(summaryOf)).toEqual(['get_current_time ok']);
});

test.each(['wrap', 'proxy'])('a server on the Go SDK through %s', async (command) => {
  const shop = findProgram('go-shop');
  const way = await (command === 'wrap' ? throughWrap([shop]) : throughProxy(await serveHttp((port) => [shop, port])));
  const { spans } = await makeCalls(way, [
    ['place_order', { sku: 'tea', quantity: 2, email: EMAIL }],
    ['place_order', { sku: 'tea', quantity: EMAIL }],
    ['place_order', { sku: 'rum', quantity: 1 }],
    ['nothing'],
    ['crash'],
  ]);
  expect(spans.map(summaryOf)).toEqual([
    'place_order ok',
    'place_order invalid_arguments',
    'place_order tool_error',
    '(unknown) unknown_tool',
    'crash connection_closed',
  ]);
  expect(fieldsOf(spans[1])).toEqual(['quantity']);
  expect(spans[2].attributes['mcp_spans.error_reason']).toBe('not_found');
  expect(canariesIn(way.receiver.bytes())).toEqual([]);
});

test('server-everything on the old SSE transport, through proxy', async () => {
  const way = await throughProxy(`${await serveEverything('sse')}/sse`, { Transport: SSEClientTransport });
  const { spans } = await makeCalls(way, [
    ['get-sum', { a: 1, b: 2 }],
    ['get-sum', { a: 1 }],
  ]);
  expect(spans.map(summaryOf)).toEqual(['get-sum ok', 'get-sum invalid_arguments']);
});

test('server-everything behind npx, through wrap', async () => {
  const way = await throughWrap(['npx', '--offline', '--prefix', projectPath('.'), 'mcp-server-everything', 'stdio']);
  expect((await makeCalls(way, [['echo', { message: 'hi' }]])).spans.map(summaryOf)).toEqual(['echo ok']);
});

test("one trace in Jaeger runs from a traced client through wrap --propagate to a Python server's own span", async () => {
  const jaeger = await startJaeger();
  onTestFinished(jaeger.stop);
  vi.stubEnv('OTEL_EXPORTER_OTLP_ENDPOINT', jaeger.otlpHttpUrl);
  const { mcp, provider } = startHost('agent');
  onTestFinished(() => mcp.disable());
  const server = [python('python'), projectPath('test/backends/apps/traced_time_server.py')];
  const client = newClient(2);
  await client.connect(wrapTransport(['--propagate'], server, { OTEL_EXPORTER_OTLP_ENDPOINT: jaeger.otlpHttpUrl }));
  const traceId = await provider.getTracer('agent').startActiveSpan('invoke_agent', async (span) => {
    await client.callTool({ name: 'get_current_time', arguments: { timezone: 'UTC' } });
    span.end();
    return span.spanContext().traceId;
  });
  await client.close();
  await provider.shutdown();

  const spans = await arrived(jaeger, traceId, 4);
  const under = (parent) =>
    spans.filter((span) => span.parentSpanId === parent?.spanId).flatMap((span) => [span, ...under(span)]);
  const lineage = under(undefined);
  expect(lineage.map(({ resource, name }) => `${resource['service.name']}: ${name}`)).toEqual([
    'agent: invoke_agent',
    'agent: tools/call get_current_time',
    'mcp-time: tools/call get_current_time',
    'python: tools/call get_current_time',
  ]);
  expect(lineage.slice(1).map(({ parentSpanId }) => parentSpanId)).toEqual(
    lineage.slice(0, -1).map(({ spanId }) => spanId),
  );
});

test('the conformance suite gives the same results through proxy as direct', async () => {
  async function results(url) {
    const folder = temporaryFolder();
    const suite = nodeProgram('@modelcontextprotocol/conformance/dist/index.js');
    await once(spawn(NODE_24, [suite, 'server', '--url', `${url}/mcp`, '-o', folder], { stdio: 'ignore' }), 'exit');
    const checksOf = (run) => JSON.parse(readFileSync(join(folder, run, 'checks.json')));
    const scenarioOf = (run) => run.replace(/-\d{4}-\d\d-\d\dT.*/, '');
    return readdirSync(folder)
      .flatMap((run) => checksOf(run).map(({ id, status }) => `${scenarioOf(run)} ${id} ${status}`))
      .sort((a, b) => a.localeCompare(b));
  }
  const url = await serveEverything('streamableHttp');
  const proxy = await startProxy(url);
  onTestFinished(proxy.stop);
  const direct = await results(url);
  expect(direct.filter((check) => check.endsWith('SUCCESS')).length).toBeGreaterThanOrEqual(13);
  expect(await results(proxy.url)).toEqual(direct);
  expect((await proxy.calls(10)).map(summaryOf)).not.toContainEqual(expect.stringMatching(/closed|abandoned/));
});
