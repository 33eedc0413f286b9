import { join } from 'node:path';
import { warnOnce } from '../../telemetry/diagnostics.js';
import { supportsNodeFlag } from '../../runtime.js';

// Node's permission model does not reach into the export thread, so the thread is given only what the program may do.

function isPermitted(scope: string, reference: string | undefined, refusal: string): boolean {
  // The property exists only under --permission.
  const isAllowed = (process.permission as typeof process.permission | undefined)?.has(scope, reference) ?? true;
  if (!isAllowed) warnOnce(refusal);
  return isAllowed;
}

export function mayWriteTo(folder: string): boolean {
  const refusal = `no spans are written to ${folder}: start Node with --allow-fs-write for that folder`;
  return isPermitted('fs.write', join(folder, 'mcp-spans-'), refusal);
}

export function mayUseNetwork(): boolean {
  const refusal = 'nothing is sent to the OTLP endpoint: start Node with --allow-net';
  return !process.permission || !supportsNodeFlag('--allow-net') || isPermitted('net', undefined, refusal);
}
