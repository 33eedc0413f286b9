import { context } from '@opentelemetry/api';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import { CALL_TOOL } from '../../methods/table.js';
import { guard } from '../../telemetry/diagnostics.js';
import type { Operation } from '../../telemetry/operation.js';
import type { Outlet } from '../../telemetry/outlet.js';
import type { Conversation } from '../../wire/conversation.js';
import { noteDispatched } from './http-exchange.js';
import type { Transport } from './shapes.js';

/** Shared with other copies of this package in the process, so that only the outermost tap records a message. */
const DISPATCHING = Symbol.for('mcp-spans.dispatching');

/** What differs between an SDK's server, its client, and a transport whose owner we do not know. */
export interface TapOwner {
  readonly conversation: Conversation;
  outlet(): Outlet | undefined;
  /** Hands a message that came in to the conversation. */
  receive(message: Fields, extra: Fields): Operation | undefined;
  /** Sends a request, or a copy of it, through `send`. */
  sendRequest(request: Fields, options: Fields, send: (request: Fields) => unknown): unknown;
}

/** Watches the messages on one transport, through the callbacks that its owner has set on it. */
export class TransportTap<Owner extends TapOwner = TapOwner> {
  readonly owner: Owner;
  isClosed = false;
  readonly #transport: Transport & { [DISPATCHING]?: unknown };
  #backlog: Promise<void> | undefined;

  constructor(transport: Transport, owner: Owner) {
    this.owner = owner;
    this.#transport = transport;
    const { send, onclose, onmessage } = transport;
    transport.onmessage = (...args): unknown => this.#receive(args, () => onmessage?.apply(transport, args));
    transport.send = (message, ...rest): unknown =>
      this.#send(message, rest[0], (outgoing) => send.call(transport, outgoing, ...rest));
    transport.onclose = (...args): unknown => {
      this.isClosed = true;
      owner.conversation.close();
      return onclose?.apply(transport, args);
    };
  }

  #receive(args: unknown[], deliver: () => unknown): unknown {
    const message = fieldsOf(args[0]);
    if (this.#transport[DISPATCHING] === message) return deliver();
    if (message.method !== undefined && message.id !== undefined) noteDispatched();
    const operation = guard('reading a message', () => this.owner.receive(message, fieldsOf(args[1])));
    const dispatch = operation ? (): unknown => this.#dispatch(message, operation, deliver) : deliver;

    // The span has started, so it shows the wait. Later messages wait behind the call, a cancellation above all.
    const wait = this.#backlog ?? (message.method === CALL_TOOL ? this.owner.outlet()?.roomForSpans?.() : undefined);
    if (!wait) return dispatch();
    const backlog = wait.then(() => {
      if (this.#backlog === backlog) this.#backlog = undefined;
      guard('delivering a held message', dispatch);
    });
    this.#backlog = backlog;
    return undefined;
  }

  #dispatch(request: Fields, operation: Operation, deliver: () => unknown): unknown {
    const { conversation } = this.owner;
    this.#transport[DISPATCHING] = request;
    try {
      return operation.isTraced ? context.with(conversation.contextToServe(request.id, operation), deliver) : deliver();
    } finally {
      this.#transport[DISPATCHING] = undefined;
      if (this.isClosed) operation.end({ outcome: 'connection_closed' });
    }
  }

  #send(sent: unknown, options: unknown, send: (message: unknown) => unknown): unknown {
    const { conversation } = this.owner;
    const message = fieldsOf(sent);
    if (message.method !== undefined) {
      if (message.id !== undefined && !this.isClosed) return this.owner.sendRequest(message, fieldsOf(options), send);
      if (message.id === undefined) conversation.sent(message);
      return send(sent);
    }
    const answers = conversation.answering(message.id);
    if (!answers) return send(sent);
    // The reply is read once it is on its way. A transport may close itself as it sends it, which must not end the call.
    const atMs = performance.now();
    try {
      return send(guard('adding an error reference', () => answers.outgoing(message)) ?? sent);
    } finally {
      conversation.sent(message, { atMs, answers });
    }
  }
}

/** An owner sets its callbacks and then calls `start`, which may already deliver messages: so that is when we tap. */
export function whenStarted(transport: Transport, tap: () => void): void {
  const { start } = transport;
  transport.start = (...args): unknown => {
    transport.start = start;
    guard('tapping a transport', tap);
    return start.apply(transport, args);
  };
}
