import type { IncomingMessage } from 'node:http';

/** These speak of one connection, and each of ours has its own. Node has already answered `Expect`. */
const HOP_BY_HOP = new Set([
  'connection',
  'expect',
  'keep-alive',
  'proxy-connection',
  'te',
  'trailer',
  'transfer-encoding',
  'upgrade',
]);

/** The headers to pass on, as a flat list that keeps their order, spelling and repeats. Replacements go last. */
export function headersOf(
  { rawHeaders }: IncomingMessage,
  replacements: Readonly<Record<string, string>> = {},
): string[] {
  const passed: string[] = [];
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const name = rawHeaders[at]!.toLowerCase();
    if (!HOP_BY_HOP.has(name) && !Object.hasOwn(replacements, name)) passed.push(rawHeaders[at]!, rawHeaders[at + 1]!);
  }
  for (const name in replacements) passed.push(name, replacements[name]!);
  return passed;
}

/** The only headers that tracing sees. Credentials and cookies are not among them. */
const READ = [
  'last-event-id',
  'mcp-method',
  'mcp-name',
  'mcp-protocol-version',
  'mcp-session-id',
  'traceparent',
  'tracestate',
  'x-request-id',
  'x-trace-id',
];

export function headersToRead({ headers }: IncomingMessage): Record<string, string> {
  const read: Record<string, string> = {};
  for (const name of READ) {
    const value = headers[name];
    if (typeof value === 'string') read[name] = value;
  }
  return read;
}
