import type { ClientRequest, IncomingMessage, ServerResponse } from 'node:http';
import { MOST_BYTES_READ } from '../bytes/frame.js';
import { withTraceparents } from '../bytes/traceparent.js';
import { headersOf } from './headers.js';
import type { Upstream } from './upstream.js';
import type { ExchangeEnd, ExchangeWatch } from './watch.js';

/** One request on its way to the server, and the response on its way back. */
export class Exchange {
  readonly #request: IncomingMessage;
  readonly #response: ServerResponse;
  readonly #upstream: Upstream;
  readonly #watch: ExchangeWatch;
  #outgoing: ClientRequest | undefined;

  constructor(request: IncomingMessage, response: ServerResponse, upstream: Upstream, watch: ExchangeWatch) {
    this.#request = request;
    this.#response = response;
    this.#upstream = upstream;
    this.#watch = watch;
    response.on('close', () => {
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
    for (const piece of taken) outgoing.write(piece);
    // When the server stops listening, the rest is still read: the call's span needs it.
    this.#request.pipe(outgoing).on('unpipe', () => process.nextTick(() => this.#request.resume()));
    this.#watch.readRequest(taken);
  }

  /** Holds the request until it is whole, to put our span's context in. One past the limit passes as it is. */
  propagate(): void {
    const request = this.#request;
    const held: Buffer[] = [];
    let bytes = 0;
    const hold = (piece: Buffer): void => {
      held.push(piece);
      bytes += piece.length;
      if (bytes <= MOST_BYTES_READ) return;
      request.off('data', hold).off('end', send);
      this.pass(held.splice(0));
    };
    const send = (): void => this.#sendTraced(Buffer.concat(held.splice(0)));
    request.on('data', hold).on('end', send);
  }

  #sendTraced(original: Buffer): void {
    const traceparents = this.#watch.traceRequest(original);
    const body = withTraceparents(original, traceparents);
    const traceparent = traceparents.find(Boolean);
    const replacements: Record<string, string> = traceparent ? { traceparent } : {};
    if (body !== original && this.#request.headers['content-length']) replacements['content-length'] = `${body.length}`;
    this.#open(replacements).end(body);
  }

  #open(replacements: Record<string, string>): ClientRequest {
    this.#outgoing = this.#upstream.open(this.#request, replacements);
    return this.#outgoing.on('response', (reply) => this.#passBack(reply)).on('error', (error) => this.#fail(error));
  }

  #passBack(reply: IncomingMessage): void {
    const response = this.#response;
    response.sendDate = false;
    try {
      response.writeHead(reply.statusCode!, reply.statusMessage, headersOf(reply));
    } catch (error) {
      // Node reads some status lines that it will not write.
      response.statusMessage = '';
      return void this.#outgoing?.destroy(error as Error);
    }
    // A stream may be silent for long, and its client waits for the headers. Otherwise they go with the first bytes.
    setImmediate(() => reply.readableDidRead || response.writableEnded || response.flushHeaders());
    reply.pipe(response);
    reply.on('error', () => {
      this.#watch.end('server_left');
      // Not `destroy`, which would drop what is still to be sent. The client sees a body with no end, as we did.
      response.socket?.destroySoon();
    });
    this.#watch.readResponse(reply);
  }

  #fail(error: NodeJS.ErrnoException): void {
    if (this.#response.headersSent || this.#response.destroyed) return;
    this.#answer(502, `no answer from the server (${error.code ?? error.name})`, 'unreachable');
  }

  #answer(status: number, reason: string, how: ExchangeEnd): void {
    const body = { jsonrpc: '2.0', id: null, error: { code: -32000, message: `mcp-spans proxy: ${reason}` } };
    this.#response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
    this.#watch.turnedAway(status, how);
  }
}
