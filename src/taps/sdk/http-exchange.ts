import { AsyncLocalStorage } from 'node:async_hooks';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { context, type Context } from '@opentelemetry/api';
import { fieldsOf } from '../../methods/fields.js';
import type { HeaderReader } from '../../methods/sender.js';
import { backgroundTimer } from '../../telemetry/clock.js';
import { guard } from '../../telemetry/diagnostics.js';
import type { Outlet, Release } from '../../telemetry/outlet.js';
import { opensOldTransport } from '../../wire/old-transport.js';
import { LONGEST_REFUSAL } from '../../wire/refusal-body.js';
import { headerReaderOf } from './shapes.js';

/** Enough of a refused request to tell which tool it called. */
const MOST_BYTES_KEPT = 65_536;
/** A batch's calls are spread over all of it. This is as much as the SDKs accept. */
const MOST_BYTES_OF_A_BATCH = 4 * 1024 * 1024;
const OPENS_BATCH = /^\s*\[/;
const WAIT_FOR_BODY_MS = 500;
/** Telemetry never holds a request for more than 100 ms. */
const HOLD_FOR_BODY_MS = 90;

/** One HTTP request, watched in case it is turned away before any server object sees it. */
export class Exchange {
  readonly startMs = performance.now();
  readonly context: Context = context.active();
  readonly header: HeaderReader | undefined;
  readonly headers: unknown;
  readonly isPost: boolean;
  /** The start of the body that it was turned away with. */
  refusal = '';
  wasDispatched = false;
  isOver = false;
  parsedBody: unknown;
  authInfo: unknown;
  readonly #chunks: Uint8Array[] = [];
  #bytes = 0;
  #mostBytes = MOST_BYTES_KEPT;

  constructor({ method, headers }: IncomingMessage | Request) {
    this.isPost = method === 'POST';
    this.headers = headers;
    this.header = headerReaderOf(headers);
  }

  get wantsBody(): boolean {
    return !this.wasDispatched && this.#bytes < this.#mostBytes;
  }

  get bodyHead(): string {
    return new TextDecoder().decode(Buffer.concat(this.#chunks, Math.min(this.#bytes, this.#mostBytes)));
  }

  keep(chunk: Uint8Array): void {
    const isBatch = this.#bytes === 0 && OPENS_BATCH.test(String.fromCharCode(...chunk.subarray(0, 16)));
    if (isBatch) this.#mostBytes = MOST_BYTES_OF_A_BATCH;
    this.#chunks.push(chunk);
    this.#bytes += chunk.length;
  }
}

export interface Watcher {
  readonly outlet: Outlet | undefined;
  onRefused(exchange: Exchange, status: number, endMs: number): void;
}

/** Shared with other copies of this package in the process, so that only the outermost watcher reports. */
const CURRENT = Symbol.for('mcp-spans.exchange');
const current = ((globalThis as { [CURRENT]?: AsyncLocalStorage<Exchange> })[CURRENT] ??= new AsyncLocalStorage());
const byNodeRequest = new WeakMap<IncomingMessage, Exchange>();

export function noteDispatched(): void {
  const exchange = current.getStore();
  if (exchange) exchange.wasDispatched = true;
}

/** Watchers nest, from middleware down to the transport, and the outermost reports. */
function outerExchange(): Exchange | undefined {
  const exchange = current.getStore();
  return exchange && !exchange.wasDispatched && !exchange.isOver ? exchange : undefined;
}

const atMost = (ms: number, work: Promise<unknown>): Promise<unknown> =>
  Promise.race([work, new Promise<void>((resolve) => backgroundTimer(resolve, ms))]);

function report(
  exchange: Exchange,
  status: number,
  bodyRead: Promise<unknown> | undefined,
  watcher: Watcher,
  release: Release | undefined,
): void {
  const endMs = performance.now();
  const send = (): void => {
    guard('recording a refusal', () => watcher.onRefused(exchange, status, endMs));
    release?.();
  };
  if (!bodyRead) return send();
  void atMost(WAIT_FOR_BODY_MS, bodyRead).then(send);
}

function keepRefusal(response: ServerResponse, exchange: Exchange): void {
  for (const name of ['write', 'end'] as const) {
    const original = response[name] as (...args: unknown[]) => never;
    response[name] = (...args: unknown[]): never => {
      const [chunk] = args;
      const isWanted = response.statusCode >= 400 && exchange.refusal.length < LONGEST_REFUSAL;
      if (isWanted && (typeof chunk === 'string' || chunk instanceof Uint8Array)) {
        exchange.refusal += Buffer.from(chunk.slice(0, LONGEST_REFUSAL)).toString();
      }
      return original.apply(response, args);
    };
  }
}

function openNodeExchange(request: IncomingMessage, response: ServerResponse, watcher: Watcher): Exchange {
  const exchange = new Exchange(request);
  const emit = request.emit.bind(request) as (...args: unknown[]) => boolean;
  // A `data` listener would start the stream before the application is ready to read it.
  request.emit = (...args: unknown[]): boolean => {
    if (args[0] === 'data' && exchange.wantsBody) exchange.keep(Buffer.from(args[1] as string));
    return current.run(exchange, emit, ...args);
  };
  keepRefusal(response, exchange);
  // A refusal shows only once the response has left, which is too late to ask the host for time.
  const release = watcher.outlet?.keepAwake?.();
  if (release) response.once('close', release);
  response.prependOnceListener('finish', () => {
    exchange.isOver = true;
    if (exchange.wasDispatched || response.statusCode < 400) return;
    if (release) response.off('close', release);
    const { body, auth } = fieldsOf(request);
    exchange.parsedBody ??= body;
    exchange.authInfo ??= auth;
    const isUnread = !request.readableEnded && !request.destroyed && exchange.wantsBody;
    if (isUnread) {
      // Node is about to discard the unread body; reading first keeps it coming.
      request.read(0);
      request.resume();
    }
    const bodyRead = isUnread ? new Promise((resolve) => request.once('close', resolve)) : undefined;
    report(exchange, response.statusCode, bodyRead, watcher, release);
  });
  return exchange;
}

function watchNode<T>(args: unknown[], watcher: Watcher, run: () => T): T {
  const [request, response, third] = args as [IncomingMessage, ServerResponse, unknown];
  const exchange =
    byNodeRequest.get(request) ??
    outerExchange() ??
    guard('watching a request', () => openNodeExchange(request, response, watcher));
  if (!exchange) return run();
  byNodeRequest.set(request, exchange);
  if (typeof third === 'object') exchange.parsedBody ??= third;
  return current.run(exchange, run);
}

async function readHead(copy: Request, exchange: Exchange): Promise<void> {
  const reader = (copy.body as ReadableStream<Uint8Array>).getReader();
  while (exchange.wantsBody) {
    const { value } = await reader.read();
    if (!value) return;
    exchange.keep(value);
  }
  // This settles only when the original is finished too, so it is not awaited.
  reader.cancel().catch(() => {});
}

async function readRefusal(response: Response, exchange: Exchange): Promise<void> {
  if (response.headers.get('content-type')?.includes('json')) exchange.refusal = await response.clone().text();
}

function watchFetch(args: unknown[], watcher: Watcher, run: () => unknown): unknown {
  const request = args[0] as Request;
  const outer = outerExchange();
  const exchange = outer ?? new Exchange(request);
  exchange.parsedBody ??= fieldsOf(args[1]).parsedBody;
  exchange.authInfo ??= fieldsOf(args[1]).authInfo;
  if (outer) return run();

  const mustRead = exchange.parsedBody === undefined && exchange.isPost && !request.bodyUsed;
  const bodyRead = mustRead
    ? guard('watching a request', () => readHead(request.clone(), exchange).catch(() => {}))
    : undefined;
  const look = (response: unknown, mayWait: boolean): unknown => {
    exchange.isOver = true;
    const { status } = fieldsOf(response);
    const isRefused = !exchange.wasDispatched && typeof status === 'number' && status >= 400;
    if (!isRefused) return response;
    const refusalRead = readRefusal(response as Response, exchange).catch(() => {});
    const release = watcher.outlet?.keepAwake?.();
    report(exchange, status, Promise.all([bodyRead, refusalRead]), watcher, release);
    // On Workers, what is left of a request's body cannot be read once the response has left.
    return release && bodyRead && mayWait ? atMost(HOLD_FOR_BODY_MS, bodyRead).then(() => response) : response;
  };
  const response = current.run(exchange, run);
  return response instanceof Promise ? response.then((settled) => look(settled, true)) : look(response, false);
}

/** Runs a Node, Express or fetch-style handler, given its arguments, and reports if it turns a client's request away. */
export function watchExchange(args: unknown[], watcher: Watcher, run: () => unknown): unknown {
  const { method, headers, clone, emit } = fieldsOf(args[0]);
  if (method !== 'POST' && !opensOldTransport(method, headerReaderOf(headers))) return run();
  if (typeof emit === 'function' && typeof fieldsOf(args[1]).writeHead === 'function') {
    return watchNode(args, watcher, run);
  }
  return typeof clone === 'function' ? watchFetch(args, watcher, run) : run();
}
