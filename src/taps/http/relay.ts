import { createServer, type Server } from 'node:http';
import type { Observer } from '../bytes/observer.js';
import { encodingOf } from './decoding.js';
import { Exchange, type Route } from './exchange.js';
import { InFlight } from './in-flight.js';
import type { HeaderReader } from './read-headers.js';
import { MOST_HEADER_BYTES } from './upstream.js';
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

export interface Relay {
  /** Not yet listening. */
  readonly server: Server;
  readonly inFlight: InFlight;
}

export function createRelay(route: Route, observer: Observer<HttpSighting>, readHeaders: HeaderReader): Relay {
  const server = createServer(SERVER_OPTIONS);
  // Node would leave out the later ones, in silence.
  server.maxHeadersCount = 0;
  const inFlight = new InFlight(server);
  const note = (seen: HttpSighting): void => {
    inFlight.note(seen);
    observer.note(seen);
  };
  // The server's own query may hold the credentials.
  const readAsSent: HeaderReader = ({ headers, url }) => readHeaders({ headers, url: route.addresses.targetFor(url!) });
  const { traceparentFor } = observer;
  let exchanges = 0;
  server.on('request', (request, response) => {
    // We have just closed its connection, so the server must not act on what can have no answer.
    if (request.socket.writableEnded) return;
    const exchange = new Exchange(request, response, route, new ExchangeWatch(++exchanges, request, note, readAsSent));
    const refused = route.addresses.refusedHeader(request.headers);
    if (refused) exchange.refuse(403, `this ${refused} is not allowed; see --allow-host`);
    else if (!PATH.test(request.url!)) exchange.refuse(400, 'a request must name a path');
    else if (traceparentFor && request.method === 'POST' && !encodingOf(request)) exchange.propagate(traceparentFor);
    else exchange.pass();
  });
  return { server, inFlight };
}
