import { describe, expect, test } from 'vitest';
import { sampleKey } from '../../dist/privacy/examples/value-examples.js';
import { ATTR, SCOPE_NAME } from '../../dist/telemetry/attributes.js';
import { randomId } from './otlp.js';
import { throughCollector, useStack } from './stack.js';

const stack = useStack();
const EMAIL = 'odile.marlowe@example.com';

async function passOne(span) {
  const { spans, wire } = await throughCollector(stack, [span]);
  return { ...spans[0], wire };
}

describe('a span from another SDK', () => {
  test('keeps what explains a call, with its types', async () => {
    const attributes = {
      'mcp.method.name': 'tools/call',
      'gen_ai.tool.name': 'searchOrders',
      'gen_ai.usage.input_tokens': 1200,
      'jsonrpc.request.id': '7',
      'error.type': 'tool_error',
      'rpc.response.status_code': '-32602',
      'http.request.method': 'POST',
      'http.response.status_code': 500,
      'http.route': '/orders/:id',
      'server.address': 'shop.internal',
      'server.port': 8443,
      'db.system.name': 'postgresql',
      'app.orderId': '7c9e6679-7425-40de-944b-e07fc1f90ae7',
      'app.cacheHit': true,
      'app.ratio': 0.25,
    };
    const resource = { 'service.name': 'shop', 'service.version': '1.4.2', 'telemetry.sdk.language': 'python' };
    const status = { code: 2, message: 'tool_error' };
    const span = await passOne({ name: 'tools/call searchOrders', attributes, resource, status });
    expect(span).toMatchObject({ name: 'tools/call searchOrders', scope: 'foreign-sdk', status });
    expect(span.attributes).toEqual(attributes);
    expect(span.resource).toEqual(resource);
  });

  test.each([
    ATTR.arguments,
    ATTR.result,
    'mcp.request.argument.city',
    'tool.parameters',
    'toolArguments',
    'mcp.response.value',
    'input.value',
    'traceloop.entity.output',
  ])('loses the body in %s, even if no rule matches it', async (name) => {
    const attributes = { [name]: 'Marlowe' };
    const span = await passOne({ attributes, events: [{ attributes }] });
    expect(span.attributes).toEqual({});
    expect(span.wire).not.toContain('Marlowe');
  });

  test.each([
    ['JSON text', '{"who":"Marlowe"}'],
    ['JSON inside JSON', JSON.stringify([JSON.stringify({ who: 'Marlowe' })])],
    ['a Python dict', "{'who': 'Marlowe'}"],
    ['a map', { who: 'Marlowe' }],
    ['a sentence', 'please tell Marlowe about the refund'],
    ['a sentence in Japanese', 'Marloweさんに返金の件を伝えてください'],
    ['a URL’s query', 'https://shop.example/find?who=Marlowe'],
    ['a command line', ['node', 'server.js', '--pass', 'Marlowe']],
  ])('loses %s under any name', async (_, fact) => {
    const { wire } = await passOne({ attributes: { fact } });
    expect(wire).not.toContain('Marlowe');
  });

  test.each([
    ['bytes whose base64 is padded', Buffer.from('Marlowe')],
    ['a key with separators', [11, 14, 13].map((length) => sampleKey(length)).join('/')],
    ['a card number sent as an integer', 4111111111111111],
    ['a card number of 19 digits', '4111111111111111110'],
    ['a card number in full-width digits', '４１１１ １１１１ １１１１ １１１１'],
    ['a card number with no-break spaces', '4111\u00a01111\u00a01111\u00a01111'],
    ['a phone number with no-break spaces', '+44\u00a07700\u00a0900123'],
    ['a phone number after 00', '0044 7700 900123'],
  ])('loses %s', async (_, fact) => {
    const { attributes } = await passOne({ attributes: { fact } });
    expect(attributes).toEqual({ fact: '[redacted]' });
  });

  test.each([
    ['resources/read crm://people/Marlowe', 'resources/read crm://[redacted]'],
    ['MCP resources/subscribe Marlowe', 'MCP resources/subscribe [redacted]'],
    ['read crm://people/Marlowe', 'read crm://[redacted]'],
    ['resources/read', 'resources/read'],
  ])('keeps only the scheme of a resource in %s', async (name, expected) => {
    const attributes = { [ATTR.resourceUri]: 'crm://people/Marlowe' };
    const span = await passOne({ name, attributes, events: [{ attributes }] });
    expect(span).toMatchObject({ name: expected, attributes: { [ATTR.resourceUri]: 'crm://[redacted]' } });
    expect(span.wire).not.toContain('Marlowe');
  });

  test.each([
    ['a URI that is no text', { [ATTR.resourceUri]: ['crm://people/Marlowe'] }],
    ['a name after a title', { fact: 'Dr. Odile Marlowe' }],
    ['a login', { 'issue.assignee': 'Marlowe88' }],
    ['a drug', { fact: 'Marlowestatin' }],
  ])('loses %s', async (_, attributes) => {
    expect((await passOne({ attributes })).wire).not.toContain('Marlowe');
  });

  test('loses its links, and all trace state but the sampling threshold', async () => {
    const span = await passOne({ traceState: 'vendor=Marlowe,ot=th:8', links: [{}] });
    expect(span.links).toBeUndefined();
    expect(span.wire).toContain('ot=th:8');
    expect(span.wire).not.toContain('Marlowe');
  });

  test('cannot use the names that the processors skip', async () => {
    const skipped = { '·scrubbed': { fact: EMAIL }, '·name': EMAIL, 'redaction.masked.keys': EMAIL };
    const attributes = { ...skipped, [ATTR.argsHash]: EMAIL };
    const { wire } = await passOne({ attributes, resource: skipped, events: [{ attributes }] });
    expect(wire).not.toContain(EMAIL);
  });

  test('is accepted with empty names and values', async () => {
    const attributes = { '': 'nameless', nothing: null, list: [], map: {}, blank: '' };
    const span = await passOne({ name: '', scope: { name: '' }, attributes, events: [{ name: '' }] });
    expect(span.attributes.blank).toBe('');
  });
});

