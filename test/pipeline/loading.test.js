import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, test } from 'vitest';
import { canariesIn, CARD, EMAIL, PASSWORD, PHONE, SENTENCE, TOKEN } from '../support/canaries.js';
import { app, pingOnce, PRELOAD, receiverForTest, run, temporaryFolder } from './child.js';

const SERVERS = ['sdk1.mjs', 'sdk1.cjs', 'sdk2.mjs', 'sdk2.cjs'];

function expectCallWithChild({ spans }) {
  const names = spans.map(({ name }) => name);
  expect(names.toSorted()).toEqual(['query', 'tools/call ping']);
  expect(spans[names.indexOf('query')].parentSpanId).toBe(spans[names.indexOf('tools/call ping')].spanId);
}

describe.each(['--import', '--require'])('%s', (flag) => {
  test.each(SERVERS)('mcp-spans/register traces %s', async (server) => {
    const receiver = await receiverForTest();
    const child = await pingOnce(receiver.env, [flag, 'mcp-spans/register', app(server)]);
    expectCallWithChild(receiver);
    expect(child.stderr).toBe('');
  });

  test.each(SERVERS)('a NodeSDK set-up file traces %s', async (server) => {
    const receiver = await receiverForTest();
    await pingOnce({ OWN_ENDPOINT: receiver.url, OWN_INSTRUMENTATION: '1' }, [flag, app('node-sdk.cjs'), app(server)]);
    expectCallWithChild(receiver);
  });
});

test.each([
  [[app('same-file.mjs'), '1']],
  [[app('same-file.mjs'), '2']],
  [[app('first-import.mjs')]],
  [[app('imports-register.mjs')]],
  [['--import', 'tsx', ...PRELOAD, app('sdk2.cts')]],
  [[...PRELOAD, app('same-file.mjs'), '1']],
])('tracing starts with %j', async (args) => {
  const receiver = await receiverForTest();
  await pingOnce(receiver.env, args);
  expectCallWithChild(receiver);
});

test('the preload says why it records nothing of a bundle', async () => {
  const outfile = join(temporaryFolder(), 'bundle.cjs');
  await build({ entryPoints: [app('sdk1.cjs')], outfile, bundle: true, minify: true, platform: 'node' });
  const child = await pingOnce((await receiverForTest()).env, [...PRELOAD, outfile]);
  expect(child.warnings()).toEqual([expect.stringContaining('instrument()')]);
});

test('code that starts the full entry point under the dimensional preload brings no body back', async () => {
  const receiver = await receiverForTest();
  await pingOnce(receiver.env, ['--import', 'mcp-spans/register/dimensional', app('same-file.mjs'), '2']);
  expectCallWithChild(receiver);
  expect(receiver.bytes()).not.toContain('gen_ai.tool.call.');
});

describe('beside a provider of the program', () => {
  const own = ['--import', app('node-sdk.cjs')];

  test.each([
    ['before', ['--require', app('node-sdk.cjs'), ...PRELOAD]],
    ['after', ['--require', 'mcp-spans/register', ...own]],
  ])('set %s ours, we export the call, it exports the rest, and one line says so', async (_, flags) => {
    const [ours, theirs] = [await receiverForTest(), await receiverForTest()];
    const child = await pingOnce({ ...ours.env, OWN_ENDPOINT: theirs.url }, [...flags, app('sdk1.mjs')]);
    expect(ours.spans).toMatchObject([{ name: 'tools/call ping' }]);
    expect(theirs.spans).toMatchObject([{ name: 'query', parentSpanId: ours.spans[0].spanId }]);
    expect(child.warnings()).toEqual([expect.stringContaining('its own tracer provider')]);
  });

  test('that registers its own McpInstrumentation, the call goes there alone', async () => {
    const [ours, theirs] = [await receiverForTest(), await receiverForTest()];
    const env = { ...ours.env, OWN_ENDPOINT: theirs.url, OWN_INSTRUMENTATION: '1' };
    await pingOnce(env, [...PRELOAD, ...own, app('sdk2.mjs')]);
    expect(ours.spans).toEqual([]);
    expectCallWithChild(theirs);
  });
});

describe.each(['mcp-spans/register', 'mcp-spans/register/dimensional'])('%s on a published server', (preload) => {
  const PRIVATE = `${SENTENCE}: ${EMAIL}, ${PHONE}, ${CARD}, ${TOKEN}`;

  async function trace(bin, args, env, calls) {
    const receiver = await receiverForTest();
    const child = run(['--import', preload, `node_modules/.bin/${bin}`, ...args], { ...receiver.env, ...env });
    await child.initialize();
    for (const [name, input] of calls) await child.call(name, input);
    await child.close();
    expect(canariesIn(child.stdout)).not.toEqual([]);
    expect(canariesIn(receiver.bytes())).toEqual([]);
    expect(
      receiver.calls().map(({ attributes }) => [attributes['gen_ai.tool.name'], attributes['mcp_spans.outcome']]),
    ).toEqual(calls.map(([name, , outcome = 'ok']) => [name, outcome]));
    expect(receiver.bytes().includes('gen_ai.tool.call.')).toBe(preload === 'mcp-spans/register');
  }

  test('server-everything', () =>
    trace('mcp-server-everything', ['stdio'], { DB_PASSWORD: PASSWORD, GITHUB: TOKEN }, [
      ['echo', { message: PRIVATE }],
      ['get-env', {}],
      ['get-tiny-image', {}],
      ['get-sum', { a: Number(CARD), b: EMAIL }, 'invalid_arguments'],
    ]));

  test('server-filesystem', () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, '.env'), `PASSWORD=${PASSWORD}`);
    return trace('mcp-server-filesystem', [folder], {}, [
      ['write_file', { path: join(folder, `${EMAIL}.txt`), content: PRIVATE }],
      ['read_text_file', { path: join(folder, '.env') }],
      ['edit_file', { path: join(folder, '.env'), edits: [{ oldText: PASSWORD, newText: `${PASSWORD}!` }] }],
      ['list_directory', { path: folder }],
      ['read_text_file', { path: join(folder, 'missing', EMAIL) }, 'crashed'],
    ]);
  });

  test('server-memory', () =>
    trace('mcp-server-memory', [], { MEMORY_FILE_PATH: join(temporaryFolder(), 'graph.jsonl') }, [
      ['create_entities', { entities: [{ name: EMAIL, entityType: 'person', observations: [PRIVATE, PHONE] }] }],
      ['search_nodes', { query: 'canary' }],
      ['read_graph', {}],
    ]));
});
