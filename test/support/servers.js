import { setTimeout as sleep } from 'node:timers/promises';
import { Client as Client2 } from '@modelcontextprotocol/client';
import { Client as Client1 } from '@modelcontextprotocol/sdk/client/index.js';
import { Server as Server1 } from '@modelcontextprotocol/sdk/server/index.js';
import { McpServer as McpServer1 } from '@modelcontextprotocol/sdk/server/mcp.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { McpServer as McpServer2, Server as Server2 } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { EMAIL, SENTENCE, TOKEN } from './canaries.js';

export const text = (value) => ({ content: [{ type: 'text', text: value }] });

class LedgerError extends Error {}

const INFO = { name: 'shop', version: '1.0.0' };

/** The same tools on every kind of server. `onEnter` runs inside each handler, after an await. */
function toolsWith(onEnter) {
  const tools = {
    get_order: {
      annotations: { readOnlyHint: true },
      input: z.object({
        order_id: z.string(),
        email: z.string().optional(),
        lines: z.array(z.object({ sku: z.string() })).optional(),
      }),
      run: ({ order_id }) => text(JSON.stringify({ id: order_id, customer_id: 'cus_7', email: EMAIL, total: 12 })),
    },
    search: {
      annotations: { readOnlyHint: true },
      input: z.looseObject({ query: z.string().optional() }),
      run: () => text('[]'),
    },
    refund: {
      annotations: { destructiveHint: false, openWorldHint: false },
      run: () => ({ ...text(`${SENTENCE} ${EMAIL}`), structuredContent: { code: 'already_refunded' }, isError: true }),
    },
    crash: {
      run: () => {
        throw new LedgerError(`No ledger for ${EMAIL} ${TOKEN}`);
      },
    },
    break_schema: { output: z.object({ total: z.number() }), run: () => ({ content: [], structuredContent: {} }) },
    wait: { input: z.object({ ms: z.number() }), run: ({ ms }) => sleep(ms, text('1'), { ref: false }) },
  };
  return Object.entries(tools).map(([name, { input = z.object({}), run, ...tool }]) => ({
    ...tool,
    name,
    input,
    run: async (args) => {
      await Promise.resolve();
      onEnter?.(name);
      return run(args);
    },
  }));
}

export function highLevelServer(line, { onEnter, serverOptions } = {}) {
  const server = new (line === 1 ? McpServer1 : McpServer2)(INFO, serverOptions);
  for (const { name, input, output, annotations, run } of toolsWith(onEnter)) {
    server.registerTool(name, { inputSchema: input, outputSchema: output, annotations }, run);
  }
  return server;
}

export function lowLevelServer(line, { onEnter, onList, serverOptions } = {}) {
  const tools = toolsWith(onEnter);
  const server = new (line === 1 ? Server1 : Server2)(INFO, { capabilities: { tools: {} }, ...serverOptions });
  server.setRequestHandler(line === 1 ? ListToolsRequestSchema : 'tools/list', async () => {
    await onList?.();
    return {
      tools: tools.map(({ name, input, annotations }) => ({ name, annotations, inputSchema: z.toJSONSchema(input) })),
    };
  });
  server.setRequestHandler(line === 1 ? CallToolRequestSchema : 'tools/call', ({ params }) => {
    const tool = tools.find(({ name }) => name === params.name);
    if (!tool) throw new Error(`What is ${params.name}?`);
    return tool.name === 'break_schema' ? { content: 'none' } : tool.run(tool.input.parse(params.arguments ?? {}));
  });
  return server;
}

export function newClient(line, { modern, name = 'test-agent', ...options } = {}) {
  const negotiation = modern && { versionNegotiation: { mode: { pin: '2026-07-28' } } };
  return new (line === 1 ? Client1 : Client2)({ name, version: '1.0.0' }, { ...options, ...negotiation });
}
