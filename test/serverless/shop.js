// The server of the serverless tests. It runs on Node and on workerd.
import { context, propagation, trace } from '@opentelemetry/api';
import { McpServer as McpServer1 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { WebStandardStreamableHTTPServerTransport as Transport1 } from '@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js';
import { createMcpHandler, McpServer as McpServer2, Server } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { EMAIL, TOKEN } from '../support/canaries.js';

const INFO = { name: 'shop', version: '1.0.0' };
const text = (value) => ({ content: [{ type: 'text', text: value }] });
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const TOOLS = {
  get_order: async ({ order_id, ms = 5, queries = 1 }) => {
    for (let count = 0; count < queries; count++) {
      const attributes = { 'order.lines': 2, 'customer.contact': EMAIL };
      await trace.getTracer('shop').startActiveSpan('load order', { attributes }, async (span) => {
        await sleep(ms);
        span.end();
      });
    }
    return text(JSON.stringify({ id: order_id, email: EMAIL }));
  },
  crash: () => {
    throw new RangeError(`Rate limit exceeded for ${EMAIL} ${TOKEN}`);
  },
  wait: async ({ ms }) => {
    console.error('waiting');
    await sleep(ms);
    return text('1');
  },
  headers: () => {
    const headers = {};
    propagation.inject(context.active(), headers);
    return text(JSON.stringify(headers));
  },
};

export function shop(line = 2) {
  const server = new (line === 1 ? McpServer1 : McpServer2)(INFO);
  for (const [name, run] of Object.entries(TOOLS)) server.registerTool(name, { inputSchema: z.looseObject({}) }, run);
  return server;
}

/** Its tools are known only from its list, which is slow. */
function gateway() {
  const server = new Server(INFO, { capabilities: { tools: {} } });
  const tools = Object.keys(TOOLS).map((name) => ({ name, inputSchema: { type: 'object' } }));
  server.setRequestHandler('tools/list', () => sleep(300).then(() => ({ tools })));
  server.setRequestHandler('tools/call', ({ params }) => TOOLS[params.name](params.arguments));
  return server;
}

/** A fetch-style handler with a path for each way to serve. */
export function shopHandler(mcp) {
  const plain = createMcpHandler(() => mcp.instrument(shop())).fetch;
  const routes = {
    sdk2: plain,
    sdk1: async (request) => {
      if (request.method !== 'POST') return new Response(null, { status: 405 });
      const transport = new Transport1({ sessionIdGenerator: undefined });
      request.signal.addEventListener('abort', () => void transport.close());
      await mcp.instrument(shop(1)).connect(transport);
      return transport.handleRequest(request);
    },
    gateway: createMcpHandler(() => mcp.instrument(gateway())).fetch,
    guarded: mcp.recordRefusals(async (request) =>
      request.headers.get('authorization') === 'Bearer right' ? plain(request) : new Response(null, { status: 401 }),
    ),
  };
  return (request) => routes[request.url.split('/').at(-1)](request);
}
