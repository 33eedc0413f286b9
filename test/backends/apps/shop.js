import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { trace } from '@opentelemetry/api';
import { z } from 'zod';

export const INFO = { name: 'shop', version: '1.0.0' };

const answer = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });

/** An MCP server that knows nothing of mcp-spans. */
export function createShop() {
  const server = new McpServer(INFO);
  server.registerTool('find_orders', { inputSchema: { email: z.string(), limit: z.number() } }, ({ limit }) => {
    trace.getTracer('shop').startSpan('read orders').end();
    return answer(Array.from({ length: limit }, (_, index) => ({ id: `ord_${index}` })));
  });
  server.registerTool('refund', {}, () => {
    throw new RangeError('the ledger is closed');
  });
  server.registerTool('echo', { inputSchema: { rows: z.array(z.unknown()) } }, answer);
  return server;
}
