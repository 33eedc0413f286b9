import { ResourceTemplate as Template1 } from '@modelcontextprotocol/sdk/server/mcp.js';
import {
  CreateMessageRequestSchema,
  ElicitRequestSchema,
  GetPromptRequestSchema,
  ListPromptsRequestSchema,
} from '@modelcontextprotocol/sdk/types.js';
import { ResourceTemplate as Template2 } from '@modelcontextprotocol/server';
import { trace } from '@opentelemetry/api';
import { McpInstrumentation } from 'mcp-spans';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { matchesTemplate } from '../../dist/methods/uri-template.js';
import { canariesIn, EMAIL, SENTENCE } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { until } from '../support/receiver.js';
import { text } from '../support/servers.js';
import { connect, connectRaw, post, serve } from '../support/setups.js';

const NAME = 'maria.canary';
const [SERVER, CLIENT] = [2, 3];
const ignore = () => {};
const QUESTION = { messages: [{ role: 'user', content: { type: 'text', text: SENTENCE } }], maxTokens: 9 };
const FORM = { message: SENTENCE, requestedSchema: { type: 'object', properties: { who: { type: 'string' } } } };

const withMore = (line) => (server) => {
  const argsSchema = line === 1 ? { who: z.string() } : z.object({ who: z.string() });
  server.registerPrompt('greet', { argsSchema }, ({ who }) => ({
    messages: [{ role: 'user', content: { type: 'text', text: who } }],
  }));
  const people = new (line === 1 ? Template1 : Template2)('crm://people/{name}', { list: undefined });
  server.registerResource('people', people, {}, (uri, { name }) => {
    if (name !== NAME) throw new Error(`Person ${EMAIL} not found`);
    return { contents: [{ uri: uri.href, text: SENTENCE }] };
  });
  server.registerTool('ask', {}, async (handler) => {
    const sampling = { method: 'sampling/createMessage', params: QUESTION };
    await (line === 1 ? handler.sendRequest(sampling, z.any()) : handler.mcpReq.send(sampling));
    await server.server.elicitInput(FORM, { relatedRequestId: handler.requestId ?? handler.mcpReq.id });
    return text('1');
  });
};

const answering = (line, onAsked) => (client) => {
  client.setRequestHandler(line === 1 ? CreateMessageRequestSchema : 'sampling/createMessage', () => {
    onAsked?.();
    return { role: 'assistant', model: 'm', content: { type: 'text', text: SENTENCE } };
  });
  client.setRequestHandler(line === 1 ? ElicitRequestSchema : 'elicitation/create', () => ({
    action: 'accept',
    content: { who: EMAIL },
  }));
};

async function startAll(setup, { methods = 'all', own, onAsked, redacting } = {}) {
  const host = await startHost({ options: { methods }, redacting });
  host.mcp.enable();
  const peer = await connect(setup, {
    prepare: withMore(setup.line),
    prepareClient: answering(setup.line, onAsked && (() => onAsked(host))),
    serverOptions: own,
    clientOptions: { ...own, capabilities: { sampling: {}, elicitation: { form: {} } } },
  });
  return { host, ...peer };
}

const summaryOf = (spans, kind, methods) =>
  spans
    .filter((span) => span.kind === kind && methods.test(span.name))
    .map(({ name, attributes }) => [name, attributes['mcp_spans.outcome'], attributes['mcp.resource.uri']]);

const WAYS = [1, 2].flatMap((line) => ['memory', 'stdio', 'stateful'].map((over) => ({ line, over })));

