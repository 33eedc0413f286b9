import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { Server as TcpServer, type Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { LISTEN, OwedReplies } from '../bytes/owed-replies.js';
import type { HttpSighting } from './watch.js';

const RECHECK_MS = 20;

/** Such a stream never ends by itself. One that resumes another may carry a reply. */
function onlyListens({ method, headers }: IncomingMessage): boolean {
  if (method !== 'GET') return headers['mcp-method'] === LISTEN;
  return headers.accept?.includes('text/event-stream') === true && headers['last-event-id'] === undefined;
}

/** Knows which clients still wait for something, so that the proxy can stop without cutting them off. */
export class InFlight {
  readonly #server: Server;
  /** With the responses that are under way on each. */
  readonly #connections = new Map<Socket, Set<ServerResponse>>();
  /** By exchange, the streams of the old SSE transport. Its replies come there, long after their POSTs have ended. */
  readonly #streams = new Map<number, { readonly url: string; endpoint?: string }>();
  readonly #owedByEndpoint = new Map<string | undefined, OwedReplies>();

  constructor(server: Server) {
    this.#server = server;
    server.on('connection', (socket: Socket) => {
      this.#connections.set(socket, new Set());
      socket.on('close', () => this.#connections.delete(socket));
    });
    server.on('request', ({ socket }: IncomingMessage, response: ServerResponse) => {
      const responses = this.#connections.get(socket)?.add(response);
      response.on('close', () => responses?.delete(response));
    });
  }

  note(seen: HttpSighting): void {
    if (seen.kind === 'request') {
      if (seen.method === 'GET') this.#streams.set(seen.exchange, { url: seen.url });
      else this.#owedByEndpoint.get(seen.url)?.fromClient(seen.frame);
      return;
    }
    const stream = this.#streams.get(seen.exchange);
    if (!stream || seen.kind === 'response') return;
    if (seen.kind === 'end') {
      this.#streams.delete(seen.exchange);
      this.#owedByEndpoint.delete(stream.endpoint);
    } else if (stream.endpoint !== undefined) {
      this.#owedByEndpoint.get(stream.endpoint)?.fromServer(seen.frame);
    } else if (seen.type === 'endpoint' && typeof seen.frame === 'string') {
      const base = `http://proxy${stream.url}`;
      if (!URL.canParse(seen.frame, base)) return;
      const { pathname, search } = new URL(seen.frame, base);
      stream.endpoint = pathname + search;
      this.#owedByEndpoint.set(stream.endpoint, new OwedReplies());
    }
  }

  /** Frees the port, and closes each connection once it has served its turn. Gives how many requests had to be cut. */
  async drain(isTimeUp: () => boolean): Promise<number> {
    // The HTTP server's own `close` would destroy a connection whose last bytes a slow client has yet to take.
    TcpServer.prototype.close.call(this.#server);
    while (this.#connections.size > 0 && !isTimeUp()) {
      const isAnyAwaited = this.#countAwaited() > 0;
      for (const [socket, responses] of this.#connections) {
        for (const response of responses) if (!response.headersSent) response.shouldKeepAlive = false;
        if ((responses.size === 0 || !isAnyAwaited) && !socket.writableEnded) socket.destroySoon();
      }
      await sleep(RECHECK_MS);
    }
    const cut = this.#countAwaited();
    for (const socket of this.#connections.keys()) socket.destroy();
    return cut;
  }

  #countAwaited(): number {
    const responses = [...this.#connections.values()].flatMap((ofOne) => [...ofOne]);
    const onStreams = [...this.#owedByEndpoint.values()].reduce((sum, { size }) => sum + size, 0);
    return responses.filter(({ req }) => !onlyListens(req)).length + onStreams;
  }
}
