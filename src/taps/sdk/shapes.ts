import type { Side } from '../../answers/answer.js';
import { namesCredential } from '../../methods/credentials.js';
import { fieldsOf, type Fields } from '../../methods/fields.js';
import type { HeaderReader } from '../../methods/sender.js';
import { warnOnce } from '../../telemetry/diagnostics.js';
import type { Network } from '../../wire/peers.js';

// The parts of both SDK lines that we touch. Members with an underscore are private there, so all are optional here.

export type Method<This = unknown> = (this: This, ...args: unknown[]) => unknown;

export interface Transport {
  start: Method;
  send: Method;
  onmessage?: Method | undefined;
  onclose?: Method | undefined;
  sessionId?: unknown;
  protocolVersion?: unknown;
  _url?: unknown;
  _requestInit?: unknown;
  _authProvider?: unknown;
  _oauthProvider?: unknown;
  url?: unknown;
}

interface Protocol {
  connect: Method;
  transport?: Transport | undefined;
  getNegotiatedProtocolVersion?: () => unknown;
  _instrumentation?: Readonly<Record<string, unknown>> | undefined;
}

export interface Server extends Protocol {
  getClientVersion(): unknown;
  _serverInfo?: unknown;
  _requestHandlers?: unknown;
  fallbackRequestHandler?: unknown;
}

export interface McpServer {
  server: Server;
  connect: Method;
  _registeredTools?: unknown;
  _registeredPrompts?: unknown;
  _registeredResourceTemplates?: unknown;
}

export interface Client extends Protocol {
  request: Method;
  getServerVersion(): unknown;
  _clientInfo?: unknown;
}

export type Peer = Server | Client;

function hasMethods(value: unknown, ...names: string[]): boolean {
  return names.every((name) => typeof fieldsOf(value)[name] === 'function');
}

export const isServer = (value: unknown): value is Server => hasMethods(value, 'connect', 'getClientVersion');
export const isClient = (value: unknown): value is Client => hasMethods(value, 'request', 'getServerVersion');
export const isTransport = (value: unknown): value is Transport => hasMethods(value, 'start', 'send', 'close');
export const isMcpServer = (value: unknown): value is McpServer =>
  hasMethods(value, 'connect') && isServer(fieldsOf(value).server);

export function warnOfMissingField(field: string, lost: string): void {
  warnOnce(`this MCP SDK has no ${field}, so ${lost}`);
}

/** Reads a fetch `Headers`, or the plain object of Node and SDK 1.x. */
export function headerReaderOf(headers: unknown): HeaderReader | undefined {
  if (!headers) return undefined;
  const isFetchStyle = typeof (headers as Headers).get === 'function';
  return (name) => {
    const value = isFetchStyle ? (headers as Headers).get(name) : (headers as Fields)[name];
    const text: unknown = Array.isArray(value) ? value[0] : value;
    if (typeof text !== 'string') return undefined;
    // Two instrumentations that each add the header arrive as one joined value.
    return name === 'traceparent' ? text.split(',', 1)[0] : text;
  };
}

export function holdsCredentials(headers: unknown): boolean {
  const entries = Symbol.iterator in Object(headers) ? [...(headers as Headers)] : Object.entries(fieldsOf(headers));
  return entries.some(([name]) => namesCredential(name));
}

/** Whether a client's transport proves who it is from the start. One that speaks OAuth waits to be asked. */
export function sendsCredentials({ _requestInit, _authProvider, _oauthProvider }: Transport): boolean {
  if (_oauthProvider ?? fieldsOf(_authProvider).redirectToAuthorization) return false;
  return _authProvider !== undefined || holdsCredentials(fieldsOf(_requestInit).headers);
}

export function networkOf(transport: Transport, role: Side): Network {
  const url = transport._url ?? transport.url;
  if (role === 'client' && url instanceof URL && url.protocol.startsWith('http')) return url;
  return '_readBuffer' in transport || transport.constructor?.name.includes('Stdio') ? 'pipe' : undefined;
}
