import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Input } from '../../report/input/source.js';
import type { ReadFilter } from '../../report/queries/filters.js';
import { SpanLog } from '../../report/store/span-log.js';
import { reasonOf, UserError } from '../../user-error.js';
import type { About } from '../contract.js';
import { Guard } from './guard.js';
import { LiveStore } from './live-store.js';
import { openInBrowser } from './open.js';
import { Routes } from './routes.js';
import { described } from './sources.js';

/** Not `localhost`, which may give only IPv6. */
const HOST = '127.0.0.1';

export interface Serving {
  readonly input: Input;
  readonly bounds: ReadFilter;
  /** Where `setup` sends spans by itself. */
  readonly ownFolder: string;
  /** It takes the first that is free. */
  readonly ports: readonly number[];
  readonly traceUrl: About['trace_url'];
}

export interface PageServer {
  /** With the token. */
  readonly address: string;
  /** At the start. */
  readonly hasSpans: boolean;
  readonly open: () => Promise<void>;
  readonly stop: () => void;
  /** Rejects on a fault that ends the serving. */
  readonly stopped: Promise<void>;
}

/** Resolves once the sources have been read. */
export async function startServer({ input, bounds, ownFolder, ports, traceUrl }: Serving): Promise<PageServer> {
  const server = createServer();
  await listen(server, ports);
  const guard = new Guard(`http://${HOST}:${(server.address() as AddressInfo).port}`);
  const store = new LiveStore({ bounds, withBodies: input.keepsBodies });
  const routes = new Routes(guard, store, {
    sources: input.sources.map((source) => described(source, ownFolder)),
    bounds: bounds.given,
    with_bodies: input.keepsBodies,
    trace_url: traceUrl,
  });
  server.on('request', (request, response) => void routes.handle(request, response));

  const stopping = new AbortController();
  const close = async (): Promise<void> => {
    stopping.abort();
    server.close();
    server.closeAllConnections();
    await store.stop();
  };
  const read = async (): Promise<SpanLog<LiveStore>> => {
    let onProgress = input.onProgress;
    const log = await SpanLog.openInto(store, { ...input, onProgress: (spans) => onProgress?.(spans) });
    onProgress = undefined;
    // The first question puts the calls in order, which no visitor should have to wait for.
    await store.ask('calls', {});
    return log;
  };
  const log = await Promise.race([read(), store.failure]).catch(async (error: unknown) => {
    await close();
    throw error;
  });

  const follow = async (): Promise<void> => {
    for await (const _ of log.follow(stopping.signal)) routes.tellOfChange();
  };
  const { signal } = stopping;
  return {
    address: guard.address,
    hasSpans: store.tally.spans > 0,
    open: () => openInBrowser(guard.address, once(routes, 'visit', { signal })),
    stop: () => stopping.abort(),
    stopped: Promise.race([follow(), store.failure]).finally(close),
  };
}

async function listen(server: Server, [port, ...others]: readonly number[]): Promise<void> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    if (others.length > 0) return listen(server, others);
    throw new UserError(`Cannot listen on port ${port}: ${reasonOf(error)}. --port 0 picks a free one.`);
  }
}
