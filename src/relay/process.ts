import { writeSync } from 'node:fs';
import { constants } from 'node:os';
import type { Ending } from '../taps/stdio/server-process.js';

/** Of a signal that leaves no more time. MCP clients send SIGKILL two seconds after SIGTERM. */
export const LEAVE_WITHIN_MS = 1750;

/** Not through `process.stderr`: opening that would make the pipe non-blocking for the server too, which shares it. */
export function writeLine(line: string): void {
  try {
    writeSync(2, `${line.replace(/\p{Cc}+/gu, ' ')}\n`);
  } catch {
    // A closed stderr is no reason to stop relaying.
  }
}

export function say(message: string): void {
  writeLine(`mcp-spans: ${message}`);
}

const said = new Set<string>();

export function sayOnce(message: string): void {
  if (!said.has(message)) say(message);
  said.add(message);
}

/** As a shell would give it. */
export function exitCodeOf(ending: Ending): number {
  return 'code' in ending ? ending.code : 128 + constants.signals[ending.signal];
}

export function exitAs(ending: Ending): never {
  if ('code' in ending) process.exit(ending.code);
  const { signal } = ending;
  // Taking the last listener away restores the system's default, even for a signal that Node ignores or uses.
  if (signal !== 'SIGKILL') process.on(signal, () => {}).removeAllListeners(signal);
  // Windows can raise few signals, and the first process of a container does not die of its own.
  if (process.platform !== 'win32') process.kill(process.pid, signal);
  process.exit(exitCodeOf(ending));
}
