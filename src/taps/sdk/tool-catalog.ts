import { context, createContextKey, ROOT_CONTEXT } from '@opentelemetry/api';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import { toolsIn, type Tool } from '../../methods/tool-list.js';
import { nowMs } from '../../telemetry/clock.js';
import type { FoundTool } from '../../telemetry/server-call.js';
import { declareTool } from './declared-tools.js';
import type { Method, Server } from './shapes.js';
import { requestHandlersOf } from './tool-watch.js';

const PATIENCE_MS = 1_000;
const ASK_AT_MOST_EVERY_MS = 1_000;
const SHARED_FOR_MS = 60_000;
const MOST_PAGES = 50;
const MOST_SHARED_LISTS = 100;
const UNTRACED = ROOT_CONTEXT.setValue(createContextKey('OpenTelemetry SDK Context Key SUPPRESS_TRACING'), true);

export type SharedLists = Map<string, { readonly tools: ReadonlyMap<string, Tool>; readonly atMs: number }>;

function addTools(tools: Map<string, Tool>, listResult: unknown): void {
  for (const tool of toolsIn(listResult)) {
    tools.set(tool.name, tool);
    declareTool(tool);
  }
}

/** What a list handler of either SDK line may read. It can send nothing to the client. */
function handlerContextFor(extra: Fields, sessionId: unknown): Fields {
  const { authInfo, requestInfo, request } = extra;
  const signal = AbortSignal.timeout(10 * PATIENCE_MS);
  const ignore = (): Promise<void> => Promise.resolve();
  const id = 'mcp-spans';
  const mcpReq = { id, method: 'tools/list', signal, notify: ignore, log: ignore, requestState: (): void => {} };
  const http = request ? { req: request, authInfo } : undefined;
  return { requestId: id, signal, sessionId, authInfo, requestInfo, sendNotification: ignore, mcpReq, http };
}

/**
 * The tools of a low-level server, which has no registry. They are learnt from its `tools/list` replies, or by asking
 * its own list handler. Instances made per request share what they learn, by server name.
 */
export class ToolCatalog {
  #tools = new Map<string, Tool>();
  #isComplete = false;
  #asking: Promise<void> | undefined;
  #askedAtMs = -Infinity;
  readonly #server: Server;

  constructor(server: Server) {
    this.#server = server;
  }

  learn(listResult: unknown): void {
    addTools(this.#tools, listResult);
  }

  forget(): void {
    this.#tools = new Map();
    this.#askedAtMs = -Infinity;
    this.#isComplete = false;
  }

  find(name: string, extra: Fields, shared: SharedLists | undefined): FoundTool | Promise<FoundTool> {
    const known = this.#tools.get(name);
    if (known) return known;
    const { name: serverName, version } = fieldsOf(this.#server._serverInfo);
    const sharedKey = `${String(serverName)}\n${String(version)}`;
    const list = shared?.get(sharedKey);
    const fromSibling = list && nowMs() - list.atMs < SHARED_FOR_MS && list.tools.get(name);
    if (fromSibling) return fromSibling;

    const found = (): FoundTool => this.#tools.get(name) ?? (this.#isComplete ? 'absent' : 'unsure');
    if (!this.#asking && nowMs() - this.#askedAtMs >= ASK_AT_MOST_EVERY_MS) {
      const handler = requestHandlersOf(this.#server)?.get('tools/list') ?? this.#server.fallbackRequestHandler;
      if (typeof handler !== 'function') return found();
      const asked = this.#ask(handler as Method, extra).then(() => {
        if (shared && shared.size >= MOST_SHARED_LISTS) shared.clear();
        if (this.#isComplete) shared?.set(sharedKey, { tools: this.#tools, atMs: nowMs() });
        this.#asking = undefined;
      });
      const outOfPatience = new Promise<void>((resolve) => setTimeout(resolve, PATIENCE_MS).unref());
      this.#asking = Promise.race([asked, outOfPatience]);
    }
    return this.#asking ? this.#asking.then(found) : found();
  }

  async #ask(handler: Method, extra: Fields): Promise<void> {
    const tools = new Map<string, Tool>();
    try {
      // The call itself goes first.
      await Promise.resolve();
      const handlerContext = handlerContextFor(extra, this.#server.transport?.sessionId);
      let cursor: unknown;
      for (let page = 0; page === 0 || (cursor && page < MOST_PAGES); page++) {
        const request = { jsonrpc: '2.0', id: 'mcp-spans', method: 'tools/list', params: cursor ? { cursor } : {} };
        const result = await context.with(UNTRACED, () => handler(request, handlerContext));
        addTools(tools, result);
        cursor = fieldsOf(result).nextCursor;
      }
      this.#tools = tools;
      this.#isComplete = !cursor;
    } catch {
      // Without a list the name stays unvouched, and the reply alone decides the outcome.
      this.#isComplete = false;
    }
    this.#askedAtMs = nowMs();
  }
}
