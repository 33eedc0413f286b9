import { trace, type Context, type Span } from '@opentelemetry/api';
import type { Side } from '../answers/answer.js';
import { detailsOfCancellation } from '../methods/cancellation.js';
import { fieldsOf, isFields, type Fields } from '../methods/fields.js';
import { Offer } from '../methods/offer.js';
import { CallRecord } from '../methods/record.js';
import type { Reading, Vouching } from '../methods/row.js';
import { addSender } from '../methods/sender.js';
import { CANCELLED, INITIALIZE, NOTICES, TASK_STATUS_NOTICE } from '../methods/table.js';
import { callerIdOf } from '../telemetry/caller.js';
import { guard, warnOnce } from '../telemetry/diagnostics.js';
import { defer } from '../telemetry/open-calls.js';
import { Operation, type Ending } from '../telemetry/operation.js';
import { parentageOfReceived, parentageOfSent, type Parentage } from '../telemetry/propagation.js';
import type { Binding } from '../telemetry/recorder.js';
import { Session } from '../telemetry/session.js';
import type { Line, Passage } from './line.js';
import { OpenRequests } from './open-requests.js';
import { Peers, type Facts } from './peers.js';

const META_SERVER = 'io.modelcontextprotocol/serverInfo';
const ASKED_FOR_WITHIN_MS = 5_000;
const NO_FACTS: Facts = {};

const otherSide = (side: Side): Side => (side === 'server' ? 'client' : 'server');

/** Serialisers that keep null members write `"error":null` beside a result. */
const withoutNullError = (reply: Fields): Fields => (reply.error === null ? { ...reply, error: undefined } : reply);

/** Follows the JSON-RPC messages of one connection, in both directions, and gives each request its operation. */
export class Conversation {
  /** By the side that we are on for them: `server` for those received, `client` for those sent. */
  readonly #open: Readonly<Record<Side, OpenRequests>> = { server: new OpenRequests(), client: new OpenRequests() };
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

  /** The received request that a handler was given this id for. */
  serving(id: unknown): Operation | undefined {
    return this.#open.server.find(id);
  }

  /** The context that the handler of a received request is to run in. */
  contextToServe(id: unknown, operation: Operation): Context {
    return this.#open.server.contextOf(id, operation);
  }

  /** For a reply that is about to be sent. From here on, only `sent` ends its request, even if the connection closes. */
  answering(id: unknown): Operation | undefined {
    const operation = this.serving(id);
    if (operation) this.#open.server.remove(id, operation);
    return operation;
  }

