import { hash } from 'node:crypto';
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { callerSourceOf } from '../../methods/caller-source.js';
import { namesCredential, sharesTextWith } from '../../methods/credentials.js';

/** The only headers that tracing sees. Credentials and cookies are not among them. */
const READ = [
  'accept',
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

/** What it is told of the others, under names that no header can have. */
export const SENDER = ':sender';
export const HAS_CREDENTIALS = ':credentials';

/** Headers that differ between the requests of one caller. Any other may choose what a server offers it. */
const PER_REQUEST =
  /^(?:accept|content-|mcp-|last-event-id|cache-control|connection|pragma|transfer-)|trace|span|request|correlation|baggage|b3|datadog|newrelic|envoy|forwarded|-ray$|date$|timestamp|nonce|signature/;

function senderOf(url: string, headers: IncomingHttpHeaders, callerHeader: string | undefined): string {
  const names = Object.keys(headers).filter(
    (name) => name === callerHeader || namesCredential(name) || !PER_REQUEST.test(name),
  );
  return hash('sha256', JSON.stringify([url, names.sort().map((name) => [name, headers[name]])]), 'base64');
}

function hasCredentials(url: string, headers: IncomingHttpHeaders): boolean {
  const parameters = url.includes('?') ? new URLSearchParams(url.slice(url.indexOf('?'))).keys() : [];
  return [...Object.keys(headers), ...parameters].some(namesCredential);
}

export type HeaderReader = (request: Pick<IncomingMessage, 'headers' | 'url'>) => Record<string, string>;

export function headerReader(callerFrom: string | undefined): HeaderReader {
  const source = callerSourceOf(callerFrom);
  const callerHeader = source && 'header' in source ? source.header : undefined;
  const names = callerHeader ? [...READ, callerHeader] : READ;
  return ({ headers, url = '' }) => {
    const read: Record<string, string> = {};
    for (const name of names) {
      const value = headers[name];
      if (typeof value === 'string') read[name] = value;
    }
    const caller = callerHeader && read[callerHeader];
    const token = caller && headers.authorization?.replace(/^\w+ +/, '');
    if (caller && sharesTextWith(caller.slice(0, 256), token)) delete read[callerHeader];
    if (!read['mcp-session-id']) read[SENDER] = senderOf(url, headers, callerHeader);
    if (hasCredentials(url, headers)) read[HAS_CREDENTIALS] = 'true';
    return read;
  };
}
