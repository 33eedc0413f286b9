import http, { type ClientRequest, type RequestOptions } from 'node:http';
import https from 'node:https';
import { urlToHttpOptions } from 'node:url';
import { nodeFlags, supportsNodeFlag } from '../../runtime.js';
import { isLoopback } from './host-guard.js';

/** Tokens can be long, and it is for the two ends to say what is too long. */
export const MOST_HEADER_BYTES = 1024 * 1024;
/** Only for a connection at rest. Many servers close theirs after five seconds, and a request sent just then is lost. */
const KEEP_IDLE_MS = 4000;

/** Whether Node's own requests would follow the proxy variables. Another machine has no way to our loopback. */
function followsProxyVariables(to: URL, warn: (message: string) => void): boolean {
  const name = `${to.protocol.slice(0, -1)}_proxy`;
  if (isLoopback(to.hostname) || !(process.env[name] || process.env[name.toUpperCase()])) return false;
  const isAsked = process.env.NODE_USE_ENV_PROXY === '1' || nodeFlags().includes('--use-env-proxy');
  if (isAsked && supportsNodeFlag('--use-env-proxy')) return true;
  warn(
    `${name.toUpperCase()} is not used on the way to the server: that needs NODE_USE_ENV_PROXY=1, and Node 22.21, 24.5 or later`,
  );
  return false;
}

/** The one origin that the proxy connects to, whatever a request names. */
export class Upstream {
  readonly #origin: string;
  /** An egress proxy may be given the requests themselves, where HTTPS would have a tunnel. */
  readonly #mayBeForwarded: boolean;
  readonly #send: typeof http.request;
  readonly #options: RequestOptions;

  constructor(to: URL, warn: (message: string) => void) {
    const { Agent, request } = to.protocol === 'https:' ? https : http;
    const { hostname, port } = urlToHttpOptions(to);
    const hasEgress = followsProxyVariables(to, warn);
    const agent = new Agent({ keepAlive: true, timeout: KEEP_IDLE_MS, ...(hasEgress && { proxyEnv: process.env }) });
    this.#origin = to.origin;
    this.#mayBeForwarded = hasEgress && to.protocol === 'http:';
    this.#send = request;
    this.#options = { hostname, port, agent, maxHeaderSize: MOST_HEADER_BYTES };
  }

  /** Opens a request, whose body is for the caller to write. Throws on what Node will not send. */
  open(method: string, path: string, headers: string[]): ClientRequest {
    const outgoing = this.#mayBeForwarded
      ? this.#openForwarded(method, path, headers)
      : this.#send({ ...this.#options, method, path, headers });
    outgoing.maxHeadersCount = 0;
    return outgoing;
  }

  /** Given a list of headers, Node would ask for `localhost` with no credentials; given `//host/`, for that host. */
  #openForwarded(method: string, path: string, headers: readonly string[]): ClientRequest {
    const outgoing = this.#send({ ...this.#options, method, path: '/', setHost: false });
    outgoing.path = outgoing.path === '/' ? path : this.#origin + path;
    for (let at = 0; at < headers.length; at += 2) outgoing.appendHeader(headers[at]!, headers[at + 1]!);
    return outgoing;
  }
}
