import { context } from '@opentelemetry/api';
import { fieldsOf, isFields, type Fields } from '../../methods/fields.js';
import { metaOf } from '../../methods/sender.js';
import { CALL_TOOL } from '../../methods/table.js';
import { guard } from '../../telemetry/diagnostics.js';
import type { Operation } from '../../telemetry/operation.js';
import { carrierOf } from '../../telemetry/propagation.js';
import type { Conversation } from '../../wire/conversation.js';
import { bindingOf } from './bindings.js';
import { endWithError, endWithUnusableResult } from './client-errors.js';
import { patchMethod } from './patch.js';
import { PeerTap, tapOf } from './peer-tap.js';
import { isTransport, sendsCredentials, type Client, type Peer, type Transport } from './shapes.js';

// These two are shared with other copies of this package in the process.
/** On a request that has its operation. */
const TRACED = Symbol.for('mcp-spans.traced');
/** On the params of a `callTool`, which checks the result after `request` has given it. */
const CHECK = Symbol.for('mcp-spans.check');

/** The clients whose latest `connect` has had a handshake fail, which then stands for it. */
const failedHandshakes = new WeakSet<Peer>();

interface Check {
  onDone?: (rejection?: { readonly error: unknown }) => void;
}

/** A copy, so that the caller's objects stay as they were. */
export function withContext(request: Fields, operation: Operation, conversation: Conversation): Fields {
  const carrier = conversation.carriesContext(request.method) ? carrierOf(operation.context) : {};
  if (Object.keys(carrier).length === 0) return { ...request };
  return { ...request, params: { ...fieldsOf(request.params), _meta: { ...metaOf(request), ...carrier } } };
}

function endWithResult(operation: Operation, result: unknown, params: Fields): void {
  const ending = { reply: { result }, atMs: performance.now() };
  const check = Reflect.get(params, CHECK) as Check | undefined;
  if (!check) return operation.end(ending);
  check.onDone = (rejection) =>
    rejection ? endWithUnusableResult(operation, rejection.error, ending) : operation.end(ending);
}

function sendTraced(tap: PeerTap, operation: Operation, params: Fields, options: Fields, send: () => unknown): unknown {
  const fail = (error: unknown): never => {
    endWithError(operation, error, fieldsOf(options.signal).aborted === true);
    if (operation.row.isHandshake) failedHandshakes.add(tap.peer);
    throw error;
  };
  const succeed = (result: unknown): unknown => {
    endWithResult(operation, result, params);
    return result;
  };
  tap.sending = operation;
  try {
    return Promise.resolve(operation.isTraced ? context.with(operation.context, send) : send()).then(succeed, fail);
  } catch (error) {
    return fail(error);
  } finally {
    tap.sending = undefined;
  }
}

/**
 * Traces what a peer asks through this method, whose argument at `position` is the request. The transport would show
 * it too, but not a timeout, nor that several rounds of `input_required` are one call.
 */
export function hookRequests(target: Peer, name: string, position: number): void {
  patchMethod(target, name, (send) => {
    return function (...args): unknown {
      const request = fieldsOf(args[position]);
      const tap = TRACED in request || !bindingOf(this) ? undefined : guard('tapping a transport', () => tapOf(this));
      const options = fieldsOf(args.slice(position + 1).findLast(isFields));
      const operation = tap?.conversation.sending(request, tap.departureOf(request, options));
      if (!tap || !operation) return send.apply(this, args);

      const outgoing = guard('adding trace context', () => withContext(request, operation, tap.conversation)) ?? {
        ...request,
      };
      Object.defineProperty(outgoing, TRACED, { value: true });
      const run = (): unknown =>
        sendTraced(tap, operation, fieldsOf(request.params), options, () =>
          send.apply(this, args.with(position, outgoing)),
        );
      const wait = request.method === CALL_TOOL ? tap.outlet()?.roomForSpans?.() : undefined;
      return wait ? wait.then(run) : run();
    };
  });
}

/** A connection can fail before any handshake is sent, as when the server's command is missing. */
function hookConnect(target: Client): void {
  patchMethod(target, 'connect', (connect) => {
    return function (...args): unknown {
      if (!bindingOf(this)) return connect.apply(this, args);
      const atMs = performance.now();
      failedHandshakes.delete(this);
      const fail = (error: unknown): never => {
        const transport = args[0] as Transport;
        const hasFailedHandshake = failedHandshakes.has(this) || !isTransport(transport);
        failedHandshakes.add(this);
        const begin = (): Operation | undefined =>
          new PeerTap(this, transport).conversation.beginMissingHandshake({
            atMs,
            hasCredentials: sendsCredentials(transport),
          });
        const operation = hasFailedHandshake ? undefined : guard('recording a connection', begin);
        if (operation) endWithError(operation, error, false);
        throw error;
      };
      const connecting = connect.apply(this, args);
      return connecting instanceof Promise ? connecting.catch(fail) : connecting;
    };
  });
}

/** For a client, or for the prototype of all clients. */
export function hookClient(target: Client): void {
  hookConnect(target);
  hookRequests(target, 'request', 0);
  // SDK 2.x asks for `server/discover` through this one.
  hookRequests(target, '_requestWithSchema', 0);
  patchMethod(target, 'callTool', (callTool) => {
    return function (params, ...rest): unknown {
      if (!isFields(params) || CHECK in params || !bindingOf(this)) return callTool.call(this, params, ...rest);
      const check: Check = {};
      const checked = callTool.call(this, Object.defineProperty({ ...params }, CHECK, { value: check }), ...rest);
      return Promise.resolve(checked).then(
        (result) => {
          check.onDone?.();
          return result;
        },
        (error: unknown) => {
          check.onDone?.({ error });
          throw error;
        },
      );
    };
  });
}
