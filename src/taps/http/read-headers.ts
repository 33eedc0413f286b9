import type { IncomingMessage } from 'node:http';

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

export type HeaderReader = (request: IncomingMessage) => Record<string, string>;

export function headerReader(callerFrom: string | undefined): HeaderReader {
  const callerHeader = /^header:(.+)/.exec(callerFrom ?? '')?.[1]?.toLowerCase();
  const names = callerHeader ? [...READ, callerHeader] : READ;
  return ({ headers }) => {
    const read: Record<string, string> = {};
    for (const name of names) {
      const value = headers[name];
      if (typeof value === 'string') read[name] = value;
    }
    return read;
  };
}
