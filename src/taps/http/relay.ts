import { createServer, type Server } from 'node:http';
import type { Observer } from '../bytes/observer.js';
import { encodingOf } from './decoding.js';
import { Exchange } from './exchange.js';
import { foreignHeader } from './host-guard.js';
import type { HeaderReader } from './read-headers.js';
import { MOST_HEADER_BYTES, type Upstream } from './upstream.js';
import { ExchangeWatch, type HttpSighting } from './watch.js';

/** No time limit of our own, on a request or on a connection at rest. TCP finds the clients that have vanished. */
const SERVER_OPTIONS = {
  requestTimeout: 0,
  headersTimeout: 60_000,
  keepAliveTimeout: 0,
  keepAlive: true,
  keepAliveInitialDelay: 60_000,
  maxHeaderSize: MOST_HEADER_BYTES,
};

/** Not a whole URL, which asks for a forward proxy, nor what Node reads but will not send. */
const PATH = /^\/[!-ÿ]*$/;

/** A server, not yet listening, that hands each request to `upstream`. */
export function createRelay(
  upstream: Upstream,
  allowedHosts: ReadonlySet<string>,
  observer: Observer<HttpSighting>,
  readHeaders: HeaderReader,
): Server {
  let exchanges = 0;
  return createServer(SERVER_OPTIONS, (request, response) => {
    const watch = new ExchangeWatch(++exchanges, request, observer, readHeaders);
    const exchange = new Exchange(request, response, upstream, watch);
    const foreign = upstream.rewritesHost && foreignHeader(request.headers, allowedHosts);
    if (foreign) exchange.refuse(403, `this ${foreign} is not allowed; see --allow-host`);
    else if (!PATH.test(request.url!)) exchange.refuse(400, 'a request must name a path');
    else if (observer.trace && request.method === 'POST' && !encodingOf(request)) exchange.propagate();
    else exchange.pass();
  });
}
