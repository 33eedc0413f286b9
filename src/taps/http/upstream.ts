import http, { type ClientRequest, type IncomingMessage, type RequestOptions } from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import { headersOf } from './headers.js';
import { isLoopback } from './host-guard.js';

/** Tokens can be long, and it is for the two ends to say what is too long. */
export const MOST_HEADER_BYTES = 1024 * 1024;
/** Only for a connection at rest. Many servers close theirs after five seconds, and a request sent just then is lost. */
const KEEP_IDLE_MS = 4000;

/** The one origin that the proxy connects to, whatever a request names. */
export class Upstream {
  /** A loopback server sees the client's own `Host`, so that its guard against DNS rebinding keeps working. */
  readonly rewritesHost: boolean;
  readonly #host: string;
  readonly #send: typeof http.request;
  readonly #options: RequestOptions;

  constructor(to: URL) {
    const { Agent, request } = to.protocol === 'https:' ? https : http;
    const { hostname, port } = urlToHttpOptions(to);
    const agent = new Agent({ keepAlive: true, timeout: KEEP_IDLE_MS });
    this.rewritesHost = !isLoopback(to.hostname);
    this.#host = to.host;
    this.#send = request;
    this.#options = { hostname, port, agent, maxHeaderSize: MOST_HEADER_BYTES };
  }

  /** Opens the copy of a request. Its body is for the caller to write. */
  open(request: IncomingMessage, replacements: Record<string, string>): ClientRequest {
    const framing = request.headers['transfer-encoding'];
    if (framing) replacements['transfer-encoding'] = framing;
    if (this.rewritesHost) replacements.host = this.#host;
    return this.#send({
      ...this.#options,
      method: request.method,
      path: request.url,
      headers: headersOf(request, replacements),
    });
  }
}
