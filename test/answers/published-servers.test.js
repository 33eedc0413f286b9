// The published filesystem and memory servers, unmodified, under the preload.
import { mkdirSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PRELOAD, run, temporaryFolder } from '../pipeline/child.js';
import { isServerCall, spansIn } from '../support/receiver.js';

const FOUND = { outcome: 'ok', is_empty: false };
const EMPTY = { outcome: 'ok', is_empty: true };
const crashed = (error_reason, error_outline) => ({ outcome: 'crashed', error_reason, error_outline });
const afterError = (verdict) => ({ ...verdict, retry: 'after_error' });
const afterEmpty = (verdict) => ({ ...verdict, retry: 'after_empty' });
const VERDICTS = [
  'outcome',
  'is_empty',
  'unflagged_error',
  'error_reason',
  'error_outline',
  'upstream_status',
  'retry',
];

const NO_FILE = crashed('not_found', 'ENOENT: no such file or directory, open …');
const LETTER = 'Dear Ingrid, the results came back.\n'.repeat(160);

function filesystemCalls(root) {
  for (const folder of ['letters', 'logs', 'spare']) mkdirSync(join(root, folder));
  writeFileSync(join(root, 'letters/ingrid.txt'), LETTER);
  writeFileSync(join(root, 'logs/build.log'), 'Error: disk full\n');
  writeFileSync(join(root, 'settings.json'), '{"name":"notes","plugins":[]}');
  const at = (path, more) => ({ path: join(root, path), ...more });
  const edit = (oldText) => at('settings.json', { edits: [{ oldText, newText: '"letters"' }] });
  return [
    ['list_allowed_directories', {}, FOUND],
    ['list_directory', at('.'), FOUND],
    ['list_directory', at('letters'), FOUND],
    ['list_directory', at('logs'), FOUND],
    ['list_directory', at('spare'), EMPTY],
    ['list_directory_with_sizes', at('spare'), EMPTY],
    ['read_multiple_files', { paths: [join(root, 'a.txt'), join(root, 'settings.json')] }, FOUND],
    [
      'read_multiple_files',
      { paths: [join(root, 'a.txt'), join(root, 'b.txt')] },
      { ...NO_FILE, ...FOUND, unflagged_error: true },
    ],
    ['directory_tree', at('.'), FOUND],
    ['read_text_file', at('letters/ingrid.txt'), FOUND],
    ['read_text_file', at('logs/build.log'), FOUND],
    ['read_text_file', at('settings.json'), FOUND],
    ['read_text_file', at('letters/ingird.txt'), NO_FILE],
    ['read_text_file', at('letters/ingrit.txt'), afterError(NO_FILE)],
    ['read_text_file', at('letters/ingrid.txt'), afterError(FOUND)],
    [
      'get_file_info',
      at('../payroll.csv'),
      crashed('permission_denied', 'Access denied … path outside allowed directories: … not in …'),
    ],
    ['edit_file', edit('"the request timed out"'), crashed('not_found', 'Could not find exact match for edit')],
    ['edit_file', edit('"notes"'), afterError(FOUND)],
    ['search_files', at('.', { pattern: '**/*.pdf' }), EMPTY],
    ['search_files', at('.', { pattern: '**/*.doc' }), afterEmpty(EMPTY)],
    ['search_files', at('.', { pattern: '**/*.txt' }), afterEmpty(FOUND)],
    ['write_file', at('spare/no-results.txt', { content: '' }), FOUND],
    [
      'create_directory',
      { folder: 'drafts' },
      { outcome: 'invalid_arguments', error_reason: 'invalid_input', error_outline: expect.stringMatching(/at path$/) },
    ],
  ];
}