describe.each([...WAYS, { line: 2, over: 'stateless', modern: true }])('SDK $line over $over', (setup) => {
  test.each([false, true])('prompts and resources are named only as the server has them', async (redacting) => {
    const { host, client } = await startAll(setup, { redacting });
    await client.getPrompt({ name: 'greet', arguments: { who: EMAIL } });
    await client.getPrompt({ name: NAME }).catch(ignore);
    await client.listResourceTemplates();
    await client.readResource({ uri: `crm://people/${NAME}` });
    await client.readResource({ uri: `crm://people/${NAME}2` }).catch(ignore);
    await client.readResource({ uri: `file:///home/${NAME}/notes` }).catch(ignore);
    if (!setup.modern) await client.ping();

    const spans = await host.spans();
    for (const kind of [SERVER, CLIENT]) {
      expect(summaryOf(spans, kind, /^(?:prompts|resources|ping|notifications)/)).toEqual([
        ['prompts/get greet', 'ok', undefined],
        ['prompts/get', 'error', undefined],
        ['resources/templates/list', 'ok', undefined],
        ['resources/read', 'ok', 'crm://people/{name}'],
        ['resources/read', 'error', 'crm://people/{name}'],
        ['resources/read', 'error', 'file://[redacted]'],
      ]);
    }
    const [read, failed] = spans.filter(({ name, kind }) => name === 'resources/read' && kind === SERVER);
    expect(spans.find(({ spanId }) => spanId === read.parentSpanId).kind).toBe(CLIENT);
    expect(read.attributes['mcp_spans.response_bytes']).toBeGreaterThan(SENTENCE.length);
    expect(read.attributes['gen_ai.operation.name']).toBeUndefined();
    expect(failed.attributes).toMatchObject({ 'mcp_spans.error_reason': 'not_found', 'error.type': '-32603' });
    const durations = (await host.metrics())('mcp.server.operation.duration').map(({ attributes }) => attributes);
    expect(durations.flatMap((dimensions) => dimensions['gen_ai.prompt.name'] ?? [])).toEqual(['greet']);
    expect(canariesIn((await host.bytes()) + JSON.stringify(durations))).toEqual([]);
  });
});

test.each(WAYS)('SDK $line over $over: what a tool asks of its client nests under it', async (setup) => {
  const { host, call } = await startAll(setup, { onAsked: ({ tracer }) => tracer.startSpan('model').end() });
  expect(await call('ask', {})).toEqual(text('1'));
  const spans = await host.spans();
  const lineage = (span) => (span ? [...lineage(spans.find((s) => s.spanId === span.parentSpanId)), span] : []);
  const pathTo = (span) => lineage(span).map(({ name, kind }) => [name, kind]);
  const toTool = [CLIENT, SERVER].map((kind) => ['tools/call ask', kind]);
  const asked = (method) => [...toTool, [method, CLIENT], [method, SERVER]];
  expect(pathTo(spans.find(({ name }) => name === 'model'))).toEqual([
    ...asked('sampling/createMessage'),
    ['model', 1],
  ]);
  const elicited = spans.filter(({ name }) => name === 'elicitation/create');
  expect(pathTo(elicited.find(({ kind }) => kind === SERVER))).toEqual(asked('elicitation/create'));
  expect(elicited.map(({ attributes }) => attributes['jsonrpc.request.id'])).toEqual(['1', '1']);
  expect(canariesIn(await host.bytes())).toEqual([]);
});

test("beside SDK 2's own tracing, every request has one span a side", async () => {
  const { host, client, call } = await startAll({ line: 2 }, { own: { openTelemetry: true } });
  trace.setGlobalTracerProvider(host.provider);
  onTestFinished(() => trace.disable());
  await client.getPrompt({ name: 'greet', arguments: { who: 'x' } });
  await call('ask', {});
  await client.ping();
  const spans = (await host.spans()).filter(({ name }) => !name.startsWith('notifications'));
  const scopesOf = (method) => spans.filter(({ name }) => name.startsWith(method)).map(({ scope }) => scope);
  for (const method of ['initialize', 'prompts/get', 'tools/call', 'sampling', 'elicitation']) {
    expect(scopesOf(method), method).toEqual(['mcp-spans', 'mcp-spans']);
  }
  expect(scopesOf('ping')).toHaveLength(2);
  expect(scopesOf('ping')).not.toContain('mcp-spans');
});

test('a list of methods adds only those, and a request that is not traced is sent as it was', async () => {
  const { host, client, transport } = await startAll({ line: 1 }, { methods: ['prompts/get'] });
  const send = vi.spyOn(transport, 'send');
  await client.listResourceTemplates();
  await client.getPrompt({ name: 'greet', arguments: { who: 'x' } });
  expect((await host.spans()).map(({ name }) => name)).toEqual(['prompts/get greet', 'prompts/get greet']);
  expect(send.mock.calls.map(([{ params }]) => params?._meta !== undefined)).toEqual([false, true]);
});

test('MCP_SPANS_METHODS stands in for the option, and a slip in either throws', async () => {
  expect(() => new McpInstrumentation({ methods: ['prompts/gett'] })).toThrow(/"prompts\/gett"/);
  expect(() => new McpInstrumentation({ methods: ['resource/read'] })).toThrow(/"resource\/read"/);
  expect(() => new McpInstrumentation({ methods: ['notifications/progress'] })).toThrow(/notification/);
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('MCP_SPANS_METHODS', 'everything');
  expect(() => new McpInstrumentation()).toThrow(/MCP_SPANS_METHODS names "everything"/);
  vi.stubEnv('MCP_SPANS_METHODS', 'ping, acme/search,');
  const host = await startHost();
  const peer = await connectRaw({}, { prepare: (server) => host.mcp.instrument(server) });
  for (const [id, method] of ['ping', 'acme/search', 'acme/other'].entries()) await peer.send({ id, method });
  await until(() => peer.replies.length === 3);
  expect((await host.spans()).map(({ name }) => String(name)).sort()).toEqual(['acme/search', 'ping']);
});

