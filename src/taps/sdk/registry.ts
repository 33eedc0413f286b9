import { fieldsOf, isFields, type Fields } from '../../methods/fields.js';
import { Offer, type Declarations } from '../../methods/offer.js';
import type { FoundTool, Tool } from '../../methods/tool-list.js';
import type { Recorder } from '../../telemetry/recorder.js';
import { declareTool } from './declared-tools.js';
import { warnOfMissingField, type McpServer, type Server } from './shapes.js';
import { ToolLister } from './tool-lister.js';
import { watchCallHandler, watchTool, type FindCall } from './tool-watch.js';

const registries = new WeakMap<Server, Registry>();

function hasMembers(registered: unknown): registered is Fields {
  for (const _ in fieldsOf(registered)) return true;
  return false;
}

function enabledEntry(registered: Fields, name: string): Fields | undefined {
  const entry = Object.hasOwn(registered, name) ? fieldsOf(registered[name]) : undefined;
  return entry?.enabled === false ? undefined : entry;
}

/**
 * What a server has, from the inside: an `McpServer`'s registrations, else what the server lists. An `McpServer` whose
 * inner server was given its own handlers is a low-level server too. It outlives the server's connections.
 */
export class Registry {
  readonly offer = new Offer(declareTool);
  readonly #server: Server;
  readonly #findCall: FindCall;
  /** A `Server` has no reference back to the `McpServer` that holds its registrations. */
  #owner: McpServer | undefined;
  #lister: ToolLister | undefined;

  static of(server: Server, findCall: FindCall): Registry {
    let registry = registries.get(server);
    if (!registry) registries.set(server, (registry = new Registry(server, findCall)));
    return registry;
  }

  private constructor(server: Server, findCall: FindCall) {
    this.#server = server;
    this.#findCall = findCall;
  }

  adopt(owner: McpServer, declaresTools: boolean): void {
    this.#owner = owner;
    if (!declaresTools) return;
    for (const [name, entry] of Object.entries(fieldsOf(owner._registeredTools))) {
      declareTool({ name, annotations: fieldsOf(entry).annotations });
    }
  }

  /** For one request. Servers that are made for one request each share their lists through `siblingsOf`. */
  declarations(extra: Fields, siblingsOf: Recorder | undefined): Declarations {
    return {
      tool: (name) => this.#tool(name, extra, siblingsOf),
      tools: () => this.#tools(siblingsOf),
      hasPrompt: (name) => this.#hasPrompt(name),
      uriTemplates: () => this.#uriTemplates(),
    };
  }

  /** Also sets a watch on the handler that is about to run. */
  #tool(name: string, extra: Fields, siblingsOf: Recorder | undefined): FoundTool | Promise<FoundTool> {
    const registered = this.#owner?._registeredTools;
    const entry = isFields(registered) && enabledEntry(registered, name);
    if (entry) {
      watchTool(entry, this.#findCall);
      return { name, annotations: entry.annotations, inputSchema: entry.inputSchema };
    }
    if (hasMembers(registered)) return 'absent';
    if (this.#owner && !isFields(registered)) {
      warnOfMissingField('_registeredTools', 'tool names come from its listing, and a throw is recorded as tool_error');
    }
    watchCallHandler(this.#server, this.#findCall);
    return this.#listerFor(siblingsOf).find(name, this.#server, extra);
  }

  #listerFor(siblingsOf: Recorder | undefined): ToolLister {
    return siblingsOf ? ToolLister.shared(siblingsOf, this.#server) : (this.#lister ??= new ToolLister(this.offer));
  }

  #tools(siblingsOf: Recorder | undefined): Iterable<Tool> {
    const registered = this.#owner?._registeredTools;
    if (!hasMembers(registered)) return this.#listerFor(siblingsOf).tools();
    return Object.entries(registered).map(([name, entry]) => ({ ...fieldsOf(entry), name }));
  }

  #hasPrompt(name: string): boolean | undefined {
    const registered = this.#owner?._registeredPrompts;
    return hasMembers(registered) ? enabledEntry(registered, name) !== undefined : this.offer.hasPrompt(name);
  }

  *#uriTemplates(): Iterable<string> {
    for (const entry of Object.values(fieldsOf(this.#owner?._registeredResourceTemplates))) {
      yield String(fieldsOf(fieldsOf(entry).resourceTemplate).uriTemplate);
    }
    yield* this.offer.uriTemplates();
  }
}
