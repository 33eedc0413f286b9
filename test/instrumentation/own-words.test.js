import { fromJsonSchema } from '@modelcontextprotocol/server';
import fc from 'fast-check';
import * as dimensional from 'mcp-spans/dimensional';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { VOCABULARY } from '../../dist/answers/outline/vocabulary.js';
import { EMAIL } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { answered, failed, scriptedServer, tool } from '../support/scripted.js';
import { text } from '../support/servers.js';
import { connect, SETUPS } from '../support/setups.js';

const [OUTLINE, TOOL, UNDECLARED] = ['error_outline', 'tool_outline', 'undeclared_fields'].map(
  (name) => `mcp_spans.${name}`,
);

const TOOLS = [
  tool('search_tickets', ['query', 'payment_method_id', 'grace_period', 'hiv_status', 'categories']),
  { ...tool('bookFlight', ['cabin']), outputSchema: { properties: { seatMap: {} } } },
  {
    name: 'route',
    description: 'Ask Halvorsen',
    inputSchema: { properties: { owner: { enum: ['ingrid'], default: 'oskar', description: 'Lindqvist' } } },
  },
];

async function start(options, tools = TOOLS) {
  const host = await startHost(options);
  return { host, ...(await scriptedServer(host, tools)) };
}

test.each([
  ['payment method not found', 'payment method not found'],
  ['Payment failed for flights', 'Payment failed for flights'],
  ["Please use 'search_tickets' first", 'Please use search_tickets first'],
  ['no such category or seat', 'no such category or seat'],
  ['ingrid oskar Lindqvist Halvorsen not found', '… not found'],
  ['No user Grace here', 'No user … here'],
  ['grace hopper not found', '… not found'],
  ['Unknown user grace', 'Unknown user …'],
  ['the grace period has expired', 'the grace period has expired'],
  ['status is hiv', 'status is …'],
  ['no pAyMeNt found', 'no … found'],
])("with the server's own words, %j is outlined as %j", async (message, outline) => {
  expect((await (await start()).call('route', {}, failed(message)))[OUTLINE]).toBe(outline);
});

test.each([
  ['list_tickets', 'list_tickets'],
  ['cancelFlights', 'cancelFlights'],
  ['get_ingrid_halvorsen_ticket', 'get_…_ticket'],
  ['getIngridHalvorsenTicket', 'get…Ticket'],
  ['delete-ticket-4111', 'delete-ticket-…'],
  ['find user@example.com', 'find …'],
  ['get_filé', 'get_…'],
  ['ingrid', undefined],
  ['get_'.repeat(40), undefined],
])('the unknown tool %j is outlined as %j', async (name, outline) => {
  const span = await (await start()).call(name, {}, failed('What?'));
  expect([span['gen_ai.tool.name'], span[TOOL]]).toEqual(['(unknown)', outline]);
});

test.each(SETUPS.filter(({ over }) => over === 'memory' || over === 'stateless'))('on $title', async (setup) => {
  const host = await startHost();
  const { call } = await connect(setup, { prepare: (server) => host.mcp.instrument(server) });
  await call('list_skus', {});
  await call('get_order', { order_id: 'ord_1', max_results: 5, [EMAIL]: 1 });
  await call('search', { max_results: 5 });
  await call('refund', { max_results: 5 });
  const spans = (await host.calls(4)).map(({ attributes }) => [attributes[TOOL], attributes[UNDECLARED]]);
  const neither = [undefined, undefined];
  expect(spans).toEqual([['list_skus', undefined], [undefined, ['max_results']], neither, neither]);
});

const named = { properties: { a: {} } };
test.each([
  [named, ['b', 'c']],
  [{ ...named, additionalProperties: false }, ['b', 'c']],
  [{ anyOf: [named, { $ref: '#/$defs/B' }], $defs: { B: { properties: { b: {} } } } }, ['c']],
  [{ ...named, additionalProperties: {} }, undefined],
  [{ ...named, patternProperties: { '.': {} } }, undefined],
  [{ ...named, allOf: [{ $ref: 'other.json' }] }, undefined],
  [{ properties: {} }, undefined],
])('the schema %j leaves undeclared %j', async (inputSchema, fields) => {
  const { call } = await start({}, [{ name: 'act', inputSchema }]);
  expect((await call('act', { a: 1, b: 2, c: 3 }, answered('7')))[UNDECLARED]).toEqual(fields);
});

