import { context } from '@opentelemetry/api';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import { Offer } from '../../methods/offer.js';
import { LIST_TOOLS } from '../../methods/table.js';
import type { FoundTool, Tool } from '../../methods/tool-list.js';
import { backgroundTimer } from '../../telemetry/clock.js';
import { warnOnce } from '../../telemetry/diagnostics.js';
import type { Recorder } from '../../telemetry/recorder.js';
import { UNTRACED } from '../../telemetry/untraced.js';
import { declareTool } from './declared-tools.js';
import type { Method, Server } from './shapes.js';
import { requestHandlersOf } from './tool-watch.js';

/** A cold gateway may have to start its own servers first. Only the span waits for this, never the call. */
const PATIENCE_MS = 10_000;
const REST_FOR_EACH_PAGE_MS = 1_000;
const LONGEST_REST_MS = 60_000;
const SHARED_FOR_MS = 10 * 60_000;
const MOST_PAGES = 1_000;
const MOST_SHARED_LISTS = 100;

const sharedListers = new WeakMap<Recorder, Map<string, ToolLister>>();

/** What a list handler of either SDK line may read. It can send nothing to the client. */
function handlerContextFor(extra: Fields, sessionId: unknown): Fields {
  const { authInfo, requestInfo, request } = extra;
  const signal = AbortSignal.timeout(LONGEST_REST_MS);
  const ignore = (): Promise<void> => Promise.resolve();
  const id = 'mcp-spans';
  const mcpReq = { id, method: LIST_TOOLS, signal, notify: ignore, log: ignore, requestState: (): void => {} };
  const http = request ? { req: request, authInfo } : undefined;
  return { requestId: id, signal, sessionId, authInfo, requestInfo, sendNotification: ignore, mcpReq, http };
}

/** Asks a low-level server, which has no registry, for its tools: through its own list handler, and sparingly. */
export class ToolLister {
  readonly #offer: Offer;
  readonly #isShared: boolean;
  readonly #madeAtMs = performance.now();
  #asking: Promise<void> | undefined;
  #last = { isComplete: false, edition: -1, restUntilMs: -Infinity };

  /** One for all servers of this name and version. Each may serve another tenant, so their lists add up. */
  static shared(recorder: Recorder, server: Server): ToolLister {
    const { name, version } = fieldsOf(server._serverInfo);
    const key = `${String(name)}\n${String(version)}`;
    let listers = sharedListers.get(recorder);
    if (!listers || listers.size > MOST_SHARED_LISTS) sharedListers.set(recorder, (listers = new Map()));
    let lister = listers.get(key);
    if (!lister || performance.now() - lister.#madeAtMs > SHARED_FOR_MS) {
      listers.set(key, (lister = new ToolLister(new Offer(declareTool), true)));
    }
    return lister;
  }

  constructor(offer: Offer, isShared = false) {
    this.#offer = offer;
    this.#isShared = isShared;
  }

  tools(): Iterable<Tool> {
    return this.#offer.tools();
  }

  find(name: string, server: Server, extra: Fields): FoundTool | Promise<FoundTool> {
    const found = (): FoundTool => this.#listed(name) ?? (this.#last.isComplete ? 'absent' : 'unsure');
    const askIfDue = (): FoundTool | Promise<FoundTool> => {
      const isResting = this.#last.edition === this.#offer.edition && performance.now() < this.#last.restUntilMs;
      const handler = requestHandlersOf(server)?.get(LIST_TOOLS) ?? server.fallbackRequestHandler;
      if (this.#listed(name) || isResting || typeof handler !== 'function') return found();
      this.#asking = this.#readPages(handler as Method, handlerContextFor(extra, server.transport?.sessionId));
      return this.#patiently(this.#asking).then(found);
    };
    return this.#listed(name) ?? (this.#asking ? this.#patiently(this.#asking).then(askIfDue) : askIfDue());
  }

  #listed(name: string): Tool | undefined {
    const tool = this.#offer.tool(name);
    return typeof tool === 'string' || tool.standing ? undefined : tool;
  }

  /** Each call waits on a timer of its own, as a host may have stopped the request that asked, with its timers. */
  #patiently(asking: Promise<void>): Promise<void> {
    return new Promise<void>((resolve) => {
      const giveUp = (): void => resolve(this.#asking === asking ? this.#rest(false, LONGEST_REST_MS) : undefined);
      const patience = backgroundTimer(giveUp, PATIENCE_MS);
      void asking.then(() => resolve(clearTimeout(patience)));
    }).then(() => {
      if (this.#asking === asking) this.#asking = undefined;
    });
  }

  async #readPages(handler: Method, handlerContext: Fields): Promise<void> {
    const cursors = new Set<unknown>();
    let cursor: unknown;
    try {
      // The call itself goes first.
      await Promise.resolve();
      do {
        cursors.add(cursor);
        const request = { jsonrpc: '2.0', id: 'mcp-spans', method: LIST_TOOLS, params: cursor ? { cursor } : {} };
        const result = await context.with(UNTRACED, () => handler(request, handlerContext));
        this.#offer.learnTools(result, !cursor && !this.#isShared);
        cursor = fieldsOf(result).nextCursor;
      } while (cursor && !cursors.has(cursor) && cursors.size < MOST_PAGES);
    } catch {
      // Without a list the name stays unvouched, and the reply alone decides the outcome.
      return this.#rest(false, this.#isShared ? 0 : REST_FOR_EACH_PAGE_MS);
    }
    if (cursor) warnOnce(`a server's list of tools did not end within ${MOST_PAGES} pages; later tools are (unknown)`);
    // The next sibling may be another tenant's, so it is asked too where that is cheap.
    const isCheapForSiblings = this.#isShared && cursors.size === 1;
    this.#rest(!cursor, isCheapForSiblings ? 0 : Math.min(LONGEST_REST_MS, cursors.size * REST_FOR_EACH_PAGE_MS));
  }

  #rest(isComplete: boolean, forMs: number): void {
    this.#last = { isComplete, edition: this.#offer.edition, restUntilMs: performance.now() + forMs };
  }
}
