import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { expect, test } from 'vitest';
import { startReceiver } from './support/receiver.js';
import { newClient } from './support/servers.js';

const fromHere = createRequire(import.meta.url);
/** A `data:` module cannot look packages up, so their places are written into it. */
const snippetIn = (text) =>
  /```js\n([^]*?)```/.exec(text)[1].replace(/(?<=from ')[^']+/g, (name) => pathToFileURL(fromHere.resolve(name)));
const README = snippetIn(readFileSync('README.md', 'utf8'));
const OWN_PROVIDER = snippetIn(readFileSync('docs/setup.md', 'utf8').split('## With your own provider')[1]);
const UNSAMPLED = `00-${'a1'.repeat(16)}-${'b2'.repeat(8)}-00`;

test.concurrent.each([
  ['in the README', 'the end of its input', README, (child) => child.stdin.end()],
  ["for one's own provider", 'the end of its input', OWN_PROVIDER, (child) => child.stdin.end()],
  ["for one's own provider", 'SIGTERM', OWN_PROVIDER, (child) => child.kill()],
  ["for one's own provider", 'Ctrl-C', OWN_PROVIDER, (child) => child.kill('SIGINT')],
])('the set-up %s works as pasted, and flushes on %s', async (_, __, snippet, stop) => {
  const receiver = await startReceiver();
  const env = { OTEL_EXPORTER_OTLP_ENDPOINT: receiver.url, OTEL_NODE_RESOURCE_DETECTORS: 'none' };
  const server = 'node_modules/@modelcontextprotocol/server-memory/dist/index.js';
  const child = spawn(process.execPath, ['--import', `data:text/javascript,${encodeURIComponent(snippet)}`, server], {
    env,
  });

  const client = newClient(1);
  await client.connect(new StdioServerTransport(child.stdout, child.stdin));
  await client.callTool({ name: 'search_nodes', arguments: { query: 'x' }, _meta: { traceparent: UNSAMPLED } });
  stop(child);
  await once(child, 'exit');
  await receiver.close();
  expect(receiver.calls().map(({ name }) => name)).toEqual(['tools/call search_nodes']);
});
