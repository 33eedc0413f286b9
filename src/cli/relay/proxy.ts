import { once } from 'node:events';
import { isIPv6, type AddressInfo } from 'node:net';
import { UserError } from '../../user-error.js';
import { hostnameOf, isLoopback } from '../../taps/http/host-guard.js';
import { headerReader } from '../../taps/http/read-headers.js';
import { createRelay } from '../../taps/http/relay.js';
import { Upstream } from '../../taps/http/upstream.js';
import type { HttpSighting } from '../../taps/http/watch.js';
import { RELAY_HELP } from './help.js';
import { startObserver } from '../../relay/observer.js';
import { httpUrlFrom, parseFlags, setupFrom } from './options.js';
import { exitAs, say, writeLine } from '../../relay/process.js';

const OPTIONS = {
  to: { type: 'string' },
  port: { type: 'string' },
  host: { type: 'string', default: '127.0.0.1' },
  'allow-host': { type: 'string', multiple: true },
} as const;

const STOP_SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP'] as const;
const EVERY_ADDRESS = new Set(['0.0.0.0', '::']);
const HIGHEST_PORT = 65_535;

function serverUrlFrom(text: string | undefined): URL {
  if (text === undefined) throw new UserError('Name the server, as in: --to http://127.0.0.1:8000/mcp');
  const url = httpUrlFrom('--to', text);
  if (url.username || url.password) throw new UserError("--to takes no credentials; the client's own are passed on.");
  return url;
}

function portFrom(text = ''): number {
  if (/^\d+$/.test(text) && Number(text) <= HIGHEST_PORT) return Number(text);
  throw new UserError(`--port takes the port to listen on, up to ${HIGHEST_PORT}, or 0 for any that is free.`);
}

/** While the server is down, such a proxy would pass each request to itself without end. */
function isOwnAddress(to: URL, host: string, port: number): boolean {
  const isHere =
    to.hostname === host ||
    (to.hostname === 'localhost' && isLoopback(host)) ||
    (isLoopback(to.hostname) && EVERY_ADDRESS.has(host));
  return isHere && to.port === String(port);
}

function allowedHostFrom(text: string): string {
  const hostname = hostnameOf(text);
  if (hostname) return hostname;
  throw new UserError(`--allow-host takes one host name, such as mcp.example.com, not "${text}".`);
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseFlags(args, OPTIONS);
  if (values.help) return void process.stdout.write(RELAY_HELP.proxy);
  if (positionals.length > 0) throw new UserError('proxy takes only options; the server goes after --to.');
  // Node would take an empty address for all of them.
  if (values.host === '') throw new UserError('--host is empty.');
  const to = serverUrlFrom(values.to);
  const port = portFrom(values.port);
  if (isOwnAddress(to, values.host, port)) throw new UserError("--port is the server's own; the proxy needs another.");
  const allowedHosts = new Set(values['allow-host']?.map(allowedHostFrom));
  const setup = await setupFrom(values);

  const upstream = new Upstream(to);
  const observer = startObserver<HttpSighting>({ ...setup, serverOrigin: to.origin });
  await observer.ready;
  const readHeaders = headerReader((setup.options as { callerFrom?: string }).callerFrom);
  const server = createRelay(upstream, allowedHosts, observer, readHeaders).listen(port, values.host);
  await once(server, 'listening').catch(async ({ code }: NodeJS.ErrnoException) => {
    await observer.close();
    throw new UserError(`cannot listen on ${values.host}, port ${port} (${code}).`);
  });
  server.on('error', ({ code }: NodeJS.ErrnoException) => say(`a connection could not be accepted (${code})`));
  const stopped = new Promise<NodeJS.Signals>((resolve) =>
    STOP_SIGNALS.forEach((signal) => process.on(signal, resolve)),
  );
  const host = isIPv6(values.host) ? `[${values.host}]` : values.host;
  writeLine(`listening on http://${host}:${(server.address() as AddressInfo).port}`);
  if (allowedHosts.size > 0 && !upstream.rewritesHost) {
    say('--allow-host is not used: a loopback server gets Host and Origin as they are, and decides for itself');
  }

  const signal = await stopped;
  server.close().closeAllConnections();
  await observer.close();
  exitAs({ signal });
}
