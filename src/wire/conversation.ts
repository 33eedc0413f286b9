import { trace, type Span } from '@opentelemetry/api';
import type { Side } from '../answers/answer.js';
import { detailsOfCancellation } from '../methods/cancellation.js';
import { fieldsOf, isFields, type Fields } from '../methods/fields.js';
import { Offer, type Declarations } from '../methods/offer.js';
import { CallRecord } from '../methods/record.js';
import type { Oversize, Reading, Vouching } from '../methods/row.js';
import { addSender, type HeaderReader } from '../methods/sender.js';
import { CANCELLED, NOTICES } from '../methods/table.js';
import { callerIdOf } from '../telemetry/caller.js';
import { guard, warnOnce } from '../telemetry/diagnostics.js';
import { Operation, type Ending } from '../telemetry/operation.js';
import { parentageOfReceived, parentageOfSent, type Parentage } from '../telemetry/propagation.js';
import type { Binding } from '../telemetry/recorder.js';
import { Session } from '../telemetry/session.js';
import { OpenRequests } from './open-requests.js';
import { Peers, type Facts, type Network } from './peers.js';

const META_SERVER = 'io.modelcontextprotocol/serverInfo';
const FIRST_STATELESS_PROTOCOL = '2026-07-28';
const NO_FACTS: Facts = {};

/** What a tap says of the connection that it watches. */
export interface Line {
  /** The peer whose messages are `sent`. */
  readonly role: Side;
  /** Asked for each request, as an instrumentation may be switched on or off. */
  readonly binding: () => Binding | undefined;
  readonly network?: Network;
  readonly facts?: () => Facts;
  /** Shared, where several conversations reach one server. */
  readonly offer?: Offer;
  /** Gives each request about a task a span, and not only the one that carries its end. */
  readonly tracesTasks?: boolean;
  /** It sees only a part of its session, such as one refused request, and so does not time it. */
  readonly isGlimpse?: boolean;
}

/** What a tap says of one message. */
export interface Passage {
  /** When it passed, by `performance.now()`. Default: now. */
  readonly atMs?: number | undefined;
  readonly oversize?: Oversize;
  /** For a request that came over HTTP. */
  readonly header?: HeaderReader | undefined;
  readonly authInfo?: unknown;
  /** For a request, from a tap that can see inside the server. Then nothing else vouches for a tool. */
  readonly declarations?: Declarations | undefined;
  /** For a request that is sent while another is served: the id of that one. */
  readonly relatedId?: unknown;
  /** For a reply, where the tap knows better than the id does. */
  readonly answers?: Operation | undefined;
}

/** Follows the JSON-RPC messages of one connection, in both directions, and gives each request its operation. */
export class Conversation {
  /** By the side that we are on for them: `server` for those received, `client` for those sent. */
  readonly open: Readonly<Record<Side, OpenRequests>> = { server: new OpenRequests(), client: new OpenRequests() };
  readonly #line: Line;
  readonly #peers: Peers;
  readonly #spanAtConnect: Span | undefined = trace.getActiveSpan();
  #session: Session | undefined;
  #unanswered = 0;

  constructor(line: Line) {
    this.#line = line;
    this.#peers = new Peers(line.role, line.network, line.offer ?? new Offer());
  }

