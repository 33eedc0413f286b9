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

/** Without these, the next hop would read the body as another request, or not know whom it is for. */
const ALWAYS_PASSED = new Set(['content-length', 'host']);

/** By lower-case name: the value that takes the place of a header's, or nothing to leave the header out. */
export type HeaderChanges = Record<string, string | undefined>;

function namedByConnection({ headers: { connection } }: IncomingMessage): ReadonlySet<string> {
  if (connection === undefined || connection === 'keep-alive') return HOP_BY_HOP;
  const named = connection.split(',').map((name) => name.trim().toLowerCase());
  return new Set([...HOP_BY_HOP, ...named.filter((name) => !ALWAYS_PASSED.has(name))]);
}

/** The headers to pass on, as a flat list that keeps their bytes, order, spelling and repeats. */
export function headersOf(message: IncomingMessage, changes: Readonly<HeaderChanges>): string[] {
  const { rawHeaders, headers } = message;
  const dropped = namedByConnection(message);
  const unmade = new Map(Object.entries(changes));
  const [passed, last]: [string[], string[]] = [[], []];
  for (let at = 0; at < rawHeaders.length; at += 2) {
    const name = rawHeaders[at]!.toLowerCase();
    const own = dropped.has(name) ? undefined : rawHeaders[at + 1];
    const value = Object.hasOwn(changes, name) ? unmade.get(name) : own;
    unmade.delete(name);
    // Node re-encodes a Content-Disposition that follows the length, and then refuses what it has made.
    const list = name === 'content-length' && headers['content-disposition'] !== undefined ? last : passed;
    if (value !== undefined) list.push(rawHeaders[at]!, value);
  }
  for (const [name, value] of unmade) if (value !== undefined) passed.push(name, value);
  passed.push(...last);
  return passed;
}
