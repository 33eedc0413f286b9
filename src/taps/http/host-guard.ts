import type { IncomingHttpHeaders } from 'node:http';

const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;
/** A name or an address, and perhaps a port: no user, path or anything else that a URL parser would drop. */
const AUTHORITY = /^(?:[\w.-]+|\[[\da-f:.]+\])(?::\d+)?$/i;

export const isLoopback = (hostname: string): boolean => LOOPBACK.test(hostname);

/** The name in a `Host` header, spelt as URLs spell it. */
export function hostnameOf(authority: string): string | undefined {
  const url = `http://${authority}`;
  return AUTHORITY.test(authority) && URL.canParse(url) ? new URL(url).hostname : undefined;
}

/** A page that DNS rebinding has pointed at us has a name of its own, which is neither loopback nor allowed. */
export function isWelcome(authority: string, allowedHosts: ReadonlySet<string>): boolean {
  const hostname = hostnameOf(authority);
  return hostname !== undefined && (isLoopback(hostname) || allowedHosts.has(hostname));
}

/** The header, if any, that shows a request to come from a foreign web page, by DNS rebinding or across sites. */
export function foreignHeader(
  { host = '', origin }: IncomingHttpHeaders,
  allowedHosts: ReadonlySet<string>,
): 'Host' | 'Origin' | undefined {
  if (!isWelcome(host, allowedHosts)) return 'Host';
  return origin === undefined || isWelcome(origin.split('://')[1] ?? '', allowedHosts) ? undefined : 'Origin';
}
