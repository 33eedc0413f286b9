import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { startHost } from '../support/host.js';
import { newClient } from '../support/servers.js';
import { text } from './read.js';

async function outlineUnder(redact, result, args = {}) {
  const host = await startHost({ options: { redact } });
  const server = new McpServer({ name: 'clinic', version: '1' });
  server.registerTool('act', { inputSchema: { verdict: z.string().optional() } }, () => result);
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = newClient(1);
  await host.mcp.instrument(server).connect(far);
  await client.connect(near);
  await client.callTool({ name: 'act', arguments: args });
  const [{ attributes }] = await host.calls(1);
  return attributes['mcp_spans.error_outline'];
}

const failed = (message, more) => text(message, { isError: true, ...more });
const verdict = { fields: ['verdict'] };

test.each([
  ['a pattern', { patterns: [/account \w+/] }, failed('Request failed: account terminated')],
  [
    'a pattern that reaches past the listed words',
    { patterns: [/terminated by \w+/] },
    failed('Request failed: terminated by Ingrid'),
  ],
  ['a pattern, in an unflagged error', { patterns: [/account \w+/] }, text('Request failed: account terminated')],
  ['a labelled field', verdict, failed('Request failed, verdict: terminated')],
  [
    'a field of the result',
    verdict,
    failed('Request failed: terminated', { structuredContent: { verdict: 'terminated' } }),
  ],
  [
    'a field that holds the message',
    { fields: ['detail'] },
    failed('{"error":"Request failed","detail":"connection terminated"}'),
  ],
  ['a field of the arguments', verdict, failed('Request failed: terminated'), { verdict: 'terminated' }],
])("an outline loses what the user's rules remove by %s", async (_, redact, result, args) => {
  const [plain, limited] = await Promise.all([outlineUnder({}, result, args), outlineUnder(redact, result, args)]);
  expect(plain).toContain('terminated');
  expect(limited).toMatch(/^Request failed/);
  expect(limited).not.toContain('terminated');
});

test("a code that the user's rules remove is not spelled out", async () => {
  const call = [failed('Request failed: ACCOUNT_TERMINATED'), { verdict: 'ACCOUNT_TERMINATED' }];
  const outlines = await Promise.all([outlineUnder({}, ...call), outlineUnder(verdict, ...call)]);
  expect(outlines).toEqual(['Request failed: ACCOUNT TERMINATED', 'Request failed: …']);
});
