import { fieldsOf, type Fields } from '../../methods/fields.js';
import { Offer } from '../../methods/offer.js';
import { CANCELLED, INITIALIZE } from '../../methods/table.js';
import type { Operation } from '../../telemetry/operation.js';
import type { Outlet } from '../../telemetry/outlet.js';
import { Conversation } from '../../wire/conversation.js';
import type { Passage } from '../../wire/line.js';
import type { Facts } from '../../wire/peers.js';
import { bindingOf, outletOf } from './bindings.js';
import { muteBuiltInTracing } from './built-in-tracing.js';
import { carryContextInHeaders } from './client-headers.js';
import { patchMethod } from './patch.js';
import { progress } from './progress.js';
import { recordingRefusals } from './refusals.js';
import { Registry } from './registry.js';
import {
  headerReaderOf,
  isServer,
  networkOf,
  sendsCredentials,
  warnOfMissingField,
  type Peer,
  type Transport,
} from './shapes.js';
import { TransportTap, type TapOwner } from './transport-tap.js';

/** On a transport whose SDK object is traced, by this copy of the package or another: tells whether it still is. */
export const HAS_TRACED_OWNER = Symbol.for('mcp-spans.hasTracedOwner');

const taps = new WeakMap<Transport, TransportTap<PeerTap>>();
const offersToClients = new WeakMap<Peer, Offer>();

function offerTo(client: Peer): Offer {
  if (!offersToClients.has(client)) offersToClients.set(client, new Offer());
  return offersToClients.get(client)!;
}

function factsOf(peer: Peer, transport: Transport | undefined): Facts {
  const isServing = isServer(peer);
  if (isServing && !peer._serverInfo) warnOfMissingField('_serverInfo', 'spans have no server name');
  return {
    sessionId: transport?.sessionId,
    clientInfo: isServing ? peer.getClientVersion() : peer._clientInfo,
    serverInfo: isServing ? peer._serverInfo : peer.getServerVersion(),
    protocolVersion: peer.getNegotiatedProtocolVersion?.() ?? transport?.protocolVersion,
  };
}

/** The registry of a server, which learns what a handler did from the call that is open under the handler's id. */
export function registryOf(server: Peer): Registry | undefined {
  if (!isServer(server)) return undefined;
  return Registry.of(server, (id) => server.transport && taps.get(server.transport)?.owner.conversation.serving(id));
}

/** One connection of an SDK's server or client. It adds to the messages what only the inside shows. */
export class PeerTap implements TapOwner {
  readonly peer: Peer;
  readonly conversation: Conversation;
  /** The request that the SDK is giving an id at this moment. */
  sending: Operation | undefined;
  readonly #registry: Registry | undefined;

  constructor(peer: Peer, transport: Transport | undefined) {
    this.peer = peer;
    this.#registry = registryOf(peer);
    const role = this.#registry ? 'server' : 'client';
    this.conversation = new Conversation({
      role,
      binding: () => bindingOf(peer),
      network: transport && networkOf(transport, role),
      facts: () => factsOf(peer, transport),
      offer: this.#registry?.offer ?? offerTo(peer),
      isGlimpse: !transport,
      // The SDK's own span is under way before a reply shows that it ends a task, so ours must stand in for all of them.
      tracesTasks: peer._instrumentation !== undefined,
    });
  }

  outlet(): Outlet | undefined {
    return outletOf(this.peer);
  }

  receive(message: Fields, extra: Fields): Operation | undefined {
    // SDK 1.x ignores a cancellation of id 0, and still answers.
    const cancelsFirst = message.method === CANCELLED && fieldsOf(message.params).requestId === 0;
    if (cancelsFirst && !this.peer.getNegotiatedProtocolVersion) return undefined;
    if (!this.#registry || message.method === undefined) return this.conversation.received(message);
    const header = headerReaderOf(fieldsOf(extra.requestInfo ?? extra.request).headers);
    const isPerRequest = header !== undefined && this.peer.transport?.sessionId === undefined;
    const declarations = this.#registry.declarations(extra, isPerRequest ? bindingOf(this.peer)?.recorder : undefined);
    return this.conversation.received(message, { header, authInfo: extra.authInfo, declarations });
  }

  departureOf({ method }: Fields, { relatedRequestId }: Fields): Passage {
    const { transport } = this.peer;
    return {
      relatedId: relatedRequestId,
      hasCredentials: method === INITIALIZE ? transport && sendsCredentials(transport) : undefined,
    };
  }

  sendRequest(request: Fields, _options: Fields, send: (request: Fields) => unknown): unknown {
    this.sending?.noteId(request.id);
    this.sending = undefined;
    return send(request);
  }
}

function tapTransport(peer: Peer, transport: Transport): PeerTap {
  progress.hasTappedTransport = true;
  const tap = new PeerTap(peer, transport);
  const network = networkOf(transport, isServer(peer) ? 'server' : 'client');
  const carries = (method: unknown): boolean => tap.conversation.carriesContext(method);
  if (network instanceof URL && !carryContextInHeaders(transport, carries)) {
    warnOfMissingField('_commonHeaders', 'clients send trace context in _meta only');
  }
  taps.set(transport, new TransportTap(transport, tap));
  Reflect.set(transport, HAS_TRACED_OWNER, () => bindingOf(peer) !== undefined);
  muteBuiltInTracing(peer, (method, side) => tapOf(peer).conversation.traces(method, side));
  if (!isServer(peer)) return tap;
  for (const name of ['handleRequest', 'handlePostMessage']) {
    patchMethod(transport, name, (handle) => recordingRefusals(handle, () => bindingOf(peer)));
  }
  if (network === 'pipe') outletOf(peer)?.servingStdio?.();
  return tap;
}

/** The tap on a peer's transport, set now if it has none. A peer that is not connected gets one for the occasion. */
export function tapOf(peer: Peer): PeerTap {
  const { transport } = peer;
  if (!transport) return new PeerTap(peer, undefined);
  const tap = taps.get(transport);
  return tap?.owner.peer === peer && !tap.isClosed ? tap.owner : tapTransport(peer, transport);
}