const observe = (entityName) => ({ observations: [{ entityName, contents: ['Keeps bees'] }] });
const INGRID = { entities: [{ name: 'Ingrid Halvorsen', entityType: 'person', observations: [] }] };
const MEMORY_CALLS = [
  ['read_graph', {}, EMPTY],
  ['create_entities', INGRID, FOUND],
  // She exists by now, so the answer is `[]`.
  ['create_entities', INGRID, FOUND],
  ['open_nodes', { names: ['Ingrid Halvorsen'] }, FOUND],
  ['add_observations', observe('Ingrid Halvorson'), crashed('not_found', 'Entity with name … not found')],
  ['add_observations', observe('Ingrid Halvorsen'), afterError(FOUND)],
  ['search_nodes', { query: 'Ingrid' }, FOUND],
  ['search_nodes', { query: 'honey' }, EMPTY],
  // The same question again is polling.
  ['search_nodes', { query: 'honey' }, EMPTY],
  ['search_nodes', { query: 'bees' }, afterEmpty(FOUND)],
  ['delete_entities', { entityNames: ['Ingrid Halvorsen'] }, FOUND],
];

async function drive(name, args, env, calls) {
  const entry = `node_modules/@modelcontextprotocol/server-${name}/dist/index.js`;
  const server = await run([...PRELOAD, entry, ...args], env).initialize();
  for (const [tool, toolArguments] of calls) await server.call(tool, toolArguments);
  await server.close();
}

function verdictOn({ attributes }) {
  return Object.fromEntries(VERDICTS.map((name) => [name, attributes[`mcp_spans.${name}`]]));
}

test('every verdict on their spans, and the report on them, is true', async () => {
  const [root, spanFolder, data] = [realpathSync(temporaryFolder()), temporaryFolder(), temporaryFolder()];
  const env = { MCP_SPANS_DIR: spanFolder, MEMORY_FILE_PATH: join(data, 'memory.jsonl') };
  const truth = { 'secure-filesystem-server': filesystemCalls(root), 'memory-server': MEMORY_CALLS };
  const [filesystem, memory] = Object.values(truth);
  await Promise.all([drive('filesystem', [root], env, filesystem), drive('memory', [], env, memory)]);

  const stored = readdirSync(spanFolder, { recursive: true })
    .filter((file) => file.endsWith('.jsonl'))
    .map((file) => readFileSync(join(spanFolder, file), 'utf8'))
    .join('');
  const spans = stored.trim().split('\n').map(JSON.parse).flatMap(spansIn).filter(isServerCall);
  for (const [name, calls] of Object.entries(truth)) {
    const own = spans.filter(({ attributes }) => attributes['mcp_spans.server.name'] === name);
    expect(own.map((span) => [span.attributes['gen_ai.tool.name'], verdictOn(span)])).toEqual(
      calls.map(([tool, , verdict]) => [tool, verdict]),
    );
  }
  const attributes = spans.map((span) => span.attributes);
  const thrown = attributes.filter((span) => span['mcp_spans.outcome'] === 'crashed');
  expect(thrown.map((span) => `${span['code.file.path']}:${span['code.line.number']}`)).toEqual(
    Array(5).fill(expect.stringMatching(/^dist\/(?:lib|index)\.js:\d+$/)),
  );
  expect(attributes.filter((span) => span['mcp_spans.text_bytes'] === LETTER.length)).toHaveLength(2);

  const command = run(['dist/cli/main.js', 'report', '--json', spanFolder], {});
  expect(await command.exited).toEqual([0, null]);
  const report = JSON.parse(command.stdout);
  expect(report.totals).toMatchObject({
    calls: 34,
    errors: 6,
    unflagged_errors: 1,
    empty: 7,
    retries: 7,
    first_calls: 27,
    first_call_success: 15 / 27,
  });
  const tools = Object.fromEntries(report.tools.map((row) => [row.tool, row]));
  expect(tools.list_directory).toMatchObject({ reworded: 3, retries: 0, empty: 1, failures: [] });
  const typos = spans.filter((span) => verdictOn(span).error_outline === NO_FILE.error_outline);
  expect(tools.read_text_file.failures).toMatchObject([
    { reason: 'not_found', outline: NO_FILE.error_outline, count: 2 },
  ]);
  expect(typos.map(({ spanId }) => spanId)).toContain(tools.read_text_file.failures[0].example_span_id);
  expect(tools.read_text_file.estimated_tokens).toBeCloseTo((2 * LETTER.length) / 4, -3);
  expect(report.findings).toMatchObject([{ kind: 'unflagged_error', tool: 'read_multiple_files' }]);
});
