import { runProxy } from '../../relay/proxy.js';
import { hostnameOf, isLoopback } from '../../taps/http/host-guard.js';
import { UserError } from '../../user-error.js';
import { RELAY_HELP } from './help.js';
import { httpUrlFrom, parseFlags, setupFrom } from './options.js';

const OPTIONS = {
  to: { type: 'string' },
  port: { type: 'string' },
  host: { type: 'string', default: '127.0.0.1' },
  'allow-host': { type: 'string', multiple: true },
  'keep-host': { type: 'boolean', default: false },
  // With the time for the spans, this is within the ten seconds that `docker stop` gives.
  drain: { type: 'string', default: '8' },
} as const;

const EVERY_ADDRESS = new Set(['0.0.0.0', '::']);
const HIGHEST_PORT = 65_535;
const LONGEST_DRAIN_SECONDS = 86_400;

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

function drainMsFrom(text: string): number {
  if (/^\d+(?:\.\d+)?$/.test(text) && Number(text) <= LONGEST_DRAIN_SECONDS) return Number(text) * 1000;
  throw new UserError(`--drain takes a number of seconds, from 0 to ${LONGEST_DRAIN_SECONDS}.`);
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
  const drainMs = drainMsFrom(values.drain);
  const setup = await setupFrom(values, true);
  const { host, 'keep-host': keepsHost } = values;
  const { code } = await runProxy({ to, allowedHosts, keepsHost, host, port, drainMs }, setup);
  throw new UserError(`cannot listen on ${host}, port ${port} (${code}).`);
}
