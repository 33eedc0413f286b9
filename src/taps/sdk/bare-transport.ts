import { context } from '@opentelemetry/api';
import type { Side } from '../../answers/answer.js';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import { guard } from '../../telemetry/diagnostics.js';
import type { Operation } from '../../telemetry/operation.js';
import type { Outlet } from '../../telemetry/outlet.js';
import type { Binding } from '../../telemetry/recorder.js';
import { Conversation } from '../../wire/conversation.js';
import { bindingOf, outletOf } from './bindings.js';
import { endWithError } from './client-errors.js';
import { carryContextInHeaders } from './client-headers.js';
import { withContext } from './outgoing.js';
import { HAS_TRACED_OWNER } from './peer-tap.js';
import { headerReaderOf, networkOf, type Transport } from './shapes.js';
import { TransportTap, whenStarted, type TapOwner } from './transport-tap.js';

/** On a transport that this copy of the package, or another, has tapped with no SDK object to go by. */
const TAPPED = Symbol.for('mcp-spans.tapped');

/** A transport whose owner is not an SDK object that we know. Whoever makes the first request is the client. */
class BareTap implements TapOwner {
  readonly #transport: Transport;
  readonly #client: Fields | undefined;
  #conversation: Conversation | undefined;

  constructor(transport: Transport, client: Fields | undefined) {
    this.#transport = transport;
    this.#client = client;
  }

  get conversation(): Conversation {
    return this.#as('client');
  }

  outlet(): Outlet | undefined {
    return this.#binding() && outletOf(this.#transport);
  }

  /** A traced SDK object shows more, so its own tap goes first. */
  #binding(): Binding | undefined {
    const hasTracedOwner = Reflect.get(this.#transport, HAS_TRACED_OWNER) as (() => boolean) | undefined;
    return hasTracedOwner?.() ? undefined : bindingOf(this.#transport);
  }

  receive(message: Fields, extra: Fields): Operation | undefined {
    if (!this.#conversation && message.id === undefined) return undefined;
    const header = headerReaderOf(fieldsOf(extra.requestInfo ?? extra.request).headers);
    const role = this.#client || message.method === undefined ? 'client' : 'server';
    return this.#as(role).received(message, { header, authInfo: extra.authInfo });
  }

  sendRequest(request: Fields, options: Fields, send: (request: Fields) => unknown): unknown {
    const operation = this.conversation.sent(request, { relatedId: options.relatedRequestId });
    if (!operation) return send(request);
    // A client that gives up may tell only the transport, and not the server.
    const signal = options.signal ?? options.requestSignal;
    if (signal instanceof AbortSignal) operation.cancelOn(signal);
    const fail = (error: unknown): never => {
      endWithError(operation, error, false);
      throw error;
    };
    const outgoing = guard('adding trace context', () => withContext(request, operation, this.conversation)) ?? request;
    try {
      return Promise.resolve(context.with(operation.context, send, undefined, outgoing)).catch(fail);
    } catch (error) {
      return fail(error);
    }
  }

  #as(role: Side): Conversation {
    const transport = this.#transport;
    const { clientInfo, serverInfo } = this.#client ?? {};
    return (this.#conversation ??= new Conversation({
      role,
      binding: () => this.#binding(),
      network: networkOf(transport, role),
      facts: () => ({
        sessionId: transport.sessionId,
        protocolVersion: transport.protocolVersion,
        clientInfo,
        serverInfo,
      }),
    }));
  }
}

/** `client` holds the transport and has connected already, so what the two peers said of themselves is read from it. */
export function tapBareTransport(transport: Transport, client?: Fields): void {
  if (TAPPED in transport) return;
  Reflect.set(transport, TAPPED, true);
  const tap = (): void => {
    const owner = new BareTap(transport, client);
    carryContextInHeaders(transport, (method) => method !== undefined && owner.conversation.carriesContext(method));
    new TransportTap(transport, owner);
  };
  if (transport.onmessage) tap();
  else whenStarted(transport, tap);
}