describe('a span from mcp-spans', () => {
  // Each of these would be changed on another SDK's span.
  const scrubbed = {
    [ATTR.arguments]: '{"to":"[redacted]","limit":5}',
    [ATTR.result]: '{"content":[{"type":"text","text":{"id":"ord_1"}}]}',
    [ATTR.sessionId]: 's_0123456789abcdef',
    [ATTR.argsHash]: '012345678901',
    [ATTR.requestId]: '4111111111111111',
    [ATTR.clientName]: 'Claude Desktop',
    [ATTR.errorOutline]: 'Entity with name … was not found: try again',
    [ATTR.codeFile]: 'src/home/widgets/list.js',
    [ATTR.resourceUri]: 'crm://people/{id}?fields={fields}',
    [ATTR.prompt]: 'Weekly Review',
    [ATTR.taskId]: 't_4111111111111111',
    [ATTR.serverVersion]: '12.4.1.7',
  };
  const ours = { scope: { name: SCOPE_NAME }, name: 'tools/call send_email' };

  test('keeps its bodies, hashes, ids and link', async () => {
    const link = { traceId: randomId(16), spanId: randomId(8) };
    const span = await passOne({ ...ours, attributes: scrubbed, links: [link] });
    expect(span.attributes).toEqual(scrubbed);
    expect(span).toMatchObject({ name: ours.name, links: [link] });
  });

  test('keeps why the call failed, with its types', async () => {
    const attributes = {
      [ATTR.errorReason]: 'not_found',
      [ATTR.upstreamStatus]: 404,
      [ATTR.codeLine]: 12,
      [ATTR.unflaggedError]: true,
      [ATTR.textBytes]: 120,
      [ATTR.mediaBytes]: 0,
      [ATTR.retry]: 'after_error',
    };
    const status = { code: 2, message: 'error' };
    const span = await passOne({ ...ours, name: 'resources/read crm://people/{id}', attributes, status });
    expect(span).toMatchObject({ name: 'resources/read crm://people/{id}', status });
    expect(span.attributes).toEqual(attributes);
  });

  test('loses what a handler added to it', async () => {
    const added = { 'app.password': 'Marlowe', 'app.input': 'Marlowe', 'app.items': 3 };
    const events = [{ name: 'exception', attributes: { 'exception.message': 'Marlowe' } }];
    const span = await passOne({ ...ours, attributes: { ...scrubbed, ...added }, events });
    expect(span.attributes).toEqual({ ...scrubbed, 'app.password': '[secret]', 'app.items': 3 });
    expect(span.wire).not.toContain('Marlowe');
  });

  test('lends nothing to the next span of the request', async () => {
    const { spans } = await throughCollector(stack, [{ ...ours, attributes: scrubbed }, {}, ours]);
    expect(spans.map(({ attributes }) => attributes)).toEqual([scrubbed, {}, {}]);
  });
});
