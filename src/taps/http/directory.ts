import type { Binding } from '../../telemetry/recorder.js';
import { Offers, type CallersOffer } from './offers.js';
import { SENDER } from './read-headers.js';
import { Recent } from './recent.js';
import { HttpSession } from './session.js';
import type { RequestSeen } from './watch.js';

/** What is kept of a request once its messages have been read. */
export type RequestHead = Omit<RequestSeen, 'frame'>;

/** About 10,000 entries of each kind. */
const MOST_BYTES = 10 * 1024 * 1024;
/** A caller with no session is not told of a deploy, so what it was shown does not hold for long. */
const SHOWN_FOR_MS = 60 * 60_000;

const pathOf = (url: string): string => url.split('?', 1)[0]!;

/** An event's id need only be unique for its client, but a client's headers may change between requests. */
const keysOfEvent = ({ url, headers }: RequestHead, eventId: string): string[] =>
  [headers[SENDER], pathOf(url)].map((scope) => `${scope} ${eventId}`);

/** Finds the session that a request belongs to. */
export class Directory {
  readonly #binding: Binding;
  readonly #offers = new Offers();
  readonly #offersBySender = new Recent<string | undefined, CallersOffer>(MOST_BYTES);
  readonly #sessionsById = new Recent<string, HttpSession>(MOST_BYTES);
  /** On the old SSE transport, a session is known by the URL that its messages are posted to. */
  readonly #sessionsByEndpoint = new Recent<string, HttpSession>(MOST_BYTES);
  /** With no session id, a stream that is resumed is known by the last event that it had. */
  readonly #sessionsByEvent = new Recent<string, HttpSession>(MOST_BYTES);

  constructor(binding: Binding) {
    this.#binding = binding;
  }

  /** A request that may open a session starts with nothing that its sender was shown before. */
  sessionOf(request: RequestHead, mayOpenSession: boolean): HttpSession {
    const { 'mcp-session-id': id, 'last-event-id': eventId } = request.headers;
    const known =
      this.#sessionsByEndpoint.get(request.url) ?? (id ? this.#sessionsById.get(id) : this.#resumed(request, eventId));
    if (known) return known;
    const offer = id || mayOpenSession ? this.#offers.forNewCaller(pathOf(request.url)) : this.#offerTo(request);
    const session = new HttpSession(this.#binding, offer, id || undefined);
    return id ? this.#sessionsById.set(id, session, id.length + request.url.length) : session;
  }

  name(session: HttpSession, id: string): void {
    session.id = id;
    this.#sessionsById.set(id, session, id.length);
  }

  /** For a handshake that opened no session: what it showed holds for its sender's later requests. */
  shareWithSender({ offer }: HttpSession, { url, headers }: RequestHead): void {
    this.#offersBySender.set(headers[SENDER], offer, url.length);
  }

  /** The endpoint is kept after its stream has ended, as a client may go on calling a server that has died. */
  locate(session: HttpSession, endpoint: string): void {
    this.#sessionsByEndpoint.set(endpoint, session, endpoint.length);
  }

  expectResumption(session: HttpSession, request: RequestHead, eventId: string): void {
    for (const key of keysOfEvent(request, eventId)) this.#sessionsByEvent.set(key, session, key.length);
  }

  forget({ id }: HttpSession): void {
    if (id !== undefined) this.#sessionsById.delete(id);
  }

  #resumed(request: RequestHead, eventId: string | undefined): HttpSession | undefined {
    if (eventId === undefined) return undefined;
    return keysOfEvent(request, eventId)
      .map((key) => this.#sessionsByEvent.get(key))
      .find(Boolean);
  }

  #offerTo({ url, headers }: RequestHead): CallersOffer {
    const known = this.#offersBySender.get(headers[SENDER]);
    if (known && performance.now() - known.madeAtMs < SHOWN_FOR_MS) return known;
    return this.#offersBySender.set(headers[SENDER], this.#offers.forNewCaller(pathOf(url)), url.length);
  }
}
