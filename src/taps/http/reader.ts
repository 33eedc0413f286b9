import type { Operation } from '../../telemetry/operation.js';
import type { Binding } from '../../telemetry/recorder.js';
import type { Reader } from '../bytes/reader.js';
import { Directory } from './directory.js';
import { ExchangeReader } from './exchange-reader.js';
import type { HttpSighting } from './watch.js';

/** Hands each step to the exchange that it is of. */
export class HttpReader implements Reader<HttpSighting> {
  serverInfo: unknown;
  readonly #directory: Directory;
  readonly #serverOrigin: string;
  readonly #exchanges = new Map<number, ExchangeReader>();

  constructor(binding: Binding, serverOrigin: string) {
    this.#directory = new Directory(binding);
    this.#serverOrigin = serverOrigin;
  }

  read(seen: HttpSighting): readonly (Operation | undefined)[] {
    if (seen.kind === 'request') {
      const exchange = new ExchangeReader(seen, seen.atMs, this.#directory, this.#serverOrigin);
      this.#exchanges.set(seen.exchange, exchange);
      return exchange.begun;
    }
    const exchange = this.#exchanges.get(seen.exchange);
    if (seen.kind === 'response') exchange?.readResponse(seen);
    else if (seen.kind === 'event') exchange?.readEvent(seen.type, seen.frame, seen.id, seen.atMs);
    else if (this.#exchanges.delete(seen.exchange)) exchange?.readEnd(seen.how, seen.atMs);
    this.serverInfo ??= exchange?.session.offer.serverInfo;
    return [];
  }
}
