import { httpClient, type Answer } from './http-client.js';
import type { Endpoint, Protocol } from './messages.js';
import type { OtlpResponse, Signal } from './signals.js';
import { codeOf, type Result, type Sink } from './sink.js';

const CONTENT_TYPE = { 'http/json': 'application/json', 'http/protobuf': 'application/x-protobuf' } as const;
const MOST_REDIRECTS = 5;
const LONGEST_REMARK = 200;
/** Errors of a connection that was made. Any other means that the receiver never saw the request. */
const BROKEN_OFF = ['ECONNRESET', 'EPIPE', 'no answer'];
const HTML_START = /^\s*<(?:!doctype|html|head|body)/i;

function retryAfterMsOf({ headers }: Answer): number {
  const secondsOrDate = headers['retry-after'] ?? '';
  const ms = /^\d+$/.test(secondsOrDate) ? Number(secondsOrDate) * 1000 : Date.parse(secondsOrDate) - Date.now();
  return ms > 0 ? ms : 0;
}

function resultOfFailure(answer: Answer): Result {
  const cause = `HTTP ${answer.status}`;
  switch (answer.status) {
    case 413:
      return { is: 'too large', cause };
    case 429:
    case 503:
      return { is: 'unavailable', cause, retryAfterMs: retryAfterMsOf(answer) };
    // A gateway's way to say that its own exchange broke off.
    case 502:
    case 504:
      return { is: 'broken', cause, retryAfterMs: retryAfterMsOf(answer) };
    default:
      return { is: 'refused', cause };
  }
}

/** An OTLP/HTTP receiver. */
export class OtlpSink<Content> implements Sink<Content> {
  readonly mostInFlight: number;
  readonly #signal: Signal<Content>;
  readonly #url: URL;
  readonly #post: ReturnType<typeof httpClient>;
  readonly #mayChangeProtocol: boolean;
  #protocol: Protocol;

  constructor(endpoint: Endpoint, signal: Signal<Content>) {
    this.mostInFlight = signal.mostInFlight;
    this.#signal = signal;
    this.#url = new URL(endpoint.url);
    this.#post = httpClient(endpoint);
    this.#mayChangeProtocol = endpoint.protocol === undefined;
    this.#protocol = endpoint.protocol ?? 'http/json';
  }

  async deliver(contents: Content[]): Promise<Result> {
    const protocol = this.#protocol;
    let body: Uint8Array;
    try {
      body = this.#signal.encode[protocol](contents);
    } catch {
      return { is: 'too large', cause: 'cannot be encoded' };
    }
    try {
      for (let url = this.#url, redirects = 0; ; redirects++) {
        const answer = await this.#post(url, CONTENT_TYPE[protocol], body);
        const { status, headers } = answer;
        if (status < 300) return this.#resultOfSuccess(answer, protocol);
        if (status === 415 && protocol === 'http/json' && this.#mayChangeProtocol) {
          this.#protocol = 'http/protobuf';
          return await this.deliver(contents);
        }
        if (status >= 400 || !headers.location || !URL.canParse(headers.location, url.href))
          return resultOfFailure(answer);
        url = new URL(headers.location, url);
        // Spans and headers go only where the user sent them. The rest of a URL may hold a key, so it is not named.
        if (url.origin !== this.#url.origin) {
          return { is: 'refused', cause: `HTTP ${status}, a redirect to ${url.origin}, which is not followed` };
        }
        if (redirects === MOST_REDIRECTS) return { is: 'refused', cause: `HTTP ${status}, redirected in a circle` };
      }
    } catch (error) {
      const cause = codeOf(error);
      return { is: BROKEN_OFF.includes(cause) ? 'broken' : 'unavailable', cause };
    }
  }

  #resultOfSuccess({ status, headers, body }: Answer, protocol: Protocol): Result {
    if (body.length <= '{}'.length) return { is: 'delivered' };
    const type = headers['content-type'] ?? CONTENT_TYPE[protocol];
    const text = body.toString();
    // Some receivers label a plain "OK" as HTML, so the body has to look like markup too.
    if (HTML_START.test(text) || (type.includes('html') && text.includes('<'))) {
      return { is: 'refused', cause: `HTTP ${status} with an HTML page; is this an OTLP endpoint?` };
    }
    try {
      const isProtobuf = type.includes('protobuf');
      const { partialSuccess } = isProtobuf ? this.#signal.decodeProtobuf(body) : (JSON.parse(text) as OtlpResponse);
      const rejected = Number(partialSuccess?.rejectedSpans ?? partialSuccess?.rejectedDataPoints) || 0;
      const remark = partialSuccess?.errorMessage?.slice(0, LONGEST_REMARK);
      return { is: 'delivered', rejected: Math.max(0, rejected), remark };
    } catch {
      // Some receivers answer with plain text.
      return { is: 'delivered' };
    }
  }
}
