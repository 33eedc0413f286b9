// Frameworks that catch a tool's errors themselves, as published, under the preload.
import { once } from 'node:events';
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { expect, onTestFinished, test } from 'vitest';
import { PRELOAD, receiverForTest } from '../../pipeline/child.js';
import { until } from '../../support/receiver.js';

const NODE_24 = process.env.NODE_24 ?? '.cache/node-24/bin/node';
const clientInfo = { name: 'test-agent', version: '1' };
const MODERN = {
  'io.modelcontextprotocol/protocolVersion': '2026-07-28',
  'io.modelcontextprotocol/clientCapabilities': {},
  'io.modelcontextprotocol/clientInfo': clientInfo,
};

const COMMON = [
  ['order', { sku: 'sku_1', quantity: 1, lines: [] }, { outcome: 'ok' }],
  [
    'order',
    { sku: 1, lines: [{}] },
    { outcome: 'invalid_arguments', error_reason: 'invalid_input', invalid_fields: ['sku', 'quantity', 'lines.sku'] },
  ],
  [
    'bug',
    {},
    { outcome: 'crashed', error_reason: 'bug', error_outline: 'Cannot read properties of undefined reading …' },
  ],
  ['missing', {}, { outcome: 'crashed', error_reason: 'not_found', error_outline: '… not found' }],
  ['invented', {}, { outcome: 'unknown_tool', error_reason: 'not_found' }],
];

test.each([
  {
    name: 'fastmcp',
    node: process.execPath,
    own: [
      'refuse',
      {},
      { outcome: 'tool_error', error_reason: 'bad_state', error_outline: 'Order … was already refunded' },
    ],
  },
  {
    name: 'mastra',
    node: NODE_24,
    _meta: MODERN,
    own: ['bad_output', {}, { outcome: 'crashed', error_reason: 'bug' }],
  },
])('$name gives each failure its outcome and reason', async ({ name, node, _meta, own }) => {
  const receiver = await receiverForTest();
  const env = { ...receiver.env, MASTRA_TELEMETRY_DISABLED: '1' };
  const server = spawn(node, [...PRELOAD, `test/field/frameworks/${name}-server.js`], {
    env,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  onTestFinished(() => void server.kill('SIGKILL'));
  const answered = new Set();
  createInterface(server.stdout).on('line', (line) => line.startsWith('{') && answered.add(JSON.parse(line).id));
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let lastId = 0;
  const request = (method, params) => {
    const id = ++lastId;
    send({ id, method, params });
    return until(() => answered.has(id));
  };

  if (!_meta) {
    await request('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
    send({ method: 'notifications/initialized' });
  }
  const calls = [...COMMON, own];
  for (const [tool, args] of calls) await request('tools/call', { name: tool, arguments: args, _meta });
  server.kill('SIGTERM');
  await once(server, 'close');

  const prefixed = (verdict) =>
    Object.fromEntries(Object.entries(verdict).map(([key, value]) => [`mcp_spans.${key}`, value]));
  expect(receiver.calls().map(({ attributes }) => attributes)).toMatchObject(
    calls.map(([, , verdict]) => prefixed(verdict)),
  );
  expect(receiver.bytes()).not.toContain('Halvorsen');
});
