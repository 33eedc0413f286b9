import { fieldsOf, type Fields } from '../../methods/fields.js';
import type { HeaderReader } from '../../methods/sender.js';
import { INITIALIZE } from '../../methods/table.js';
import { warnOnce } from '../../telemetry/diagnostics.js';
import type { Ending, Operation } from '../../telemetry/operation.js';
import { opensOldTransport, refusesOldTransport } from '../../wire/old-transport.js';
import { OpenRequests } from '../../wire/open-requests.js';
import { skimmed, type Frame } from '../bytes/frame.js';
import { messagesIn, noteUnreadable, sizesOf } from '../bytes/messages.js';
import type { Directory, RequestHead } from './directory.js';
import { HAS_CREDENTIALS } from './read-headers.js';
import type { HttpSession } from './session.js';
import type { ExchangeEnd, RequestSeen, ResponseSeen } from './watch.js';

/** A server that ends a stream in good order has asked its client to come back, perhaps much later. */
const RESUMED_WITHIN_MS = { asked: 60_000, unasked: 5000 };
/** An unknown method, bad parameters or an internal error: some servers give a call's own failure an HTTP status. */
const CODES_OF_A_CALL: ReadonlySet<unknown> = new Set([-32601, -32602, -32603]);
const STATUSES_OF_A_CALL: ReadonlySet<number> = new Set([400, 404, 500]);
const ACCEPTED = 202;

const UNDECODED = 'a reply could not be decoded from its Content-Encoding, so its call is recorded as abandoned';

/** A body that is not JSON is about to be refused. Its pieces, or the headers, may still say what it was. */
function requestsIn({ method, frame, headers }: RequestSeen): readonly Fields[] {
  const messages = method === 'POST' ? messagesIn(frame) : [];
  if (messages.length > 0 || frame === '' || method !== 'POST') return messages;
  const declared = { id: null, method: headers['mcp-method'], params: { name: headers['mcp-name'] } };
  const [salvaged] = typeof frame === 'string' ? messagesIn(skimmed(frame)) : [];
  const request = { ...declared, ...salvaged };
  if (!request.method) noteUnreadable(frame, 'client');
  return request.method ? [request] : [];
}

/** Follows one HTTP request and its response. A reply belongs to the POST that it came on, since clients reuse ids. */
export class ExchangeReader {
  readonly session: HttpSession;
  /** For each message of the request, the operation that it began. */
  readonly begun: readonly (Operation | undefined)[];
  readonly #directory: Directory;
  readonly #serverOrigin: string;
  readonly #request: RequestHead;
  readonly #startMs: number;
  readonly #isHandshake: boolean;
  readonly #calls = new OpenRequests();
  #status = 0;
  #refusal: unknown;
  #lastEventId: string | undefined;
  #endpoint: string | undefined;

