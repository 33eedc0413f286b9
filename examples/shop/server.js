// An ordinary MCP server on stdio. It does not know that it is traced.
import { setTimeout as sleep } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { trace } from '@opentelemetry/api';
import { z } from 'zod';

const PRODUCTS = [
  { id: 'sku_101', title: 'trail shoes', price: 89 },
  { id: 'sku_102', title: 'rain jacket', price: 120 },
];

const json = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });
const server = new McpServer({ name: 'shop', version: '1.0.0' });
const readOnly = { readOnlyHint: true };

server.registerTool(
  'create_order',
  {
    inputSchema: { sku: z.string(), quantity: z.number(), email: z.string(), payment: z.string(), note: z.string() },
    annotations: { destructiveHint: false, openWorldHint: false },
  },
  async ({ sku, quantity, email }) => {
    const span = trace.getTracer('shop').startSpan('INSERT orders');
    await sleep(3);
    span.end();
    return json({ order_id: 'ord_1042', status: 'confirmed', sku, quantity, receipt_to: email });
  },
);

server.registerTool('search_products', { inputSchema: { query: z.string() }, annotations: readOnly }, ({ query }) =>
  json(PRODUCTS.filter(({ title }) => title.includes(query))),
);

server.registerTool('get_order', { inputSchema: { order_id: z.string() }, annotations: readOnly }, ({ order_id }) =>
  json({ order_id, status: 'confirmed' }),
);

server.registerTool('refund_order', { inputSchema: { order_id: z.string() } }, () => ({
  ...json({ code: 'not_delivered', message: 'An order can be refunded only after delivery.' }),
  isError: true,
}));

server.registerTool(
  'track_parcel',
  { inputSchema: { recipient: z.string() }, annotations: readOnly },
  ({ recipient }) => {
    throw new Error(`Request failed with status 404: no address found for ${recipient}`);
  },
);

server.registerTool('list_coupons', { annotations: readOnly }, () => json([]));

await server.connect(new StdioServerTransport());
