import { codeOf, type Result, type Sink } from '../sink.js';
import type { Post, Protocol, Receiver } from './receiver.js';
import { resultOfFailure, resultOfSuccess } from './results.js';
import type { Signal } from './signals.js';

const CONTENT_TYPE = { 'http/json': 'application/json', 'http/protobuf': 'application/x-protobuf' } as const;
const MOST_REDIRECTS = 5;
/** Errors of a connection that was made. Any other means that the receiver never saw the request. */
const BROKEN_OFF = ['ECONNRESET', 'EPIPE', 'no answer'];

/** An OTLP/HTTP receiver. */
export class OtlpSink<Content> implements Sink<Content> {
  readonly mostInFlight: number;
  readonly #receiver: Receiver;
  readonly #url: URL;
  readonly #signal: Signal<Content>;
  readonly #post: Post;
  /** The protocol of the last request that arrived. */
  #taken: Protocol | undefined;

  constructor(receiver: Receiver, signal: Signal<Content>, post: Post) {
    this.mostInFlight = signal.mostInFlight;
    this.#receiver = receiver;
    this.#url = new URL(receiver.url);
    this.#signal = signal;
    this.#post = post;
  }

  async deliver(contents: Content[]): Promise<Result> {
    const protocol = this.#receiver.protocol ?? this.#taken ?? 'http/json';
    const first = await this.#send(contents, protocol);
    if (first.is !== 'refused' || this.#receiver.protocol || protocol !== 'http/json') return first;
    // Many receivers refuse JSON with 400. From one that has taken JSON, it is about the spans.
    if (first.status !== 415 && (first.status !== 400 || this.#taken === 'http/json')) return first;
    const second = await this.#send(contents, 'http/protobuf');
    // Either refusal may be the one that names the real fault.
    const areDifferent = second.is === 'refused' && second.cause !== first.cause;
    return areDifferent ? { is: 'refused', cause: `${first.cause}; as protobuf, ${second.cause}` } : second;
  }

  async #send(contents: Content[], protocol: Protocol): Promise<Result> {
    let body: Uint8Array;
    try {
      body = this.#signal.encode[protocol](contents);
    } catch {
      return { is: 'too large', cause: 'cannot be encoded' };
    }
    try {
      const result = await this.#exchange(CONTENT_TYPE[protocol], body);
      if (result.is === 'delivered') this.#taken = protocol;
      return result;
    } catch (error) {
      const cause = codeOf(error);
      return { is: BROKEN_OFF.includes(cause) ? 'broken' : 'unavailable', cause };
    }
  }

  async #exchange(type: string, body: Uint8Array): Promise<Result> {
    for (let url = this.#url, redirects = 0; ; redirects++) {
      const answer = await this.#post(url, type, body);
      const { status, headers } = answer;
      if (status < 300) {
        const isProtobuf = (headers['content-type'] ?? type).includes('protobuf');
        return resultOfSuccess(answer, this.#receiver, isProtobuf ? this.#signal.decodeProtobuf : undefined);
      }
      if (status >= 400 || !headers.location || !URL.canParse(headers.location, url.href)) {
        return resultOfFailure(answer, this.#receiver);
      }
      const next = new URL(headers.location, url);
      // Spans and headers go only where the user sent them. The rest of a URL may hold a key, so it is not named.
      if (next.origin !== url.origin) {
        return { is: 'refused', cause: `HTTP ${status}, a redirect to ${next.origin}, which is not followed` };
      }
      if (redirects === MOST_REDIRECTS) return { is: 'refused', cause: `HTTP ${status}, redirected in a circle` };
      url = next;
    }
  }
}
