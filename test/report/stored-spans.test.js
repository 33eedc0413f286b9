// Each folder was written by a release: spans-0.1.0 by commit 410e906, and spans-18e9eee by that one. Each has the published
// filesystem server under the preload, with a hash key, and the memory server under the dimensional one. The files must
// never be written again.
import { fileURLToPath } from 'node:url';
import { argsHash } from 'mcp-spans';
import { expect, test } from 'vitest';
import { json } from './command.js';

const [FIRST, SECOND] = ['spans-0.1.0', 'spans-18e9eee'].map((name) => fileURLToPath(new URL(name, import.meta.url)));
const KEY = 'a key for stored spans';
const CAFE = { name: 'Café ☕', entityType: 'place', observations: ['opens at 7.5', 'says "hi"'] };
const CALLS = [
  ['list_directory', 'ok', { path: 'part-0' }, KEY],
  ['list_directory', 'ok', { path: 'part-1' }, KEY],
  ['list_directory', 'ok', { path: 'part-2' }, KEY],
  ['read_text_file', 'crashed', { path: 'part-0/nte.txt' }, KEY],
  ['read_text_file', 'ok', { path: 'part-0/note.txt', head: 2 }, KEY],
  ['read_text_file', 'ok', { path: 'part-1/note.txt', head: 2 }, KEY],
  ['get_file_info', 'invalid_arguments', {}, KEY],
  ['(unknown)', 'unknown_tool', { force: true }, KEY],
  ['create_entities', 'ok', { entities: [CAFE] }],
  ['search_nodes', 'ok', { query: 'café' }],
  ['search_nodes', 'ok', { query: 'café' }],
  ['add_observations', 'crashed', { observations: [{ entityName: 'Bakery', contents: [] }] }],
];

test.each([
  ['first', FIRST],
  ['second', SECOND],
])('every call of the %s release is there, and argsHash still gives its hash', async (_, folder) => {
  const { calls, input } = await json(['calls', folder]);
  expect(calls.reverse().map(({ tool, outcome, args_hash }) => [tool, outcome, args_hash])).toEqual(
    CALLS.map(([tool, outcome, args, key]) => [tool, outcome, argsHash(args, key)]),
  );
  expect(input).toMatchObject({ spans: CALLS.length + 2, damaged_lines: 0, unreadable_spans: 0, skipped_files: [] });
  expect((await json(['show', folder, calls[4].span_id])).arguments).toMatchObject({ head: 2 });
});

test('those of the first are judged by the present retry rule, and sized by their responses', async () => {
  const { totals, tools, dead_tools } = await json(['report', FIRST]);
  expect(totals).toMatchObject({ calls: 12, errors: 4, retries: 1, reworded: 4, identical_repeats: 1 });
  expect(totals.estimated_tokens).toBe(Math.round(totals.response_bytes / 4));
  const failuresOf = (name) => tools.find(({ tool }) => tool === name).failures;
  expect(failuresOf('get_file_info')).toMatchObject([{ reason: 'invalid_input', outline: null, count: 1 }]);
  expect(failuresOf('add_observations')).toMatchObject([{ reason: null, outcome: 'crashed', cause: 'Error' }]);
  expect(dead_tools).toEqual(expect.arrayContaining(['write_file', 'read_graph']));
});

test('those of the second have their reasons, and can be set against the first', async () => {
  const { tools, servers } = await json(['report', SECOND]);
  expect(tools.find(({ tool }) => tool === 'read_text_file').failures).toMatchObject([
    {
      reason: 'not_found',
      outline: expect.stringContaining('no such file'),
      fixed_by: [{ field: 'head' }, { field: 'path' }],
    },
  ]);
  expect(servers).toMatchObject([
    { server: 'secure-filesystem-server', calls: 8, errors: 3, tools: 14 },
    { server: 'memory-server', calls: 4, errors: 1 },
  ]);
  expect(await json(['compare', FIRST, SECOND])).toMatchObject({
    changes: [],
    before: { calls: 12 },
    after: { calls: 12 },
  });
});
