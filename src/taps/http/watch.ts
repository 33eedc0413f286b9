import type { IncomingMessage } from 'node:http';
import { FrameBuffer, type Frame } from '../bytes/frame.js';
import type { Sighting } from '../bytes/observer.js';
import type { Propagated } from '../bytes/traceparent.js';
import { isEventStream, readBody, type BodyEnd, type BodyReader } from './decoding.js';
import { EventStreamReader } from './event-stream.js';
import type { HeaderReader } from './read-headers.js';

/** Why an exchange is over. `unreadable` is a reply that passed, in an encoding that we cannot undo. */
export type ExchangeEnd = 'finished' | 'client_left' | 'server_left' | 'unreachable' | 'unreadable';

export interface RequestSeen {
  readonly kind: 'request';
  readonly method: string;
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly frame: Frame;
}

export interface ResponseSeen {
  readonly kind: 'response';
  readonly status: number;
  readonly sessionId?: string | undefined;
}

type Step =
  | RequestSeen
  | ResponseSeen
  | {
      readonly kind: 'event';
      readonly type: string;
      readonly frame: Frame;
      readonly id?: string | undefined;
    }
  | { readonly kind: 'end'; readonly how: ExchangeEnd };

/** The steps of one exchange come in the order above. A reply that is no stream is its one event. */
export type HttpSighting = Sighting & Step & { readonly exchange: number };

type Note = (seen: HttpSighting) => void;

/** A server may answer before the request is whole, and the client may then never send the rest. */
const REST_OF_REQUEST_WITHIN_MS = 500;

/** Tells of one request and its response, in order, whatever order they came in. */
export class ExchangeWatch {
  readonly #exchange: number;
  readonly #request: IncomingMessage;
  readonly #note: Note;
  readonly #readHeaders: HeaderReader;
  readonly #startMs = performance.now();
  readonly #body = new FrameBuffer();
  /** What came before the request was whole. Gone once the request has been told. */
  #early: HttpSighting[] | undefined = [];
  #isReadingReply = false;
  #end: ExchangeEnd | undefined;

  constructor(exchange: number, request: IncomingMessage, note: Note, readHeaders: HeaderReader) {
    this.#exchange = exchange;
    this.#request = request;
    this.#note = note;
    this.#readHeaders = readHeaders;
  }

  /** Reads the request as it passes, after the pieces that were taken from it before. */
  readRequest(taken: readonly Buffer[] = []): void {
    for (const piece of taken) this.#body.add(piece);
    readBody(this.#request, {
      write: (piece) => this.#early && this.#body.add(piece),
      end: (how) => this.#tellRequest(how),
    });
  }

  /** In place of `readRequest`, for a request that was held until it was whole. */
  tellHeld({ original, traceparents }: Propagated): void {
    this.#early = undefined;
    this.#note(Object.assign(this.#requestSeen(original.toString()), { traceparents }));
  }

  readResponse(reply: IncomingMessage): void {
    const { statusCode, headers } = reply;
    this.#tell({
      kind: 'response',
      status: statusCode!,
      sessionId: headers['mcp-session-id']?.toString(),
    });
    this.#isReadingReply = true;
    readBody(reply, isEventStream(reply) ? this.#streamReader() : this.#replyReader());
  }

  /** The proxy has answered by itself. */
  turnedAway(status: number, how: ExchangeEnd): void {
    this.#tell({ kind: 'response', status });
    this.end(how);
  }

  /** The first cause counts. It is told once the reply has been read as far as it came. */
  end(how: ExchangeEnd): void {
    if (this.#end) return;
    this.#end = how;
    if (!this.#isReadingReply) this.#tellEnd(how);
  }

  #streamReader(): BodyReader {
    const events = new EventStreamReader(({ type, data, id }) => this.#tell({ kind: 'event', type, frame: data, id }));
    return { write: (piece) => events.write(piece), end: (how) => this.#replyEnded(how) };
  }

  #replyReader(): BodyReader {
    const body = new FrameBuffer();
    const end = (how: BodyEnd): void => {
      if (how === 'whole' && body.bytes > 0) this.#tell({ kind: 'event', type: 'message', frame: body.take() });
      this.#replyEnded(how);
    };
    return { write: (piece) => body.add(piece), end };
  }

  #replyEnded(how: BodyEnd): void {
    this.#end ??= ({ whole: 'finished', cut: 'server_left', unreadable: 'unreadable' } as const)[how];
    this.#tellEnd(this.#end);
  }

  #tellEnd(how: ExchangeEnd): void {
    this.#tell({ kind: 'end', how });
  }

  #tellRequest(how: BodyEnd): void {
    const early = this.#early;
    if (!early) return;
    this.#early = undefined;
    if (how !== 'whole') this.#body.skim();
    for (const sighting of [this.#requestSeen(this.#body.take()), ...early]) this.#note(sighting);
  }

  #requestSeen(frame: Frame): HttpSighting {
    const { method = '', url = '' } = this.#request;
    const headers = this.#readHeaders(this.#request);
    return { kind: 'request', exchange: this.#exchange, atMs: this.#startMs, method, url, headers, frame };
  }

  #tell(step: Step): void {
    const sighting = Object.assign(step, { exchange: this.#exchange, atMs: performance.now() });
    if (!this.#early) return this.#note(sighting);
    // The step after the response starts the wait, so that a stream cannot pile up here.
    if (this.#early.push(sighting) === 2 || step.kind === 'end')
      setTimeout(() => this.#tellRequest('cut'), REST_OF_REQUEST_WITHIN_MS);
  }
}