  /** For a connection that failed with no handshake to show for it, as when the server did not start. */
  beginMissingHandshake(passage: Passage = {}): Operation | undefined {
    return guard('reading a message', () => this.#begin({ method: INITIALIZE }, this.#line.role, passage));
  }

  /** The client has opened a stream of the old SSE transport, as one does whose first POST was declined. */
  openedOldTransport(): void {
    this.#line.binding()?.recorder.handshakes.sawFallback('old transport', this.#line.role);
  }

  /** Whether such a request gets a span of ours, whatever its reply. */
  traces(method: unknown, side: Side, binding = this.#line.binding()): boolean {
    if (!binding || typeof method !== 'string') return false;
    const { methods } = binding.recorder.settings;
    if (methods.traces(method, side)) return true;
    return this.#line.tracesTasks === true && methods.rowOf(method).endsTasks === 'by reply';
  }

  /** Whether such a request that we send is given our trace context. */
  carriesContext(method: unknown): boolean {
    const binding = this.#line.binding();
    return binding?.recorder.settings.propagates === true && this.traces(method, 'client', binding);
  }

  /** `details` are for each request that this cuts short. */
  close(atMs?: number, details?: CallRecord): void {
    // This counts the requests that a tap has yet to end, too.
    if (this.#session && this.#unanswered > 0) this.#session.endedBadly = true;
    for (const operation of [...this.#open.server.all(), ...this.#open.client.all()]) operation.cutShort(atMs, details);
    this.#session?.end(atMs);
  }

  /** `side` is ours if the message is a request; a reply belongs to a request that went the other way. */
  #follow(message: Fields, side: Side, passage: Passage): Operation | undefined {
    const { id, method } = message;
    const { atMs, oversize } = passage;
    if (method === undefined) {
      const answered = passage.answers ?? this.#open[otherSide(side)].find(id);
      answered?.end({ reply: withoutNullError(message), atMs, oversize });
    } else if (method === CANCELLED) {
      const { requestId, reason } = fieldsOf(message.params);
      this.#open[side].newest(requestId)?.end({ outcome: 'cancelled', details: detailsOfCancellation(reason), atMs });
    } else if (id === undefined && !this.#line.binding()?.recorder.settings.methods.rowOf(method as string).tracedBy) {
      // Only the server can say that what it offers has changed, or that a task has ended.
      if (side !== this.#line.role) this.#heed(message, passage);
    } else {
      const operation = this.#begin(message, side, passage);
      // A call without an id is never answered.
      if (id === undefined) operation?.end({ outcome: 'abandoned', atMs });
      else if (operation) this.#open[side].add(id, operation);
      return operation;
    }
    return undefined;
  }

  #heed({ method, params }: Fields, { atMs = performance.now(), oversize }: Passage): void {
    NOTICES.get(method as string)?.(this.#peers);
    const recorder = this.#line.binding()?.recorder;
    if (recorder?.settings.methods.rowOf(method as string).endsTasks !== 'by notice') return;
    // It holds what a request for the task's status would have been answered.
    const question = { method, params: { taskId: fieldsOf(params).taskId } };
    const read = (): void =>
      guard('reading a message', () => {
        this.#begin(question, this.#line.role, { atMs })?.end({ reply: { result: params }, atMs, oversize });
      });
    // A status alone says less than the result, which the client is about to ask for.
    if (method !== TASK_STATUS_NOTICE) read();
    else if (fieldsOf(params).status !== 'working') defer(ASKED_FOR_WITHIN_MS, recorder.outlet, read);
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

    const { header, oversize, heldBytes, hasCredentials, atMs = performance.now() } = passage;
    if (header) this.#peers.network ??= 'http';
    const record = Object.assign(new CallRecord(), this.#describe(binding, atMs));
    addSender(record, request, header, settings.rules);
    record.callerId = callerIdOf(passage.authInfo, header, settings);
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
      removed: undefined,
      failure: undefined,
      warn: warnOnce,
    };
    const parentage = this.#parentageOf(reading, passage);
    const onEnd = (ending: Ending): void => {
      this.#unanswered -= 1;
      this.#open[side].remove(id, operation);
      if (ending.outcome === 'connection_closed' && this.#session) this.#session.endedBadly = true;
      if (side === this.#line.role) this.#learnFrom(operation, reading, ending.reply?.result, binding);
    };
    const start = { row, reading, parentage, atMs, oversize, heldBytes, hasCredentials, isUntraced, onEnd };
    const operation: Operation = new Operation(recorder, start);
    this.#unanswered += 1;
    return operation;
  }

  #parentageOf({ side, params, record, settings }: Reading, { header, relatedId }: Passage): Parentage {
    const meta = isFields(params._meta) ? params._meta : undefined;
    if (side === 'client') return parentageOfSent(meta, this.serving(relatedId)?.context);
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

  #learnFrom({ row, startMs }: Operation, { record, params, offer }: Reading, result: unknown, binding: Binding): void {
    if (isFields(result)) row.learn?.(this.#peers, result, params);
    // From protocol 2026-07-28 on, each reply names the server that gave it, which may be another replica's release.
    const server = fieldsOf(fieldsOf(result)._meta)[META_SERVER];
    if (isFields(server) && (server.name !== record.serverName || server.version !== record.serverVersion)) {
      offer.learnServer(server);
      record.serverName = record.serverVersion = undefined;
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
