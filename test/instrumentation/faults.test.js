import { diag } from '@opentelemetry/api';
import { AlwaysOffSampler } from '@opentelemetry/sdk-trace-base';
import { McpInstrumentation } from 'mcp-spans';
import { describe, expect, test, vi } from 'vitest';
import { canariesIn, EMAIL } from '../support/canaries.js';
import { startHost } from '../support/host.js';
import { connect, connectRaw, post, serve } from '../support/setups.js';

const warnings = [];
const ignore = () => {};
diag.setLogger({ warn: (line) => warnings.push(line), error: ignore, info: ignore, debug: ignore, verbose: ignore });

const fail = () => {
  throw new Error(EMAIL);
};
const quietProcessor = { onStart: ignore, onEnd: ignore, forceFlush: async () => {}, shutdown: async () => {} };
const repliesOf = async ({ call }) => [await call('get_order', { order_id: 'ord_1' }), await call('crash', {})];

describe.each([1, 2])('SDK %i', (line) => {
  test.each(['onStart', 'onEnding', 'onEnd'])('a processor that throws in %s spares the call', async (hook) => {
    const expected = await repliesOf(await connect({ line }));
    const host = await startHost({ processors: [{ ...quietProcessor, [hook]: fail }] });
    host.mcp.enable();
    const onEnter = vi.fn();
    expect(await repliesOf(await connect({ line }, { onEnter }))).toEqual(expected);
    expect(onEnter).toHaveBeenCalledTimes(2);
    expect(canariesIn(warnings.join())).toEqual([]);
  });

  test.each([fail, async () => fail()])('a callerId that throws costs only the id', async (callerId) => {
    const host = await startHost({ options: { callerId } });
    const peer = await connectRaw({ line }, { prepare: (server) => host.mcp.instrument(server) });
    await peer.call(1, 'search', {}, { authInfo: { token: 't', clientId: 'acme', scopes: [] } });
    const [{ attributes }] = await host.calls(1);
    expect([attributes['mcp_spans.outcome'], attributes['mcp_spans.caller.id']]).toEqual(['ok', undefined]);
    expect(attributes['mcp_spans.args_hash']).toHaveLength(12);
  });

  test('with no provider, or a span that is not sampled, no body is read', async () => {
    const pattern = /never/;
    const replace = vi.spyOn(RegExp.prototype, 'exec');
    const unsampled = await startHost({
      sampler: new AlwaysOffSampler(),
      options: { redact: { patterns: [pattern] } },
    });
    const sampled = await startHost({ options: { redact: { patterns: [pattern] } } });
    const readsOfBody = async (mcp) => {
      const { call } = await connect({ line }, { prepare: (server) => mcp.instrument(server) });
      replace.mockClear();
      expect((await call('search', { note_id: 'needle-7' })).content).toHaveLength(1);
      const { calls, contexts } = replace.mock;
      return calls.filter(([text], at) => text === 'needle-7' && contexts[at].source === pattern.source).length;
    };
    const reads = [await readsOfBody(new McpInstrumentation()), await readsOfBody(unsampled.mcp)];
    const readsWhenSampled = await readsOfBody(sampled.mcp);
    replace.mockRestore();
    expect(reads).toEqual([0, 0]);
    expect(readsWhenSampled).toBeGreaterThan(0);
    expect((await unsampled.metrics())('mcp_spans.calls')).toMatchObject([{ value: 1 }]);
  });

  test('a result that the transport cannot serialise is a crash', async () => {
    const host = await startHost();
    const prepare = (server) => {
      server.registerTool('count', {}, () => ({ content: [], structuredContent: { rows: 10n } }));
      return host.mcp.instrument(server);
    };
    await (await connect({ line, over: 'stdio' }, { prepare })).call('count', {}, { timeout: 500 });
    expect(await host.calls(1)).toMatchObject([
      { attributes: { 'mcp_spans.outcome': 'crashed', 'error.type': 'TypeError' } },
    ]);
  });

  test('a cycle, a BigInt and a 10 MB image each get a span with a bounded body', async () => {
    const host = await startHost();
    const image = { type: 'image', mimeType: 'image/png', data: 'QUJD'.repeat(2_500_000) };
    const prepare = (server) => {
      server.registerTool('picture', {}, () => ({ content: [image] }));
      return host.mcp.instrument(server);
    };
    const peer = await connectRaw({ line }, { prepare });
    const cycle = { count: 10n };
    cycle.self = cycle;
    await peer.call(1, 'search', cycle);
    await peer.call(2, 'picture', {});
    const [cyclic, picture] = (await host.calls(2)).map(({ attributes }) => attributes);
    expect(cyclic).toMatchObject({ 'mcp_spans.outcome': 'ok', 'mcp_spans.arguments_truncated': true });
    expect(JSON.parse(picture['gen_ai.tool.call.result'])).toEqual({ content: [{ ...image, data: '[redacted]' }] });
    expect(picture['mcp_spans.result_truncated']).toBe(true);
    expect(picture['mcp_spans.response_bytes']).toBe(JSON.stringify({ content: [image] }).length);
  });
});

test('without the private registry, calls work, keep their names, and one diagnostic says what is lost', async () => {
  const host = await startHost();
  let inner;
  const { call } = await connect({ line: 1 }, { prepare: ({ server }) => (inner = server) });
  host.mcp.instrument({ server: inner, connect: ignore });
  await call('crash', {});
  await call('crash', {});
  const spans = await host.calls(2);
  expect(spans[1].attributes).toMatchObject({ 'gen_ai.tool.name': 'crash', 'mcp_spans.outcome': 'tool_error' });
  expect(warnings.filter((line) => line.includes('_registeredTools'))).toHaveLength(1);
});

test("warns when the caller's unsampled flag costs a span under the program's own sampler", async () => {
  const host = await startHost();
  const { url } = await serve({ over: 'stateless' }, { prepare: (server) => host.mcp.instrument(server) });
  await post(url, { name: 'search' }, { traceparent: `00-${'a1'.repeat(16)}-${'b2'.repeat(8)}-00` });
  expect(await host.spans()).toEqual([]);
  expect(warnings.filter((line) => line.includes('unsampled'))).toHaveLength(1);
});
