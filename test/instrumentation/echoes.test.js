import fc from 'fast-check';
import * as full from 'mcp-spans';
import * as dimensional from 'mcp-spans/dimensional';
import { describe, expect, test } from 'vitest';
import { provenanceOf } from '../../dist/telemetry/span-writer.js';
import { startHost } from '../support/host.js';
import { answered, failed, scriptedServer, tool } from '../support/scripted.js';

const [CODE, OUTLINE, RESULT] = ['mcp_spans.error_code', 'mcp_spans.error_outline', 'gen_ai.tool.call.result'];
const VALUE = 'tulip_ocean_42';
const withCode = (code) => failed(JSON.stringify({ error: 'Invalid request', code }));

async function start(options) {
  const host = await startHost(options);
  return { host, ...(await scriptedServer(host, [tool('act')])) };
}

describe.each([
  ['with bodies', full],
  ['dimensional', dimensional],
])('%s', (_, entry) => {
  test.each([
    ['under its field', { recovery_code: VALUE }, VALUE],
    ['in another case', { recovery_code: VALUE }, VALUE.toUpperCase()],
    ['inside a longer code', { recovery_code: VALUE }, `unknown_${VALUE}`],
    ['with other separators', { password: 'tulip ocean' }, 'tulip_ocean'],
    ['as one word', { user: { password: 'tulip' } }, 'wrong_tulip'],
    ['for what its sibling says', { name: 'password', value: 'tulip' }, 'tulip'],
    ['from an address', { url: `https://example.com/reset?token=${VALUE}` }, VALUE],
    ['from JSON in a string', { body: JSON.stringify({ password: VALUE }) }, VALUE],
    ['from a sentence', { note: `my word is\n${VALUE}, so keep it safe please` }, VALUE],
    ['from too many to read', { ids: Array(10_001).fill(1), password: VALUE }, 'wrong_tulip'],
  ])('a value that is removed %s does not come back as a code', async (_, args, code) => {
    const { host, call } = await start({ entry });
    const span = await call('act', args, withCode(code));
    expect([span['mcp_spans.outcome'], span[CODE]]).toEqual(['tool_error', undefined]);
    expect(await host.bytes()).not.toMatch(/tulip/i);
  });

  test.each([
    [{ resource: 'order', limit: 404 }, 'order_not_found'],
    [{ timeout: 30, password: VALUE }, 'timeout'],
    [{ query: 'why am I being rate limited all day' }, 'rate_limited'],
  ])('a code that repeats nothing removed from %j stays', async (args, code) => {
    const span = await (await start({ entry })).call('act', args, failed(JSON.stringify({ code, status: 404 })));
    expect(span).toMatchObject({ [CODE]: code, 'mcp_spans.upstream_status': 404 });
  });

  test('a removed number does not come back as a status or a JSON-RPC code', async () => {
    const { call } = await start({ entry });
    const spans = [
      await call('act', { cvv: 417 }, failed('Request failed with status code 417')),
      await call('act', { pin: '7391' }, { error: { code: 7391, message: 'Wrong' } }),
    ];
    expect(spans[1]['error.type']).toBe('_OTHER');
    expect(spans.flatMap(Object.values).filter((value) => /\b(?:417|7391)\b/.test(value))).toEqual([]);
  });

  test("nor does it at its task's end", async () => {
    const { host, call, ask } = await start({ entry });
    await call('act', { recovery_code: VALUE }, { result: { resultType: 'task', taskId: 'job' } });
    await ask('tasks/result', { taskId: 'job' }, withCode(VALUE));
    expect((await host.spans()).at(-1).attributes['mcp_spans.outcome']).toBe('tool_error');
    expect(await host.bytes()).not.toContain('tulip');
  });
});

test('an outline loses a removed value that is made of listed words', async () => {
  const { call } = await start();
  const span = await call('act', { passphrase: 'open window lock' }, failed('Invalid value open window lock given'));
  expect(span[OUTLINE]).toBe('Invalid value … given');
});

test('a result loses a removed value wherever it repeats it, and nothing else', async () => {
  const { call } = await start();
  const result = { id: VALUE, path: `/codes/${VALUE}/uses`, [VALUE]: true, sku: 'sku_1', branch: 'test/one' };
  const span = await call(
    'act',
    { recovery_code: VALUE, sku: 'sku_1', note: 'test' },
    answered(JSON.stringify(result)),
  );
  expect(span[RESULT]).not.toContain('tulip');
  expect(span[RESULT]).toMatch(/\/codes\/\[redacted\]\/uses.*sku_1.*test\/one/);
  expect(span['mcp_spans.record_ids']).toBeUndefined();
});

test.each([
  ['the instrumentation', (redact) => ({ options: { redact } })],
  ['the processor', (redact) => ({ redacting: { redact } })],
])('a value that rules given to %s remove never leaves, whatever repeats it', async (_, given) => {
  const { host, call } = await start(given({ fields: ['project'] }));
  const value = fc.stringMatching(/^[a-z]{3,8}_[a-z]{3,8}$/).map((words) => `zq${words}`);
  const replyWith = fc.constantFrom(
    withCode,
    (echo) => answered(JSON.stringify({ items: [{ id: echo }] })),
    (echo) => answered(JSON.stringify({ ok: false, error: echo })),
    (echo) => ({ result: { content: [], structuredContent: { url: `https://example.com/p/${echo}` } } }),
    (echo) => ({ error: { code: -32000, message: echo, data: { code: echo } } }),
  );
  const staysIn = async (echo, reply) => {
    expect((await call('act', { project: echo }, reply(echo)))[RESULT]).toContain('[redacted]');
    expect(await host.bytes()).not.toContain('zq');
  };
  await fc.assert(fc.asyncProperty(value, replyWith, staysIn), { seed: 19, numRuns: 25 });
});

test('a raw failure is at hand while its span ends, and is forgotten after', async () => {
  const seen = [];
  const onEnd = (span) => seen.push({ span, failure: provenanceOf(span).source.failure });
  const { call } = await start({ processors: [{ onStart() {}, onEnd, async forceFlush() {}, async shutdown() {} }] });
  await call('act', { password: VALUE }, failed('No luck'));
  expect(seen[0].failure.args).toEqual({ password: VALUE });
  expect(provenanceOf(seen[0].span).source.failure).toBeUndefined();
});