test('a method that the caller invented is not named', async () => {
  const host = await startHost({ options: { methods: 'all' } });
  const peer = await connectRaw({}, { prepare: (server) => host.mcp.instrument(server) });
  await peer.send({ id: 1, method: `find/${NAME}` });
  await until(() => peer.replies.length === 1);
  expect(summaryOf(await host.spans(), SERVER, /./)).toEqual([['_OTHER', 'error', undefined]]);
  expect(canariesIn(await host.bytes())).toEqual([]);
});

test('a low-level server that answers for any prompt vouches only for those it lists', async () => {
  const host = await startHost({ options: { methods: ['prompts/get'] } });
  const prepare = (server) => {
    server.registerCapabilities({ prompts: {} });
    server.setRequestHandler(ListPromptsRequestSchema, () => ({ prompts: [{ name: 'greet' }] }));
    server.setRequestHandler(GetPromptRequestSchema, () => ({ messages: [] }));
    return host.mcp.instrument(server);
  };
  const { client } = await connect({ line: 1, level: 'Server' }, { prepare });
  await client.listPrompts();
  for (const name of ['greet', NAME]) await client.getPrompt({ name });
  expect((await host.spans()).map(({ name }) => name)).toEqual(['prompts/get greet', 'prompts/get']);
});

test.each([
  ['crm://people/{name}', 'crm://people/ada', true],
  ['crm://people/{name}', 'crm://people/ada/notes', false],
  ['crm://people/{name}', 'crm://people/', false],
  ['crm://{team}/{name}.json', 'crm://a.b/c.json.json', true],
  ['file:///{+path}', 'file:///a/b/c', true],
  ['db://rows{?limit,after}', 'db://rows', true],
  ['db://rows{?limit,after}', 'db://rows?limit=3', true],
  ['db://rows{?limit,after}', 'db://rowset', false],
  ['x://{+a}{+b}{+c}{+d}{+e}!', `x://${'a'.repeat(2000)}`, false],
])('the template %s on %s', (template, uri, matches) => {
  expect(matchesTemplate(template, uri)).toBe(matches);
});

describe('session durations', () => {
  const sessionsOf = (host, side) => host.metrics().then((points) => points(`mcp.${side}.session.duration`)[0]);

  test.each([1, 2])('SDK %i records them on both sides, with the network', async (line) => {
    const host = await startHost();
    host.mcp.enable();
    const { client, call, transport, url } = await connect({ line, over: 'stateful' });
    await call('search', {});
    await transport.terminateSession();
    await client.close();
    const shared = {
      'mcp.protocol.version': '2025-11-25',
      'network.transport': 'tcp',
      'network.protocol.name': 'http',
    };
    const address = { 'server.address': '127.0.0.1', 'server.port': Number(new URL(url).port) };
    expect(await sessionsOf(host, 'server')).toMatchObject({ attributes: shared, value: { count: 1 } });
    expect((await sessionsOf(host, 'client')).attributes).toEqual({ ...shared, ...address });
    expect((await host.metrics())('mcp.client.operation.duration')).toMatchObject([
      { attributes: { ...shared, ...address } },
    ]);
  });

  test('one that cuts a call short has an error type', async () => {
    const host = await startHost();
    host.mcp.enable();
    const onEnter = vi.fn();
    const { client, call } = await connect({}, { onEnter });
    void call('wait', { ms: 60_000 });
    await until(() => onEnter.mock.calls.length);
    await client.close();
    for (const side of ['server', 'client']) {
      expect((await sessionsOf(host, side)).attributes['error.type']).toBe('connection_closed');
    }
  });

  test('stateless HTTP has none', async () => {
    const host = await startHost();
    const { url } = await serve({ line: 1, over: 'stateless' }, { prepare: (server) => host.mcp.instrument(server) });
    for (let count = 0; count < 3; count++) await post(url, { name: 'search' });
    await host.calls(3);
    expect((await host.metrics())('mcp.server.session.duration')).toEqual([]);
  });
});
