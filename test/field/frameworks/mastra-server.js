import { createTool } from '@mastra/core/tools';
import { MCPServer } from '@mastra/mcp';
import { z } from 'zod';

const tool = (id, execute, schemas) =>
  createTool({ id, description: id, inputSchema: z.object({}), execute, ...schemas });
const order = z.object({ sku: z.string(), quantity: z.number(), lines: z.array(z.object({ sku: z.string() })) });

const tools = {
  order: tool('order', () => ({ total: 4 }), { inputSchema: order }),
  bug: tool('bug', ({ customer }) => customer.name),
  missing: tool('missing', () => Promise.reject(new Error('Customer Ingrid Halvorsen not found'))),
  bad_output: tool('bad_output', () => ({ total: 'many' }), { outputSchema: z.object({ total: z.number() }) }),
};

await new MCPServer({ name: 'shop', version: '1.0.0', tools }).startStdio();
