import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { reasonOf, UserError } from '../../user-error.js';
import { DAY_MS, type Narrowing } from './narrowing.js';

const EXTENSION = String.raw`\.(?:json|jsonl|ndjson)`;
/** What a log rotator adds: `.1`, or `-20260301`. */
const ROTATION = String.raw`(?:[._-]\d[\dT._-]*)?`;
export const SPAN_FILE = new RegExp(String.raw`${EXTENSION}${ROTATION}(?:\.gz)?$`, 'i');
/** The span store names each file by the UTC day on which it is written. */
const STORE_FILE = /^mcp-spans-(?<day>\d{4}-\d\d-\d\d)-\d+-[\da-f]{8}\.jsonl/;

/** Each file once. With `mayBeEmpty`, a folder may have none, and a path need not exist yet. */
export async function filesAt(paths: readonly string[], mayBeEmpty: boolean): Promise<string[]> {
  const files = new Set<string>();
  for (const path of paths) {
    const stats = await stat(path).catch((error: NodeJS.ErrnoException) =>
      mayBeEmpty && error.code === 'ENOENT' ? undefined : fail(path, error),
    );
    if (stats?.isDirectory()) for (const file of await spanFilesIn(path, mayBeEmpty)) files.add(file);
    else if (stats) files.add(path);
  }
  return [...files];
}

/** A span is written when it ends, so a call that began before `untilMs` may be in the next day's file. */
export function mayHold(file: string, { sinceMs = -Infinity, untilMs = Infinity, withContext }: Narrowing): boolean {
  const dayMs = Date.parse(STORE_FILE.exec(basename(file))?.groups?.day ?? '');
  const isTooEarly = !withContext && dayMs + DAY_MS <= sinceMs;
  return !isTooEarly && !(dayMs >= untilMs + DAY_MS);
}

async function spanFilesIn(folder: string, mayBeEmpty: boolean): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => fail(folder, error));
  const files = entries.filter((entry) => !entry.isDirectory() && SPAN_FILE.test(entry.name));
  if (files.length > 0 || mayBeEmpty) return files.map(({ name }) => join(folder, name)).sort();
  if (entries.length === 0) throw new UserError(`The folder ${folder} is empty: no spans have been written to it.`);
  throw new UserError(`The folder ${folder} has no .json, .jsonl or .ndjson files. Subfolders are not searched.`);
}

function fail(name: string, error: unknown): never {
  throw new UserError(whyUnreadable(name, error));
}

export function whyUnreadable(name: string, error: unknown): string {
  if ((error as NodeJS.ErrnoException).code !== 'ENOENT') return `Cannot read ${name}: ${reasonOf(error)}`;
  const hint = /:\d+\/?$/.test(name) ? ' The address of Jaeger or Tempo starts with http:// or https://.' : '';
  return `No such file or folder: ${name} does not exist.${hint}`;
}
