import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';

const { resolve } = createRequire(import.meta.url);

/** A client of the published `filesystem` or `memory` server, which runs under the given preload. */
export async function connectTo(name, preload, { args = [], env, cwd }) {
  const server = resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);
  const client = new Client({ name: 'operator', version: '1.0.0' });
  const command = { command: process.execPath, args: ['--import', preload, server, ...args] };
  await client.connect(new StdioClientTransport({ ...command, env, cwd, stderr: 'ignore' }));
  await client.listTools();
  return client;
}

/** Twelve folders with a note of 5.6 KB in each. */
export function writeNotes(root) {
  return Array.from({ length: 12 }, (_, n) => {
    mkdirSync(join(root, `part-${n}`), { recursive: true });
    writeFileSync(join(root, `part-${n}`, 'note.txt'), 'A line of an ordinary note.\n'.repeat(200));
    return `part-${n}`;
  });
}
