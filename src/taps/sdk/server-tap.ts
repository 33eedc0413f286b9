import { context } from '@opentelemetry/api';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import { nowMs } from '../../telemetry/clock.js';
import { guard } from '../../telemetry/diagnostics.js';
import { bindingOf, outletOf } from './bindings.js';
import { muteBuiltInTracing } from './built-in-tracing.js';
import { Connection } from './connection.js';
import { declareTool } from './declared-tools.js';
import { noteDispatched } from './http-exchange.js';
import { patchMethod } from './patch.js';
import { recordingRefusals } from './refusals.js';
import { ServerTools } from './server-tools.js';
import { isStdio, type McpServer, type Method, type Server, type Transport } from './shapes.js';

const TRACED_METHODS = ['tools/call', 'tools/list'];
/** Shared with other copies of this package in the process, so that only the outermost tap records a message. */
const DISPATCHING = Symbol.for('mcp-spans.dispatching');

const taps = new WeakMap<Transport, ServerTap>();

/** Watches the messages on one transport, through the callbacks that the SDK has set on it. */
class ServerTap {
  readonly server: Server;
  isClosed = false;
  readonly #transport: Transport & { [DISPATCHING]?: unknown };
  readonly #connection: Connection;
  readonly #deliver: Method | undefined;
  #backlog: Promise<void> | undefined;
  #initializeId: unknown;

  constructor(server: Server, transport: Transport) {
    this.server = server;
    this.#transport = transport;
    this.#connection = new Connection(server, transport);
    const { send, onclose, onmessage } = transport;
    this.#deliver = onmessage;
    transport.onmessage = (...args): unknown => this.#receiveInOrder(args);
    transport.send = (...args): unknown => this.#send(send, args);
    transport.onclose = (...args): unknown => {
      this.isClosed = true;
      guard('closing a connection', () => this.#connection.close());
      return onclose?.apply(transport, args);
    };
    for (const name of ['handleRequest', 'handlePostMessage']) {
      patchMethod(transport, name, (handle) => recordingRefusals(handle, () => bindingOf(server)));
    }
    muteBuiltInTracing(server, 'receive', TRACED_METHODS);
    if (isStdio(transport)) outletOf(server)?.servingStdio();
  }

  /** While a call waits for export to catch up, later messages wait behind it, a cancellation above all. */
  #receiveInOrder(args: unknown[]): unknown {
    const isCall = fieldsOf(args[0]).method === 'tools/call';
    if (isCall) noteDispatched();
    const wait = this.#backlog ?? (isCall ? outletOf(this.server)?.roomForSpans() : undefined);
    if (!wait) return this.#receive(args);
    const backlog = wait.then(() => {
      if (this.#backlog === backlog) this.#backlog = undefined;
      guard('delivering a held message', () => this.#receive(args));
    });
    this.#backlog = backlog;
    return undefined;
  }

  #receive(args: unknown[]): unknown {
    const transport = this.#transport;
    const message = fieldsOf(args[0]);
    const deliver = (): unknown => this.#deliver?.apply(transport, args);
    if (transport[DISPATCHING] === message) return deliver();
    if (message.method === 'initialize') this.#initializeId = message.id;
    if (message.method === 'notifications/cancelled') {
      guard('cancelling a call', () => this.#connection.cancel(fieldsOf(message.params).requestId));
    }
    const binding = TRACED_METHODS.includes(message.method as string) && bindingOf(this.server);
    const call = binding && guard('starting a call', () => this.#connection.begin(message, fieldsOf(args[1]), binding));
    if (!call) return deliver();

    transport[DISPATCHING] = message;
    try {
      return context.with(this.#connection.contextOf(call, message.id), deliver);
    } finally {
      transport[DISPATCHING] = undefined;
      if (this.isClosed) call.giveUp('connection_closed');
      // Without an id it is a notification, which is never answered.
      else if (message.id === undefined) call.giveUp('abandoned');
    }
  }

  #send(send: Method, args: unknown[]): unknown {
    const message = fieldsOf(args[0]);
    const call = message.method === undefined ? this.#connection.find(message.id) : undefined;
    guard('reading a message', () => this.#learnFrom(message, call?.isListing === true));
    if (!call) return send.apply(this.#transport, args);
    // A transport may close itself as it sends its only reply, so the call is marked as answered first.
    call.replied(message, nowMs());
    const outgoing = guard('adding an error reference', () => call.outgoing(message)) ?? message;
    try {
      return send.call(this.#transport, outgoing, ...args.slice(1));
    } finally {
      call.recordReply();
    }
  }

  #learnFrom(message: Fields, isToolList: boolean): void {
    const { catalog } = this.#connection.tools;
    if (isToolList) catalog.learn(message.result);
    else if (message.method === 'notifications/tools/list_changed') catalog.forget();
    else if (message.method === undefined && this.#initializeId !== undefined && message.id === this.#initializeId) {
      this.#connection.protocolVersion = fieldsOf(message.result).protocolVersion;
      this.#initializeId = undefined;
    }
  }
}

export function tapTransport(server: Server, transport: Transport): void {
  const tap = taps.get(transport);
  if (tap?.server !== server || tap.isClosed) taps.set(transport, new ServerTap(server, transport));
}

/** The SDK sets its callbacks and then calls `start`, which may already deliver messages: so that is when we tap. */
function tapAtStart(server: Server, transport: Transport): void {
  const { start } = transport;
  transport.start = (...args): unknown => {
    transport.start = start;
    if (server.transport === transport) guard('tapping a transport', () => tapTransport(server, transport));
    return start.apply(transport, args);
  };
}

/** For a server, or for the prototype of all servers. */
export function hookServer(target: Server): void {
  patchMethod(target, 'connect', (connect) => {
    return function (...args): unknown {
      guard('tapping a transport', () => tapAtStart(this, args[0] as Transport));
      return connect.apply(this, args);
    };
  });
}

/** Registering a tool counts too, as a program may go on to connect the inner server itself. */
export function hookMcpServer(prototype: McpServer): void {
  for (const name of ['connect', 'registerTool', 'tool']) {
    patchMethod(prototype, name, (original) => {
      return function (...args): unknown {
        guard('reading tools', () => ServerTools.of(this.server).adopt(this, name === 'connect'));
        const result = original.apply(this, args);
        if (typeof args[0] === 'string') declareTool({ name: args[0], annotations: fieldsOf(result).annotations });
        return result;
      };
    });
  }
}
