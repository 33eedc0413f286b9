import type { HeaderReader } from '../methods/sender.js';

/** Statuses that cannot be a server's way of saying that it offers no stream. */
const TURNED_AWAY: ReadonlySet<number> = new Set([401, 403, 429, 502, 503, 504]);

/** On the old SSE transport a client opens a stream before its handshake, so it has neither a session nor a version. */
export function opensOldTransport(httpMethod: unknown, header: HeaderReader | undefined): boolean {
  if (httpMethod !== 'GET' || !header?.('accept')?.includes('text/event-stream')) return false;
  return !['mcp-session-id', 'mcp-protocol-version', 'last-event-id'].some(header);
}

export function refusesOldTransport(status: number): boolean {
  return TURNED_AWAY.has(status);
}
