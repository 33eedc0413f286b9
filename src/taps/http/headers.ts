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
