import { FastMCP, UserError } from 'fastmcp';
import { z } from 'zod';

const server = new FastMCP({ name: 'shop', version: '1.0.0' });
const order = z.object({ sku: z.string(), quantity: z.number(), lines: z.array(z.object({ sku: z.string() })) });

server.addTool({ name: 'order', parameters: order, execute: () => 'Ordered' });
server.addTool({ name: 'bug', execute: (args) => args.customer.name });
server.addTool({ name: 'missing', execute: () => Promise.reject(new Error('Customer Ingrid Halvorsen not found')) });
server.addTool({ name: 'refuse', execute: () => Promise.reject(new UserError('Order 1042 was already refunded')) });

await server.start({ transportType: 'stdio' });