  constructor(seen: RequestSeen, atMs: number, directory: Directory, serverOrigin: string) {
    const { frame, ...request } = seen;
    const messages = requestsIn(seen);
    this.#directory = directory;
    this.#serverOrigin = serverOrigin;
    this.#request = request;
    this.#startMs = atMs;
    this.#isHandshake = messages.some(({ method }) => method === INITIALIZE);
    this.session = directory.sessionOf(request, this.#isHandshake || request.method === 'GET');
    if (this.#isResuming) this.session.resumingStreams++;

    const arrival = { ...this.#arrival, ...sizesOf(frame, messages.length) };
    this.begun = messages.map((message) => {
      const operation = this.session.conversation.received(message, arrival);
      if (operation) this.#calls.add(message.id, operation);
      return operation;
    });
  }

  get #isResuming(): boolean {
    return this.#request.headers['last-event-id'] !== undefined;
  }

  get #arrival(): { atMs: number; header: HeaderReader; hasCredentials: boolean } {
    const { headers } = this.#request;
    return { atMs: this.#startMs, header: (name) => headers[name], hasCredentials: HAS_CREDENTIALS in headers };
  }

  readResponse({ status, sessionId }: ResponseSeen): void {
    const { session } = this;
    this.#status = status;
    if (status >= 300) return;
    session.isConfirmed = true;
    if (session.id !== undefined) return;
    if (sessionId) this.#directory.name(session, sessionId);
    else if (this.#isHandshake) this.#directory.shareWithSender(session, this.#request);
  }

  readEvent(type: string, frame: Frame, eventId: string | undefined, atMs: number): void {
    this.#lastEventId = eventId ?? this.#lastEventId;
    if (type === 'endpoint' && typeof frame === 'string') this.#readEndpoint(frame.trim());
    if (type !== 'message') return;
    const messages = messagesIn(frame);
    if (messages.length === 0 && this.#status < 300) noteUnreadable(frame, 'server');
    const departure = { atMs, ...sizesOf(frame, messages.length) };
    for (const message of messages) {
      const isReplyToPost = this.#request.method === 'POST' && message.method === undefined;
      const answers = isReplyToPost ? this.#callAnsweredBy(message) : undefined;
      if (answers || !isReplyToPost) this.session.conversation.sent(message, { ...departure, answers });
    }
  }

  readEnd(how: ExchangeEnd, atMs: number): void {
    const { session } = this;
    const { method } = this.#request;
    if (this.#isResuming) session.resumingStreams--;
    const { header } = this.#arrival;
    if (opensOldTransport(method, header) && refusesOldTransport(this.#status)) {
      session.conversation.beginMissingHandshake(this.#arrival)?.end({ ...this.#endingAfter(how), atMs });
    }
    const unanswered = this.#calls.all().filter(({ isOpen }) => isOpen);
    const isAwaited = unanswered.length > 0 && this.#settle(unanswered, how, atMs);
    // A stream that resumes another may have to be resumed in its turn.
    const mayGoOn = isAwaited || this.#isResuming;
    if (mayGoOn && session.id === undefined && this.#lastEventId !== undefined) {
      this.#directory.expectResumption(session, this.#request, this.#lastEventId);
    }

    const wasDeleted = method === 'DELETE' && this.#status >= 200 && this.#status < 300;
    const isOver = wasDeleted || this.#endpoint !== undefined || (session.id === undefined && !mayGoOn);
    if (isOver) session.conversation.close(atMs);
    if (isOver || !session.isConfirmed) this.#directory.forget(session);
  }

  #readEndpoint(text: string): void {
    const base = this.#serverOrigin + this.#request.url;
    if (this.#endpoint !== undefined || !URL.canParse(text, base)) return;
    const { pathname, search, searchParams } = new URL(text, base);
    this.#endpoint = pathname + search;
    this.session.id = searchParams.get('sessionId') ?? searchParams.get('session_id') ?? this.#endpoint;
    this.#directory.locate(this.session, this.#endpoint);
    this.session.conversation.openedOldTransport();
  }

  #callAnsweredBy({ id = null, error = null, jsonrpc }: Fields): Operation | undefined {
    const isRefusal =
      this.#status >= 400 && !(STATUSES_OF_A_CALL.has(this.#status) && CODES_OF_A_CALL.has(fieldsOf(error).code));
    // An error has no id if the server could not read it.
    const isForAny = error !== null && id === null && this.#status < 400;
    const call = isRefusal ? undefined : isForAny ? this.begun.find((begun) => begun?.isOpen) : this.#calls.find(id);
    if (call) this.#calls.remove(id, call);
    else if (jsonrpc !== undefined) this.#refusal = { code: fieldsOf(error).code };
    return call;
  }

  /** Gives whether the calls may still be answered on another stream. */
  #settle(calls: readonly Operation[], how: ExchangeEnd, atMs: number): boolean {
    const isInSession = this.session.id !== undefined;
    // The replies will come on the session's own stream.
    if (isInSession && this.#status === ACCEPTED) return true;
    const ending = this.#endingAfter(how);
    if (!ending && this.#lastEventId !== undefined) {
      this.session.awaitResumption(calls, atMs, RESUMED_WITHIN_MS[how === 'finished' ? 'asked' : 'unasked']);
      return true;
    }
    // The conversation is about to close, and knows whether its protocol cancels by leaving.
    if (!ending && !isInSession && how === 'client_left') return false;
    for (const call of calls) call.end({ ...(ending ?? { outcome: 'connection_closed' }), atMs });
    return false;
  }

  #endingAfter(how: ExchangeEnd): Ending | undefined {
    const httpStatusCode = this.#status;
    if (how === 'unreachable')
      return { outcome: 'connection_closed', details: { httpStatusCode, errorReason: 'unavailable' } };
    // The client will send the call again, and that one gets the span.
    if (httpStatusCode === 307 || httpStatusCode === 308) return {};
    if (httpStatusCode >= 300) return { outcome: 'refused', details: { httpStatusCode }, rpcError: this.#refusal };
    if (how !== 'unreadable') return undefined;
    warnOnce(UNDECODED);
    return { outcome: 'abandoned' };
  }
}
