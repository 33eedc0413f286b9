import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { onTestFinished } from 'vitest';
import { until } from './receiver.js';

/** A traced server of the real SDK that lists `tools`, and whose every other message the test writes. */
export async function scriptedServer(host, tools = []) {
  const server = new Server({ name: 'depot', version: '1.0.0' }, { capabilities: { tools: {} } });
  server.fallbackRequestHandler = ({ method }) => (method === 'tools/list' ? { tools } : new Promise(() => {}));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await host.mcp.instrument(server).connect(far);
  await near.start();
  onTestFinished(() => near.close());
  let id = 0;
  const ask = async (method, params, reply) => {
    await near.send({ jsonrpc: '2.0', id: ++id, method, params });
    await far.send({ jsonrpc: '2.0', id, ...reply });
  };
  return {
    ask,
    fromClient: (message) => near.send({ jsonrpc: '2.0', ...message }),
    fromServer: (message) => far.send({ jsonrpc: '2.0', ...message }),
    /** Makes a call that gets this reply, and gives its span's attributes. */
    call: async (name, args, reply, more) => {
      await ask('tools/call', { name, arguments: args, ...more }, reply);
      const isThis = ({ attributes }) => attributes['jsonrpc.request.id'] === String(id);
      return (await until(async () => (await host.spans()).findLast(isThis))).attributes;
    },
  };
}

export const answered = (text) => ({ result: { content: [{ type: 'text', text }] } });
export const failed = (text) => ({ result: { ...answered(text).result, isError: true } });
export const tool = (name, fields = [], more) => ({
  name,
  inputSchema: { type: 'object', properties: Object.fromEntries(fields.map((field) => [field, {}])), ...more },
});
