import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { say, sayOnce, startLogging } from '../../log.js';
import { isDisabled } from '../../settings/environment.js';
import { asksForScraping, readScrapeAddress } from '../../settings/scraping.js';
import { VariableReader, type Variables } from '../../settings/variables.js';
import { codeOf } from '../sink.js';
import { exposition } from './exposition.js';
import { Readings } from './readings.js';

const RECHECK_MS = { whetherWanted: 100, whetherFree: 1_000 };
const PLAIN_TEXT = 'text/plain; charset=utf-8';
const EXPOSITION = 'text/plain; version=0.0.4; charset=utf-8';

/** Serves `/metrics` and `/healthz`. It never keeps the process alive. */
export class MetricsPort {
  readonly #address: { host: string; port: number };
  readonly #readings = new Readings();
  readonly #server = createServer((request, response) => void this.#answer(request, response)).unref();
  #timer: NodeJS.Timeout | undefined;
  #isDraining = false;

  /** The port is taken only once `isWanted` says so, or another thread records. */
  constructor(address: { host: string; port: number }, isWanted: () => boolean) {
    this.#address = address;
    this.#server.on('connection', (socket) => socket.unref()).on('error', (error) => this.#failed(error));
    this.#server.on('listening', () => {
      if (address.port === 0) say(`serving /metrics on port ${(this.#server.address() as AddressInfo).port}`);
    });
    const listenIfWanted = (): void => {
      if (isWanted() || this.#readings.hasOtherThreads) this.#listen();
      else this.#timer = setTimeout(listenIfWanted, RECHECK_MS.whetherWanted).unref();
    };
    listenIfWanted();
  }

  /** `/healthz` answers 503 from now on. */
  drain(): void {
    this.#isDraining = true;
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#readings.close();
    this.#server.close().closeAllConnections();
  }

  #listen(): void {
    try {
      // Otherwise the workers of a cluster would share the port, and answer scrapes in turn.
      this.#server.listen({ ...this.#address, exclusive: true });
    } catch (error) {
      this.#failed(error);
    }
  }

  #failed(error: unknown): void {
    const { host, port } = this.#address;
    const isTaken = codeOf(error) === 'EADDRINUSE';
    const cause = isTaken
      ? 'it is taken. Trying until it is free; each process needs an OTEL_EXPORTER_PROMETHEUS_PORT of its own'
      : codeOf(error);
    sayOnce(`cannot serve /metrics on ${host}, port ${port}: ${cause}`);
    // In a deploy, the process before this one may still be draining.
    if (isTaken) this.#timer = setTimeout(() => this.#listen(), RECHECK_MS.whetherFree).unref();
  }

  async #answer({ method, url = '' }: IncomingMessage, response: ServerResponse): Promise<void> {
    const send = (status: number, text: string, type = PLAIN_TEXT): void =>
      void response.writeHead(status, { 'content-type': type }).end(text);
    const [path] = url.split('?', 1);
    if (method !== 'GET' && method !== 'HEAD') return send(405, 'Only GET is served\n');
    if (path === '/healthz') return this.#isDraining ? send(503, 'draining\n') : send(200, 'ok\n');
    if (path !== '/metrics') return send(404, 'There are only /metrics and /healthz\n');
    try {
      send(200, exposition(await this.#readings.gather()), EXPOSITION);
    } catch (error) {
      send(500, `${codeOf(error)}\n`);
    }
  }
}

/** Gives nothing unless the variables ask for it. */
export function openMetricsPort(variables: Variables, isWanted: () => boolean): MetricsPort | undefined {
  startLogging(variables.OTEL_LOG_LEVEL);
  const reader = new VariableReader(variables);
  if (isDisabled(variables) || !asksForScraping(reader)) return undefined;
  return new MetricsPort(readScrapeAddress(reader), isWanted);
}
