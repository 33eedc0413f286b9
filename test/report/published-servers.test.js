import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { folder, json } from './command.js';
import { connectTo, writeNotes } from './published-servers.js';

const PRELOAD = fileURLToPath(new URL('../../dist/register.js', import.meta.url));

test('exploring files raises no finding, and a memory that is lost shows as an outage', async () => {
  const [root, spans] = [folder(), folder()];
  const parts = writeNotes(root);
  const env = { MCP_SPANS_DIR: spans, MEMORY_FILE_PATH: join(root, 'memory.jsonl') };
  const [files, memory] = await Promise.all([
    connectTo('filesystem', PRELOAD, { args: [root], env }),
    connectTo('memory', PRELOAD, { env }),
  ]);
  const search = (query) => memory.callTool({ name: 'search_nodes', arguments: { query } });
  const entities = parts.map((name) => ({ name, entityType: 'folder', observations: [] }));
  await memory.callTool({ name: 'create_entities', arguments: { entities } });
  await files.callTool({ name: 'read_text_file', arguments: { path: join(root, 'typo.txt') } });
  await search('typo');
  for (const part of parts) {
    await files.callTool({ name: 'list_directory', arguments: { path: join(root, part) } });
    await files.callTool({ name: 'read_text_file', arguments: { path: join(root, part, 'note.txt') } });
    await search(part);
  }
  await files.close();
  const lostAt = new Date().toISOString();
  await new Promise((resolve) => setTimeout(resolve, 20));
  rmSync(env.MEMORY_FILE_PATH);
  for (const part of parts) await search(part);
  await memory.close();

  const before = await json(['report', spans, '--until', lostAt]);
  expect(before.findings).toEqual([]);
  expect(before.totals).toMatchObject({ calls: 39, errors: 1, empty: 1, retries: 2, reworded: 35 });
  expect(before.tools.find(({ tool }) => tool === 'read_text_file')).toMatchObject({
    large: 0,
    failures: [{ reason: 'not_found', outline: expect.stringContaining('no such file'), count: 1 }],
  });
  const [first] = (await json(['report', spans])).findings;
  expect(first).toMatchObject({ kind: 'outage', tool: 'search_nodes', server: 'memory-server' });
  const { changes } = await json(['compare', spans, '--at', lostAt, '--tool', 'search_nodes']);
  expect(changes[0]).toMatchObject({ measure: 'empty_rate', after: 1, worse: true });
});
