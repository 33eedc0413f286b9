import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished, test } from 'vitest';
import { BIN, folder, json } from '../report/command.js';
import { calls, line } from '../report/spans.js';
import { newClient } from '../support/servers.js';
import { clientOf, startLogServer } from './connect.js';

test("from a failed reply's trace id, three calls reach its reason, its session and the advice", async () => {
  const place = folder({ 'options.json': '{"errorReference":true}' });
  const spans = join(place, 'not yet there');
  const env = { MCP_SPANS_DIR: spans, MCP_SPANS_CONFIG: join(place, 'options.json') };
  const [log, shop] = await Promise.all([
    startLogServer([spans]),
    clientOf(['--import', 'mcp-spans/register', 'test/log-server/shop.js'], env),
  ]);
  onTestFinished(() => Promise.all([log.client.close(), shop.close()]));
  await shop.callTool({ name: 'get_cart' });
  let reply;
  for (let attempt = 0; attempt < 5; attempt++) reply = await shop.callTool({ name: 'pay' });
  await shop.close();

  const [traceId] = /(?<=Trace ID: )\w+/.exec(reply.content.at(-1).text);
  const call = await log.ask('get_call', { id: traceId });
  expect(call).toMatch(/reason rate_limited, HTTP 429.*\nAdvice: Pace or cache/);
  const { id, around } = /get_session with id (?<id>\w+) and around (?<around>\w+)/.exec(call).groups;
  expect(await log.ask('get_session', { id, around })).toMatch(/6 calls, 5 failed, 4 retries[^]*get_cart[^]*pay/);
  const [tool] = /(?<=report with tool )\w+/.exec(call);
  expect(await log.ask('report', { tool })).toMatch(/outage: pay.*\n +Advice: Pace or cache/);
});

test('a traced call to it keeps no answer, and is judged rightly', async () => {
  const failures = calls(12, {
    tool: 'refund',
    outcome: 'tool_error',
    with: { error_outline: 'Error: file not found' },
  });
  const [source, own] = [folder({ 'spans.jsonl': line(failures) }), folder()];
  const log = await startLogServer([source], [BIN, 'wrap', '--dir', own, '--', process.execPath]);
  await log.client.listTools();
  await log.ask('report');
  await log.ask('get_call', { id: failures[0].spanId });
  await log.ask('list_calls', { tool: 'other' });
  await log.refusal('list_calls', { outcome: 'bad' });
  await log.refusal('get_call', { id: 'f00' });
  await log.client.close();

  const stored = readdirSync(own)
    .map((name) => readFileSync(join(own, name), 'utf8'))
    .join();
  expect(stored).not.toMatch(/call\.result|refund|file not found/);
  const endings = (await json(['calls', own])).calls.map(({ outcome, unflagged_error, is_empty, error_reason }) => [
    outcome,
    unflagged_error || is_empty,
    error_reason,
  ]);
  expect(endings.toReversed()).toEqual([
    ['ok', false, null],
    ['ok', false, null],
    ['ok', true, null],
    ['invalid_arguments', false, 'invalid_input'],
    ['tool_error', false, 'not_found'],
  ]);
});

test('it speaks protocol 2026-07-28 too, and reads the default folder', async () => {
  const client = newClient(2, { modern: true });
  const env = { MCP_SPANS_DIR: folder({ 'spans.jsonl': line(calls(2)) }) };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [BIN, 'mcp'], env }));
  onTestFinished(() => client.close());
  expect((await client.callTool({ name: 'report' })).content[0].text).toMatch(/^2 calls/);
});
