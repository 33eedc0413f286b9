import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { warnOnce } from '../../telemetry/diagnostics.js';
import type { SpanFolder } from '../delivery/folder/retention.js';
import type { VariableReader } from './variables.js';

const DAY_MS = 86_400_000;
const KEPT_DAYS = 30;
export const FOLDER_LIMITS = ['MCP_SPANS_MAX_MB', 'MCP_SPANS_DAYS'];

export function readFolder(variables: VariableReader): SpanFolder | undefined {
  // A desktop client's configuration file is not read by a shell, so nothing else would expand the tilde.
  const path = variables.text('MCP_SPANS_DIR')?.replace(/^~(?=$|[\\/])/, () => homedir());
  if (!path) {
    for (const name of FOLDER_LIMITS)
      if (variables.text(name)) warnOnce(`${name} is not used: there is no span folder`);
    return undefined;
  }
  // A limit that is mistyped deletes nothing: the user may have asked to keep more.
  const limit = (name: string): number =>
    variables.parsed(name, 'a number above 0, and until then it deletes nothing', (text) =>
      Number(text) > 0 ? Number(text) : undefined,
    ) ?? Infinity;
  const days = variables.text('MCP_SPANS_DAYS') ? limit('MCP_SPANS_DAYS') : KEPT_DAYS;
  return { path: resolve(path), mostBytes: limit('MCP_SPANS_MAX_MB') * 1e6, keptMs: days * DAY_MS };
}
