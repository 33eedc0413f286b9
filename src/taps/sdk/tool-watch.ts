import { fieldsOf } from '../../methods/fields.js';
import { CALL_TOOL } from '../../methods/table.js';
import type { Operation } from '../../telemetry/operation.js';
import { isPatched, markPatched } from './patch.js';
import { warnOfMissingField, type Method, type Server } from './shapes.js';

/** Finds the open call that a handler was entered for, from the id that the SDK hands it. */
export type FindCall = (requestId: unknown) => Operation | undefined;

function requestIdIn(handlerContext: unknown): unknown {
  const { requestId, mcpReq } = fieldsOf(handlerContext);
  return requestId ?? fieldsOf(mcpReq).id;
}

/** Looks on without taking part: the SDK gets the very value or promise that the handler gave. */
function watching(handler: Method, find: FindCall, isTool: boolean): Method {
  return markPatched(function (this: unknown, ...args: unknown[]): unknown {
    const call = find(requestIdIn(args.at(-1)));
    if (!call) return handler.apply(this, args);
    const returned = (result: unknown): void => {
      if (isTool) call.noteToolReturned(result);
    };
    const threw = (error: unknown): void => call.noteThrown(error);
    if (isTool) call.noteToolEntered();
    try {
      const result = handler.apply(this, args);
      if (result instanceof Promise) result.then(returned, threw).catch(() => {});
      else returned(result);
      return result;
    } catch (error) {
      threw(error);
      throw error;
    }
  });
}

/** Where a registered tool keeps the function that the SDK calls: in 2.x, in 1.x, and in early 1.x. */
const TOOL_FUNCTIONS = ['executor', 'handler', 'callback'] as const;

/** `McpServer` turns a throw into an `isError` result, so the tool's own function is the only place to see it. */
export function watchTool(entry: Record<string, unknown>, find: FindCall): void {
  const key = TOOL_FUNCTIONS.find((name) => entry[name] !== undefined);
  if (!key) return warnOfMissingField('handler on a registered tool', 'a throw is recorded as tool_error');
  const run = entry[key];
  if (typeof run === 'function' && !isPatched(run)) entry[key] = watching(run as Method, find, true);
  // In 1.x, a tool that runs as a task has an object there.
  const { createTask } = fieldsOf(run);
  if (typeof createTask === 'function' && !isPatched(createTask)) {
    // The program may share that object between servers, so this server gets one of its own.
    const value = watching((createTask as Method).bind(run), find, true);
    entry[key] = Object.create(run as object, { createTask: { value } });
  }
}

export function requestHandlersOf(server: Server): Map<string, Method> | undefined {
  if (server._requestHandlers instanceof Map) return server._requestHandlers as Map<string, Method>;
  warnOfMissingField(
    '_requestHandlers',
    'a low-level server gives tool names only once listed, and no exception types',
  );
  return undefined;
}

export function watchCallHandler(server: Server, find: FindCall): void {
  const handlers = requestHandlersOf(server);
  const handler = handlers?.get(CALL_TOOL);
  if (handler && !isPatched(handler)) handlers?.set(CALL_TOOL, watching(handler, find, false));
}
