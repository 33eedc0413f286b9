import { expect, test } from 'vitest';
import { countOpenCalls, MOST_OPEN_CALLS } from '../../dist/telemetry/open-calls.js';
import { startHost } from '../support/host.js';
import { connect, connectRaw } from '../support/setups.js';

test('abandons the oldest call when too many are open, and ends the rest on close', async () => {
  const host = await startHost();
  const peer = await connectRaw({ line: 1 }, { prepare: (server) => host.mcp.instrument(server) });
  // The SDK drops a message with an unknown member without a reply.
  for (let id = 0; id <= MOST_OPEN_CALLS; id++) {
    await peer.send({ id, method: 'tools/call', params: { name: 'search' }, stray: true });
  }
  const [oldest, ...others] = await host.calls(1);
  expect(oldest.attributes).toMatchObject({ 'jsonrpc.request.id': '0', 'mcp_spans.outcome': 'abandoned' });
  expect(others).toEqual([]);
  await peer.transport.close();
  expect(await host.calls(MOST_OPEN_CALLS + 1)).toHaveLength(MOST_OPEN_CALLS + 1);
  expect(countOpenCalls()).toBe(0);
});

test.each(['McpServer', 'Server'])('%s: 5,000 invented tool and client names add no series', async (level) => {
  const host = await startHost();
  host.mcp.enable();
  const { call } = await connect({ line: 1, level });
  const peer = await connectRaw({ level });
  const invent = async (from, to) => {
    for (let at = from; at < to; at++) {
      const _meta = { 'io.modelcontextprotocol/clientInfo': { name: `client-${at}`, version: '1' } };
      await peer.send({ id: at, method: 'tools/call', params: { name: 'search', arguments: { at }, _meta } });
      await call(`tool_${at}`, { at });
      // In memory, calls would never let the exporter run.
      if (at % 100 === 0) await host.spans();
    }
    await host.calls(2 * to);
    const points = await host.metrics();
    return ['mcp.server.operation.duration', 'mcp.client.operation.duration', 'mcp_spans.calls'].flatMap(points).length;
  };
  const seriesAtFirst = await invent(0, 10);
  expect(await invent(10, 5_000)).toBe(seriesAtFirst);
});
