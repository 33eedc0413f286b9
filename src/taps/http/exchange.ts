import type { ClientRequest, IncomingMessage, ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { MOST_BYTES_READ } from '../bytes/frame.js';
import type { TraceparentFor } from '../bytes/observer.js';
import { HeldRequest } from '../bytes/traceparent.js';
import type { Addresses } from './addresses.js';
import { encodingOf, isEventStream } from './decoding.js';
import { EndpointTranslation } from './endpoint-event.js';
import { headersOf, type HeaderChanges } from './headers.js';
import type { Upstream } from './upstream.js';
import type { ExchangeEnd, ExchangeWatch } from './watch.js';

/** What all exchanges share. */
export interface Route {
  readonly upstream: Upstream;
  readonly addresses: Addresses;
  readonly warnOnce: (message: string) => void;
}

const NO_BYTES = Buffer.alloc(0);
const LARGE_BYTES = 128 * 1024;
const RESOURCE_METADATA = /\bresource_metadata\s*=\s*"?([^",\s]+)/i;
const OAUTH_FAILS =
  'the server asks for OAuth under its own address, and clients refuse that through a proxy. Give the client a token ' +
  "as a header; or give the server the proxy's URL as its public one (--keep-host, if it takes that from Host); " +
  'or use `mcp-spans wrap` around a bridge such as mcp-remote';

let turns = Promise.resolve();

/** Lets other clients' traffic pass between steps that take some milliseconds each. */
function inOwnTurn(step: () => void): void {
  turns = turns.then(() => sleep(1)).then(step);
}

/** One request on its way to the server, and the response on its way back. */
export class Exchange {
  readonly #request: IncomingMessage;
  readonly #response: ServerResponse;
  readonly #route: Route;
  readonly #watch: ExchangeWatch;
  #outgoing: ClientRequest | undefined;
  #held: HeldRequest | undefined;

  constructor(request: IncomingMessage, response: ServerResponse, route: Route, watch: ExchangeWatch) {
    this.#request = request;
    this.#response = response;
    this.#route = route;
    this.#watch = watch;
    response.on('close', () => {
      if (this.#held) watch.readRequest(this.#takeHeld());
      if (!response.writableFinished) watch.end('client_left');
      if (!response.writableFinished || !request.complete) this.#outgoing?.destroy();
    });
  }

  refuse(status: number, reason: string): void {
    this.#watch.readRequest();
    this.#answer(status, reason, 'finished');
  }

  /** Streams the request as it is, after the pieces that were already taken from it. */
  pass(taken: readonly Buffer[] = []): void {
    const outgoing = this.#open({});
    for (const piece of taken) outgoing?.write(piece);
    // When the server stops listening, the rest is still read: the call's span needs it.
    if (outgoing) this.#request.pipe(outgoing).on('unpipe', () => process.nextTick(() => this.#request.resume()));
    this.#watch.readRequest(taken);
  }

  /** Holds the request until it is whole, to put our span's context in. One past the limit passes as it is. */
  propagate(traceparentFor: TraceparentFor): void {
    const request = this.#request;
    const held = (this.#held = new HeldRequest());
    const hold = (piece: Buffer): void => {
      held.add(piece);
      if (held.bytes > MOST_BYTES_READ) {
        request.off('data', hold).off('end', send);
        this.pass(this.#takeHeld());
      } else if (held.bytes > LARGE_BYTES) {
        // Node would hand over megabytes of each such request before it turned to anyone else.
        request.pause();
        setImmediate(() => request.resume());
      }
    };
    const send = (): void => {
      if (held.bytes <= LARGE_BYTES) this.#sendHeld(traceparentFor);
      else inOwnTurn(() => this.#sendHeld(traceparentFor));
    };
    request.on('data', hold).on('end', send);
  }

  #takeHeld(): Buffer[] {
    const pieces = this.#held?.pieces.splice(0) ?? [];
    this.#held = undefined;
    return pieces;
  }

  #sendHeld(traceparentFor: TraceparentFor): void {
    const { traceparent, 'content-length': length } = this.#request.headers;
    const propagated = this.#held?.propagate(traceparentFor, traceparent);
    if (!propagated) return;
    this.#takeHeld();
    const { edited, traceparents } = propagated;
    const changes: HeaderChanges =
      traceparents.length > 0 ? { traceparent: traceparents[0], 'content-length': length && `${edited.length}` } : {};
    const outgoing = this.#open(changes);
    outgoing?.write(edited);
    outgoing?.end();
    this.#watch.tellHeld(propagated);
  }

  #open(changes: HeaderChanges): ClientRequest | undefined {
    const request = this.#request;
    const { upstream, addresses } = this.#route;
    Object.assign(changes, addresses.towardsServer(request));
    const framing = request.headers['transfer-encoding'];
    if (framing) changes['transfer-encoding'] = framing;
    const headers = headersOf(request, changes);
    headers.push('Via', `${request.httpVersion} mcp-spans`);
    try {
      this.#outgoing = upstream.open(request.method!, addresses.targetFor(request.url!), headers);
    } catch (error) {
      // After the request has been told, which `tellHeld` does next.
      process.nextTick(() => this.#fail(error as Error));
      return undefined;
    }
    // With no `upgrade` listener, a reply of 101 only closes the request.
    return this.#outgoing
      .on('response', (reply) => this.#passBack(reply))
      .on('error', (error) => this.#fail(error))
      .on('close', () => this.#fail({ name: 'closed' }));
  }

  #passBack(reply: IncomingMessage): void {
    const response = this.#response;
    const { addresses, warnOnce } = this.#route;
    const { location, 'www-authenticate': challenge } = reply.headers;
    const changes: HeaderChanges = {};
    const translated = location && addresses.towardsClient(location);
    if (translated) changes.location = translated;
    const mayNameEndpoint = this.#request.method === 'GET' && isEventStream(reply) && !encodingOf(reply);
    if (mayNameEndpoint) changes['content-length'] = undefined;
    // Rewriting the challenge would get the client a token for the wrong audience.
    if (challenge && addresses.towardsClient(RESOURCE_METADATA.exec(challenge)?.[1] ?? '')) warnOnce(OAUTH_FAILS);

    response.sendDate = false;
    try {
      response.writeHead(reply.statusCode!, reply.statusMessage, headersOf(reply, changes));
    } catch (error) {
      // Node reads some status lines that it will not write.
      response.statusMessage = '';
      return void this.#outgoing?.destroy(error as Error);
    }
    // A stream may be silent for long, and its client waits for the headers. Otherwise they go with the first bytes.
    // Not by `flushHeaders`, which would encode their bytes as UTF-8.
    setImmediate(() => reply.readableDidRead || response.writableEnded || response.write(NO_BYTES));
    (mayNameEndpoint ? reply.pipe(new EndpointTranslation((url) => addresses.towardsClient(url))) : reply).pipe(
      response,
    );
    reply.on('error', () => {
      this.#watch.end('server_left');
      // Not `destroy`, which would drop what is still to be sent. The client sees a body with no end, as we did.
      response.socket?.destroySoon();
    });
    this.#watch.readResponse(reply);
  }

  #fail({ code, name }: Pick<NodeJS.ErrnoException, 'code' | 'name'>): void {
    if (this.#response.headersSent || this.#response.destroyed) return;
    this.#answer(502, `no answer from the server (${code ?? name})`, 'unreachable');
  }

  #answer(status: number, reason: string, how: ExchangeEnd): void {
    const body = { jsonrpc: '2.0', id: null, error: { code: -32000, message: `mcp-spans proxy: ${reason}` } };
    this.#response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    this.#watch.turnedAway(status, how);
  }
}
