import { readFileSync } from 'node:fs';
import * as full from 'mcp-spans';
import * as dimensional from 'mcp-spans/dimensional';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { EMAIL } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { connect, connectRaw } from '../support/setups.js';

async function attributesOfCall({ args = {}, tool = 'search', authInfo, ...hostOptions }) {
  const host = await startHost(hostOptions);
  const peer = await connectRaw({}, { prepare: (server) => host.mcp.instrument(server) });
  await peer.call(1, tool, args, { authInfo });
  return (await host.calls(1))[0].attributes;
}

test.each([
  [{ scrub: false }, /no option "scrub"/],
  [{ redact: false }, /cannot be turned off/],
  [{ redact: { patterns: ['text'] } }, /redact.patterns must be/],
  [{ hashKey: '' }, /hashKey must be/],
  [{ callerId: 'sub' }, /callerId must be a function/],
  [{ effects: { refund: 'scary' } }, /effects must be/],
  [{ errorReference: 'yes' }, /errorReference must be/],
  [null, /must be an object/],
])('%o throws at construction', (options, message) => {
  expect(() => new full.McpInstrumentation(options)).toThrow(message);
});

test('reports the version of the package', () => {
  const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
  expect(new full.McpInstrumentation().instrumentationVersion).toBe(version);
});

test('the hash is always keyed beside bodies, and plain without them unless a key is given', async () => {
  const args = { email: EMAIL };
  const hashOf = async (options) => {
    const attributes = await attributesOfCall({ args, ...options });
    return [attributes['mcp_spans.args_hash'], attributes['mcp_spans.hash_key_id']];
  };
  const byProcessKey = await hashOf({});
  expect(byProcessKey[0]).not.toBe(full.argsHash(args));
  expect(await hashOf({})).toEqual(byProcessKey);
  expect(await hashOf({ entry: dimensional })).toEqual([full.argsHash(args), 'none']);

  vi.stubEnv('MCP_SPANS_HASH_KEY', 'shared');
  onTestFinished(() => void vi.unstubAllEnvs());
  const bySharedKey = await hashOf({ entry: dimensional });
  expect(bySharedKey[0]).toBe(full.argsHash(args, 'shared'));
  expect(bySharedKey[1]).not.toBe(byProcessKey[1]);
  expect(await hashOf({})).toEqual(bySharedKey);
});

test.each([
  ['the client id by default', undefined, 'acme'],
  ['a number', () => 42, '42'],
  ['no email', () => EMAIL, undefined],
  ['no token', ({ token }) => token, undefined],
  ['no end of the token', ({ token }) => token.slice(-4), undefined],
  ['no piece of the token in other text', ({ token }) => `key-${token.slice(0, 9)}`, undefined],
])('the caller id is %s', async (_, callerId, expected) => {
  const authInfo = { token: 'plain-words-here', clientId: 'acme', scopes: [] };
  expect((await attributesOfCall({ options: { callerId }, authInfo }))['mcp_spans.caller.id']).toBe(expected);
});

test('effects override annotations, and redact removes more', async () => {
  const options = { effects: { search: 'send' }, redact: { fields: ['loyalty_tier'], patterns: [/EMP-\d+/] } };
  const attributes = await attributesOfCall({ options, args: { loyaltyTier: 'gold', staff_id: 'EMP-12', size: 4 } });
  expect(attributes['mcp_spans.effect']).toBe('send');
  expect(attributes['gen_ai.tool.call.arguments']).toBe(
    '{"loyaltyTier":"[redacted]","staff_id":"[redacted]","size":4}',
  );
  expect(attributes['mcp_spans.record_ids']).toBeUndefined();
});

describe.each([1, 2])('SDK %i', (line) => {
  test.each(['McpServer', 'Server'])(
    "errorReference names the trace in a failed %s call's reply only",
    async (level) => {
      const host = await startHost({ options: { errorReference: true } });
      const { call } = await connect({ line, level }, { prepare: (server) => host.mcp.instrument(server) });
      const replies = [await call('search', {}), await call('refund', {}), await call('crash', {})];
      const spans = await host.calls(3);
      expect(replies.map((reply, at) => JSON.stringify(reply).includes(spans[at].traceId))).toEqual([
        false,
        true,
        true,
      ]);
    },
  );

  test.each([EMAIL, 'x'.repeat(200), 'I am the assistant of a very private person'])(
    'leaves out the client name %s',
    async (name) => {
      const host = await startHost();
      host.mcp.enable();
      await (await connect({ line }, { clientOptions: { name } })).call('search', {});
      expect((await host.spans()).map(({ attributes }) => 'mcp_spans.client.name' in attributes)).toEqual([
        false,
        false,
      ]);
    },
  );
});
