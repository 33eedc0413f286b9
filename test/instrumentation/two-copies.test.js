import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import * as first from 'mcp-spans';
import { afterAll, expect, test } from 'vitest';
import { startHost } from '../support/host.js';
import { connect } from '../support/setups.js';

// Inside the project, so that both copies find the same OpenTelemetry API and MCP SDKs.
mkdirSync('node_modules/.cache', { recursive: true });
const folder = mkdtempSync(resolve('node_modules/.cache/second-copy-'));
for (const part of ['dist', 'package.json']) cpSync(part, join(folder, part), { recursive: true });
const second = createRequire(import.meta.url)(join(folder, 'dist/index.js'));
afterAll(() => rmSync(folder, { recursive: true }));

const WAYS = [1, 2].flatMap((line) => ['memory', 'stateful'].map((over) => ({ line, over })));

test.each(WAYS)('SDK $line over $over: two copies of the package give one span a side', async (setup) => {
  expect(second.McpInstrumentation).not.toBe(first.McpInstrumentation);
  const options = { methods: 'all' };
  const hosts = [await startHost({ entry: first, options }), await startHost({ entry: second, options })];
  for (const { mcp } of hosts) mcp.enable();
  const { call, url } = await connect(setup);
  await call('crash', {});
  if (url) {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 9, method: 'tools/call', params: { name: 'search' } });
    await (await fetch(url, { method: 'POST', body })).text();
  }

  const expected = [
    'initialize 2 ok',
    'initialize 3 ok',
    'tools/call crash 2 crashed',
    'tools/call crash 3 tool_error',
    ...(url ? ['tools/call search 2 refused'] : []),
  ];
  const summary = async () =>
    (await Promise.all(hosts.map((host) => host.spans())))
      .flat()
      .map(({ name, kind, attributes }) => [name, kind, attributes['mcp_spans.outcome']].join(' '))
      .sort();
  await expect.poll(summary, { timeout: 20_000 }).toEqual(expected);
  await call('search', {});
  expect(await summary()).toHaveLength(expected.length + 2);
});
