import { fieldsOf, type Fields } from '../../methods/fields.js';
import { warnOnce } from '../../telemetry/diagnostics.js';
import type { Ending, Operation } from '../../telemetry/operation.js';
import { messagesIn, oversizeOf, skimmed, type Frame } from '../bytes/frame.js';
import type { Directory } from './directory.js';
import type { HttpSession } from './session.js';
import type { ExchangeEnd, RequestSeen, ResponseSeen } from './watch.js';

/** A server that ends a stream in good order has asked its client to come back, perhaps much later. */
const RESUMED_WITHIN_MS = { asked: 60_000, unasked: 5000 };
/** An unknown method, bad parameters or an internal error: some servers give a call's own failure an HTTP status. */
const CODES_OF_A_CALL: ReadonlySet<unknown> = new Set([-32601, -32602, -32603]);
const STATUSES_OF_A_CALL: ReadonlySet<number> = new Set([400, 404, 500]);
const ACCEPTED = 202;

const UNDECODED = 'a reply could not be decoded from its Content-Encoding, so its call is recorded as abandoned';
const BYPASSED =
  'the server gave its own address in a redirect or an endpoint event, which leads clients past the proxy';

/** A body that is not JSON is about to be refused. Its pieces, or the headers, may still say what it was. */
function requestsIn({ frame, headers }: RequestSeen): readonly Fields[] {
  const messages = messagesIn(frame);
  if (messages.length > 0 || frame === '') return messages;
  const declared = { id: null, method: headers['mcp-method'], params: { name: headers['mcp-name'] } };
  const [salvaged] = typeof frame === 'string' ? messagesIn(skimmed(frame)) : [];
  const request = { ...declared, ...salvaged };
  return request.method ? [request] : [];
}

/** Follows one HTTP request and its response. A reply belongs to the POST that it came on, since clients reuse ids. */
export class ExchangeReader {
  readonly session: HttpSession;
  readonly #directory: Directory;
  readonly #serverOrigin: string;
  readonly #method: string;
  readonly #url: string;
  readonly #isResuming: boolean;
  readonly #calls: { readonly id: unknown; readonly operation: Operation }[] = [];
  #status = 0;
  #isResumable = false;
  #endpoint: string | undefined;

  constructor({ method, url, headers }: RequestSeen, directory: Directory, serverOrigin: string) {
    this.session = directory.sessionOf(url, headers['mcp-session-id']);
    this.#directory = directory;
    this.#serverOrigin = serverOrigin;
    this.#method = method;
    this.#url = url;
    this.#isResuming = headers['last-event-id'] !== undefined;
    if (this.#isResuming) this.session.resumingStreams++;
  }

  readRequest(request: RequestSeen, atMs: number): (Operation | undefined)[] {
    if (request.method !== 'POST') return [];
    const arrival = { atMs, oversize: oversizeOf(request.frame), header: (name: string) => request.headers[name] };
    return requestsIn(request).map((message) => {
      const operation = this.session.conversation.received(message, arrival);
      if (operation) this.#calls.push({ id: message.id, operation });
      return operation;
    });
  }

  readResponse({ status, sessionId, location }: ResponseSeen): void {
    this.#status = status;
    if (location?.startsWith(`${this.#serverOrigin}/`)) warnOnce(BYPASSED);
    if (status >= 300) return;
    this.session.isConfirmed = true;
    if (sessionId && this.session.id === undefined) this.#directory.name(this.session, sessionId);
  }

  readEvent(type: string, frame: Frame, hasId: boolean, atMs: number): void {
    this.#isResumable ||= hasId;
    if (type === 'endpoint' && typeof frame === 'string') this.#readEndpoint(frame.trim());
    if (type !== 'message') return;
    const oversize = oversizeOf(frame);
    for (const message of messagesIn(frame)) {
      const isReplyToPost = this.#method === 'POST' && message.method === undefined;
      const answers = isReplyToPost ? this.#callAnsweredBy(message) : undefined;
      if (answers || !isReplyToPost) this.session.conversation.sent(message, { atMs, oversize, answers });
    }
  }

  readEnd(how: ExchangeEnd, atMs: number): void {
    const { session } = this;
    if (this.#isResuming) session.resumingStreams--;
    const unanswered = this.#calls.map(({ operation }) => operation).filter(({ isOpen }) => isOpen);
    if (unanswered.length > 0) this.#settle(unanswered, how, atMs);

    const wasDeleted = this.#method === 'DELETE' && this.#status >= 200 && this.#status < 300;
    const isOver = wasDeleted || this.#endpoint !== undefined || session.id === undefined;
    if (isOver) session.conversation.close(atMs);
    if (isOver || !session.isConfirmed) this.#directory.forget(session);
  }

  #readEndpoint(text: string): void {
    const base = this.#serverOrigin + this.#url;
    if (this.#endpoint !== undefined || !URL.canParse(text, base)) return;
    if (text.startsWith(`${this.#serverOrigin}/`)) warnOnce(BYPASSED);
    const { pathname, search, searchParams } = new URL(text, base);
    this.#endpoint = pathname + search;
    this.session.id = searchParams.get('sessionId') ?? searchParams.get('session_id') ?? this.#endpoint;
    this.#directory.locate(this.session, this.#endpoint);
  }

  #callAnsweredBy({ id, error }: Fields): Operation | undefined {
    const isRefusal =
      this.#status >= 400 && !(STATUSES_OF_A_CALL.has(this.#status) && CODES_OF_A_CALL.has(fieldsOf(error).code));
    if (isRefusal) return undefined;
    // An error has no id if the server could not read it.
    const isForAny = error !== undefined && (id ?? null) === null && this.#status < 400;
    return this.#calls.find((call) => call.operation.isOpen && (isForAny || call.id === id))?.operation;
  }

  #settle(calls: readonly Operation[], how: ExchangeEnd, atMs: number): void {
    const isInSession = this.session.id !== undefined;
    // The replies will come on the session's own stream.
    if (isInSession && this.#status === ACCEPTED) return;
    const ending = this.#endingAfter(how);
    if (ending) {
      for (const call of calls) call.end({ ...ending, atMs });
    } else if (isInSession && this.#isResumable) {
      this.session.awaitResumption(calls, atMs, RESUMED_WITHIN_MS[how === 'finished' ? 'asked' : 'unasked']);
    } else if (isInSession || how !== 'client_left') {
      for (const call of calls) call.end({ outcome: 'connection_closed', atMs });
    }
    // Otherwise the conversation is about to close, and knows whether its protocol cancels by leaving.
  }

  #endingAfter(how: ExchangeEnd): Ending | undefined {
    const httpStatusCode = this.#status;
    if (how === 'unreachable')
      return { outcome: 'connection_closed', details: { httpStatusCode, errorReason: 'unavailable' } };
    // The client will send the call again, and that one gets the span.
    if (httpStatusCode === 307 || httpStatusCode === 308) return {};
    if (httpStatusCode >= 300) return { outcome: 'refused', details: { httpStatusCode } };
    if (how !== 'unreadable') return undefined;
    warnOnce(UNDECODED);
    return { outcome: 'abandoned' };
  }
}
