import { fieldsOf, isFields, type Fields } from '../../methods/fields.js';
import type { Recorder } from '../../telemetry/recorder.js';
import type { FoundTool } from '../../telemetry/server-call.js';
import { declareTool } from './declared-tools.js';
import { warnOfMissingField, type McpServer, type Server } from './shapes.js';
import { ToolCatalog, type SharedLists } from './tool-catalog.js';
import { watchCallHandler, watchTool, type FindEvidence } from './tool-watch.js';

const toolsByServer = new WeakMap<Server, ServerTools>();
const sharedLists = new WeakMap<Recorder, SharedLists>();

function sharedListsOf(recorder: Recorder): SharedLists {
  let lists = sharedLists.get(recorder);
  if (!lists) sharedLists.set(recorder, (lists = new Map()));
  return lists;
}

/** Which tools a server has, whether it is an `McpServer` or a low-level one. It outlives the server's connections. */
export class ServerTools {
  /** A `Server` has no reference back to the `McpServer` that holds its registry. */
  #owner: McpServer | undefined;
  findEvidence: FindEvidence | undefined;
  readonly catalog: ToolCatalog;
  readonly #server: Server;
  readonly #find: FindEvidence = (requestId) => this.findEvidence?.(requestId);

  static of(server: Server): ServerTools {
    let tools = toolsByServer.get(server);
    if (!tools) toolsByServer.set(server, (tools = new ServerTools(server)));
    return tools;
  }

  private constructor(server: Server) {
    this.#server = server;
    this.catalog = new ToolCatalog(server);
  }

  adopt(owner: McpServer, declaresTools: boolean): void {
    this.#owner = owner;
    if (!declaresTools) return;
    for (const [name, entry] of Object.entries(fieldsOf(owner._registeredTools))) {
      declareTool({ name, annotations: fieldsOf(entry).annotations });
    }
  }

  /** Also sets a watch on the handler that is about to run. `shareWith` is for a server made for one request. */
  find(name: unknown, extra: Fields, shareWith: Recorder | undefined): FoundTool | Promise<FoundTool> {
    if (typeof name !== 'string') return 'absent';
    const registry = this.#owner?._registeredTools;
    if (this.#owner && !isFields(registry)) {
      warnOfMissingField(
        '_registeredTools',
        'tool names come from its tools/list, and a throw is recorded as tool_error',
      );
    }
    if (isFields(registry) && Object.hasOwn(registry, name)) {
      const entry = fieldsOf(registry[name]);
      if (entry.enabled === false) return 'absent';
      watchTool(entry, this.#find);
      return { name, annotations: entry.annotations, inputSchema: entry.inputSchema };
    }
    // An `McpServer` whose inner server was given its own handlers is a low-level server too.
    if (isFields(registry) && hasMembers(registry)) return 'absent';
    watchCallHandler(this.#server, this.#find);
    return this.catalog.find(name, extra, shareWith && sharedListsOf(shareWith));
  }
}

function hasMembers(object: Fields): boolean {
  for (const _ in object) return true;
  return false;
}
