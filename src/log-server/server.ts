import { setTimeout as sleep } from 'node:timers/promises';
import { ProtocolError, ProtocolErrorCode, Server, type CallToolResult } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { UNRECORDED } from '../methods/unrecorded.js';
import { NotFound } from '../report/analysis/lookup.js';
import { shortened } from '../report/format.js';
import type { Door } from '../report/queries/ask.js';
import type { Given } from '../report/queries/parameter.js';
import type { SpanLog } from '../report/store/span-log.js';
import { UserError } from '../user-error.js';
import { VERSION } from '../version.js';
import { Pages } from './pages.js';
import { TOOLS, type LogTool } from './tools.js';
import { escaped, LEGEND } from './untrusted.js';

const INSTRUCTIONS = `The log of traced MCP tool calls. When a tool has failed, ask get_call or list_calls why. ${LEGEND}`;
const READ_ONLY = { readOnlyHint: true, openWorldHint: false };
/** An id may be asked for as soon as its call has failed, and its span takes a moment to be written. */
const SPAN_ON_ITS_WAY = { tries: 4, apartMs: 250 };
const LONGEST_ERROR = 1_000;

/** What holds for every question: all of a `Door` but its store. */
export type Bounds = Pick<Door, 'bounds' | 'withBodies'>;

const resultOf = (text: string, { isError = false, empty = false } = {}): CallToolResult => ({
  content: [{ type: 'text', text }],
  ...(isError && { isError }),
  _meta: { [UNRECORDED]: { empty } },
});

function errorText(error: UserError): string {
  const message = escaped(shortened(error.message, LONGEST_ERROR));
  return error instanceof NotFound
    ? `${message} list_calls and list_sessions give ids.`
    : `Invalid arguments: ${message}`;
}

function serverOver(opening: Promise<SpanLog>, bounds: Bounds): Server {
  const pages = new Pages();
  const answer = async (tool: LogTool, { cursor, ...given }: Given, triesLeft: number): Promise<CallToolResult> => {
    const log = await opening;
    await log.refresh();
    try {
      if (cursor) return resultOf(pages.after(cursor));
      const reply = tool.reply({ ...bounds, store: log.store }, given);
      return resultOf(pages.first(reply), { empty: reply.isEmpty });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      if (!(error instanceof NotFound) || triesLeft === 1) return resultOf(errorText(error), { isError: true });
      await sleep(SPAN_ON_ITS_WAY.apartMs);
      return answer(tool, given, triesLeft - 1);
    }
  };

  const options = { capabilities: { tools: {} }, instructions: INSTRUCTIONS };
  const server = new Server({ name: 'mcp-spans', version: VERSION }, options);
  server.setRequestHandler('tools/list', () => ({
    tools: [...TOOLS].map(([name, { description, inputSchema }]) => ({
      name,
      description,
      inputSchema: inputSchema as never,
      annotations: READ_ONLY,
    })),
  }));
  server.setRequestHandler('tools/call', ({ params }) => {
    const tool = TOOLS.get(params.name);
    if (tool) return answer(tool, params.arguments ?? {}, SPAN_ON_ITS_WAY.tries);
    throw new ProtocolError(
      ProtocolErrorCode.InvalidParams,
      `Unknown tool. The tools are ${[...TOOLS.keys()].join(', ')}.`,
    );
  });
  return server;
}

/** Answers the handshake at once, and questions when the log has been read. */
export function serveLog(opening: Promise<SpanLog>, bounds: Bounds): { close(): Promise<void> } {
  return serveStdio(() => serverOver(opening, bounds));
}
