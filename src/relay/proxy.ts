import { once } from 'node:events';
import { isIPv6, type AddressInfo } from 'node:net';
import { metricsPortFor } from '../pipeline/host/proxy-port.js';
import { Addresses, type AddressOptions } from '../taps/http/addresses.js';
import { headerReader } from '../taps/http/read-headers.js';
import { createRelay } from '../taps/http/relay.js';
import { Upstream } from '../taps/http/upstream.js';
import type { HttpSighting } from '../taps/http/watch.js';
import { startObserver } from './observer.js';
import { exitAs, LEAVE_WITHIN_MS, say, sayOnce, writeLine } from './process.js';
import type { TracingSetup } from './setup.js';

export interface ProxyOptions extends AddressOptions {
  readonly host: string;
  readonly port: number;
  readonly drainMs: number;
}

const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;
/** One Ctrl-C comes twice where a launcher such as `npx` passes it on. */
const SAME_SIGNAL_WITHIN_MS = 50;

function nextStopSignal(notBeforeMs = 0): Promise<NodeJS.Signals> {
  return new Promise((resolve) => {
    for (const signal of STOP_SIGNALS) process.on(signal, () => performance.now() >= notBeforeMs && resolve(signal));
  });
}

/** Relays until a signal ends the process. Returns only if it cannot listen, with the system's error. */
export async function runProxy(options: ProxyOptions, setup: TracingSetup): Promise<NodeJS.ErrnoException> {
  const { to, host, port, drainMs } = options;
  const route = { upstream: new Upstream(to, say), addresses: new Addresses(options), warnOnce: sayOnce };
  const observer = startObserver<HttpSighting>({ ...setup, serverOrigin: to.origin });
  await observer.ready;
  const { server, inFlight } = createRelay(route, observer, headerReader(setup.options.callerFrom));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    await observer.close();
    return error as NodeJS.ErrnoException;
  }
  server.on('error', ({ code }: NodeJS.ErrnoException) => say(`a connection could not be accepted (${code})`));
  const stopped = nextStopSignal();
  const metricsPort = await metricsPortFor(setup.variables);
  writeLine(`listening on http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`);

  const signal = await stopped;
  metricsPort?.drain();
  let drainedByMs = performance.now() + drainMs;
  const hurried = nextStopSignal(performance.now() + SAME_SIGNAL_WITHIN_MS).then(() => (drainedByMs = 0));
  const cut = await inFlight.drain(() => performance.now() >= drainedByMs);
  // At once, so that the calls that we cut do not look cancelled by their clients.
  const closed = observer.close(Math.max(0, drainedByMs - performance.now()) + LEAVE_WITHIN_MS);
  if (cut > 0) say(`stopped with ${cut === 1 ? '1 request' : `${cut} requests`} unanswered; see --drain`);
  void hurried.then(() => observer.close(LEAVE_WITHIN_MS));
  await closed;
  return exitAs({ signal });
}
