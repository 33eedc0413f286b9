// A stdio server that starts at once. Its one tool says how it was started.
import { createInterface } from 'node:readline';

const serverInfo = { name: 'plain-server', version: '1.0.0' };
const started = process.env.FAILS
  ? { error: 'Permission denied' }
  : { args: process.argv.slice(2), cwd: process.cwd(), shop: process.env.SHOP };
const RESULTS = {
  initialize: ({ protocolVersion }) => ({ protocolVersion, capabilities: { tools: {} }, serverInfo }),
  ping: () => ({}),
  'tools/list': () => ({ tools: [{ name: 'started', inputSchema: { type: 'object' } }] }),
  'tools/call': () => ({ content: [{ type: 'text', text: JSON.stringify(started) }] }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const result = RESULTS[method]?.(params);
  const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
