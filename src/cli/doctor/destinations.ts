import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { TRACES } from '../../pipeline/delivery/otlp/signals.js';
import { OtlpSink } from '../../pipeline/delivery/otlp/sink.js';
import { httpClient } from '../../pipeline/delivery/thread/http-client.js';
import type { Endpoint } from '../../pipeline/delivery/thread/messages.js';
import { defaultFolder } from '../setup/flags.js';

/** Where an entry's spans go. `name` is fit to print. */
export type Destination = { readonly name: string } & ({ readonly folder: string } | { readonly endpoint: Endpoint });

export interface DestinationCheck {
  readonly kind: 'folder' | 'endpoint';
  readonly name: string;
  readonly ok: boolean;
  readonly detail: string;
}

const ENDPOINT_TIMEOUT_MS = 5000;

/** Writes nothing. A folder that does not exist yet is judged by the one that it would be made in. */
function folderFault(folder: string): string | undefined {
  if (!existsSync(folder) && dirname(folder) !== folder) return folderFault(dirname(folder));
  try {
    if (!statSync(folder).isDirectory()) return 'a file is in the way';
    accessSync(folder, constants.W_OK | constants.X_OK);
    const { blocks, bavail } = statfsSync(folder);
    return blocks > 0 && bavail === 0 ? 'the disk is full' : undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

export async function checkDestination(destination: Destination): Promise<DestinationCheck> {
  const { name } = destination;
  if ('folder' in destination) {
    const fault = folderFault(destination.folder);
    const state = existsSync(destination.folder) ? 'can be written' : 'will be made with the first span';
    const remark = destination.folder === defaultFolder() ? '' : '; serve and report read it only if it is named';
    return { kind: 'folder', name, ok: !fault, detail: fault ? `cannot be written (${fault})` : state + remark };
  }
  // A request with no spans in it, sent as `wrap` would send one.
  const endpoint = { ...destination.endpoint, timeoutMs: ENDPOINT_TIMEOUT_MS };
  const result = await new OtlpSink(endpoint, TRACES, httpClient(endpoint)).deliver([]);
  const detail = result.is === 'delivered' ? 'takes spans' : `does not take spans (${result.cause})`;
  return { kind: 'endpoint', name, ok: result.is === 'delivered', detail };
}
