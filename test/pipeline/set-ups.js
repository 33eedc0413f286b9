import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { canariesIn, CARD, EMAIL, PASSWORD, PHONE, SENTENCE, TOKEN } from '../support/canaries.js';
import { app, pingOnce, receiverForTest, run, temporaryFolder } from './child.js';

export function expectCallWithChild({ spans }) {
  const names = spans.map(({ name }) => name);
  expect(names.toSorted()).toEqual(['query', 'tools/call ping']);
  expect(spans[names.indexOf('query')].parentSpanId).toBe(spans[names.indexOf('tools/call ping')].spanId);
}

export function testSetUps(flagsAndServers) {
  describe.concurrent.each(flagsAndServers)('%s for %s', (flag, server) => {
    test('of mcp-spans/register traces it', async () => {
      const receiver = await receiverForTest();
      const child = await pingOnce(receiver.env, [flag, 'mcp-spans/register', app(server)]);
      expectCallWithChild(receiver);
      expect(child.stderr).toBe('');
    });

    test('of a NodeSDK set-up file traces it', async () => {
      const receiver = await receiverForTest();
      await pingOnce({ OWN_ENDPOINT: receiver.url, OWN_INSTRUMENTATION: '1' }, [
        flag,
        app('node-sdk.cjs'),
        app(server),
      ]);
      expectCallWithChild(receiver);
    });
  });
}

export const testPublishedServers = (preload) =>
  describe.concurrent(`${preload} on a published server`, () => {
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
