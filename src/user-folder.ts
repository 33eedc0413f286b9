import { homedir } from 'node:os';
import { join } from 'node:path';

/** Where `setup` sends spans, and what is read when no source is named. It is the same whatever a client passes on. */
export function userSpanFolder(): string {
  return join(homedir(), '.mcp-spans');
}