test.each([
  ['Zod 3', 1, z3.object({ a: z3.number() }), ['b']],
  ['Zod 3, passing others through', 1, z3.object({ a: z3.number() }).passthrough(), undefined],
  ['a strict object', 2, z.strictObject({ a: z.number() }), ['b']],
  ['a Standard Schema', 2, fromJsonSchema({ type: 'object', ...named }), ['b']],
])('%s', async (_, line, inputSchema, fields) => {
  const host = await startHost();
  const prepare = (server) => void host.mcp.instrument(server).registerTool('act', { inputSchema }, () => text('7'));
  await (await connect({ line }, { prepare })).call('act', { a: 1, b: 2 });
  expect((await host.calls(1))[0].attributes[UNDECLARED]).toEqual(fields);
});

test('at most ten undeclared fields are named', async () => {
  const args = Object.fromEntries(Array.from({ length: 12 }, (_, index) => [`flag${index}`, true]));
  expect((await (await start()).call('route', args, answered('7')))[UNDECLARED]).toHaveLength(10);
});

test("a definition's hash changes with any part of it, but not with its order", async () => {
  const { name, description, inputSchema } = TOOLS[2];
  const { host, ask } = await start();
  const tools = [TOOLS[2], { inputSchema, description, name }, { ...TOOLS[2], description: 'Ask nobody' }];
  await ask('tools/list', {}, { result: { tools } });
  const [first, reordered, changed] = (await host.spans())[0].attributes['mcp_spans.tool_definition_hashes'];
  expect([reordered, changed === first]).toEqual([first, false]);
  expect(first).toMatch(/^[\da-f]{12}$/);
});

describe.each([
  ['the dimensional entry', { entry: dimensional }],
  ['the dimensional processor', { redacting: true, processorEntry: dimensional }],
])('%s', (_, options) => {
  test('exports neither outlines nor undeclared fields', async () => {
    const { call } = await start(options);
    const spans = [await call('list_tickets', {}, failed('No ticket')), await call('route', { b: 1 }, answered('7'))];
    expect(spans.flatMap(Object.keys).filter((key) => [OUTLINE, TOOL, UNDECLARED].includes(key))).toEqual([]);
  });
});

const OWN = 'search ticket tickets payment payments flight flights cabin seat category categories route owner'.split(
  ' ',
);
const LISTED = Object.values(VOCABULARY).flatMap((words) => [...words]);
const FOREIGN = ['ingrid', 'Halvorsen', 'oskar', 'hiv', 'Łódź', '4111', EMAIL];
const wordsIn = (value = '') =>
  String(value)
    .split(/[^\p{L}\p{N}]+|(?<=[a-z])(?=[A-Z])/u)
    .filter(Boolean);

describe.each([
  ['the instrumentation', (redact) => ({ options: { redact } })],
  ['the processor', (redact) => ({ redacting: { redact } })],
])('with rules given to %s', (_, given) => {
  test.each([
    [{}, []],
    [{ patterns: [/payments?/i, /cabin.seat/] }, ['payment', 'payments']],
    [{ allowFields: ['query'] }, OWN],
    [{ tools: { route: 'both' } }, []],
  ])('%o, only words that they and the server vouch for leave', async (redact, removed) => {
    const { call } = await start(given(redact));
    const english = LISTED.filter((word) => /^[a-z]+$/.test(word));
    const allowed = new Set([...english, ...OWN].filter((word) => !removed.includes(word)));
    const word = fc.oneof(fc.constantFrom(...OWN), fc.constantFrom(...english), fc.constantFrom(...FOREIGN));
    let kept = 0;
    const holds = async (words, separator) => {
      const name = words.join(separator);
      const unknown = await call(name, {}, failed('?'));
      const known = await call('route', { [name]: 1 }, failed(words.join(' ')));
      const shown = [unknown[TOOL], known[OUTLINE]].flatMap((outline) => wordsIn(outline));
      expect(shown.filter((shownWord) => !allowed.has(shownWord))).toEqual([]);
      if (redact.patterns) expect([unknown[TOOL], known[OUTLINE], known[UNDECLARED]].join()).not.toMatch(/cabin.seat/);
      const keys = Object.keys(JSON.parse(known['gen_ai.tool.call.arguments'] ?? '{}'));
      expect(keys).toEqual(expect.arrayContaining(known[UNDECLARED] ?? []));
      kept += shown.length;
    };
    const examples = [[['get', 'cabin', 'seat'], '_']];
    const names = [fc.array(word, { minLength: 2, maxLength: 5 }), fc.constantFrom('_', '-', ' ', '.')];
    await fc.assert(fc.asyncProperty(...names, holds), { seed: 19, numRuns: 20, examples });
    expect(kept > 0).toBe(!redact.allowFields);
  });
});