  /** Gives the operation that a request starts, if it is followed. Never throws. */
  received(message: unknown, arrival: Passage = {}): Operation | undefined {
    return guard('reading a message', () => this.#follow(fieldsOf(message), 'server', arrival));
  }

  sent(message: unknown, departure: Passage = {}): Operation | undefined {
    return guard('reading a message', () => this.#follow(fieldsOf(message), 'client', departure));
  }

  /** For a request that is about to be given its id and sent. The tap ends the operation itself. */
  sending(request: Fields, departure: Passage = {}): Operation | undefined {
    return guard('reading a message', () => this.#begin(request, 'client', departure));
  }

  /** Whether such a request gets a span of ours, whatever its reply. */
  traces(method: unknown, side: Side, binding = this.#line.binding()): boolean {
    if (!binding || typeof method !== 'string') return false;
    const { methods } = binding.recorder.settings;
    return (
      methods.traces(method, side) || (this.#line.tracesTasks === true && methods.rowOf(method).endsTasks === true)
    );
  }

  /** Whether such a request that we send is given our trace context. */
  carriesContext(method: unknown): boolean {
    const binding = this.#line.binding();
    return binding?.recorder.settings.propagates === true && this.traces(method, 'client', binding);
  }

  close(atMs?: number): void {
    // This counts the requests that a tap has yet to end, too.
    if (this.#session && this.#unanswered > 0) this.#session.endedBadly = true;
    for (const operation of [...this.open.server.all(), ...this.open.client.all()]) {
      const { side, record } = operation.reading;
      // From this revision on, an HTTP client cancels by dropping the stream.
      const isCancelled =
        side === 'server' && record.networkProtocol && (record.protocolVersion ?? '') >= FIRST_STATELESS_PROTOCOL;
      operation.end({ outcome: isCancelled ? 'cancelled' : 'connection_closed', atMs });
    }
    this.#session?.end(atMs);
  }

  /** `side` is ours if the message is a request; a reply belongs to a request that went the other way. */
  #follow(message: Fields, side: Side, passage: Passage): Operation | undefined {
    const { id, method } = message;
    const { atMs, oversize } = passage;
    if (method === undefined) {
      const answered = passage.answers ?? this.open[side === 'server' ? 'client' : 'server'].find(id);
      answered?.end({ reply: message, atMs, oversize });
    } else if (method === CANCELLED) {
      const { requestId, reason } = fieldsOf(message.params);
      this.open[side].newest(requestId)?.end({ outcome: 'cancelled', details: detailsOfCancellation(reason), atMs });
    } else if (id === undefined && !this.#line.binding()?.recorder.settings.methods.rowOf(method as string).tracedBy) {
      // Only the server can say that what it offers has changed.
      if (side !== this.#line.role) NOTICES.get(method as string)?.(this.#peers);
    } else {
      const operation = this.#begin(message, side, passage);
      // A call without an id is never answered.
      if (id === undefined) operation?.end({ outcome: 'abandoned', atMs });
      else if (operation) this.open[side].add(id, operation);
      return operation;
    }
    return undefined;
  }

  #begin(request: Fields, side: Side, passage: Passage): Operation | undefined {
    const { id, method } = request;
    const binding = this.#line.binding();
    if (!binding || typeof method !== 'string') return undefined;
    const { recorder } = binding;
    const { settings } = recorder;
    const row = settings.methods.rowOf(method);
    const isUntraced = !this.traces(method, side, binding);
    if (isUntraced && !row.learn && !row.endsTasks) return undefined;

    const { header, oversize, atMs = performance.now() } = passage;
    if (header) this.#peers.network ??= 'http';
    const record = Object.assign(new CallRecord(), this.#describe(binding, atMs));
    addSender(record, request, header, settings.rules);
    record.callerId = callerIdOf(passage.authInfo, settings);
    const { offer } = this.#peers;
    const reading: Reading = {
      record,
      params: fieldsOf(request.params),
      side,
      settings,
      evidence: {},
      offer,
      declarations: passage.declarations ?? offer,
      vouching: vouchingFor(side, passage),
      tasks: side === this.#line.role ? recorder.tasks[side] : undefined,
      bodies: undefined,
      attempt: undefined,
      warn: warnOnce,
    };
    const parentage = this.#parentageOf(reading, passage);
    const onEnd = (operation: Operation, ending: Ending): void => {
      this.#unanswered -= 1;
      this.open[side].remove(id, operation);
      this.#learnFrom(operation, ending, binding, atMs);
    };
    const operation = new Operation(recorder, { row, reading, parentage, atMs, oversize, isUntraced, onEnd });
    this.#unanswered += 1;
    return operation;
  }

  #parentageOf({ side, params, record, settings }: Reading, { header, relatedId }: Passage): Parentage {
    const meta = isFields(params._meta) ? params._meta : undefined;
    if (side === 'client') return parentageOfSent(meta, this.open.server.find(relatedId)?.context);
    const { network } = this.#peers;
    const overStream = network === 'pipe' || network instanceof URL;
    const route = { header, overStream, spanAtConnect: this.#spanAtConnect, connectedPerRequest: !record.sessionId };
    return parentageOfReceived(meta, route, settings.rules);
  }

  /** The session is timed from the first request. Stateless HTTP has none. */
  #describe(binding: Binding, atMs: number): Readonly<CallRecord> {
    const described = this.#peers.describe(binding, this.#line.facts?.() ?? NO_FACTS);
    if (!this.#line.isGlimpse && (described.sessionId || !described.networkProtocol)) {
      this.#session ??= new Session(binding.recorder, this.#line.role, atMs);
      this.#session.dimensions = described;
    }
    return described;
  }

  #learnFrom({ row, reading }: Operation, { reply, outcome }: Ending, binding: Binding, startMs: number): void {
    const { record, params, side, offer } = reading;
    if (outcome === 'connection_closed' && this.#session) this.#session.endedBadly = true;
    const result = reply?.result;
    if (side !== this.#line.role) return;
    if (isFields(result)) {
      row.learn?.(this.#peers, result, params);
      offer.serverInfo ??= fieldsOf(result._meta)[META_SERVER];
    }
    // The first reply is the first to name the server, and the opening one settles the session.
    if (record.serverName && !row.learn) return;
    for (const [field, value] of Object.entries(this.#describe(binding, startMs))) {
      if (record[field as keyof CallRecord] === undefined) Reflect.set(record, field, value);
    }
  }
}

function vouchingFor(side: Side, { declarations }: Passage): Vouching {
  if (side === 'client') return 'shape';
  return declarations ? 'nothing' : 'success';
}
