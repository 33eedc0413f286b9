import { lstatSync, readdirSync, unlinkSync } from 'node:fs';
import { join } from 'node:path';

/** The span folder and its limits, either of which may be Infinity. */
export interface SpanFolder {
  readonly path: string;
  readonly mostBytes: number;
  readonly keptMs: number;
}

const OUR_FILE = /^mcp-spans-\d{4}-\d\d-\d\d-\d+-[\da-f]{8}\.jsonl$/;
const TIDY_EVERY_MS = { least: 60_000, most: 6 * 3_600_000 };

/** The folder may not exist yet, and another process may be tidying it too. */
function attempt<T>(step: () => T): T | undefined {
  try {
    return step();
  } catch {
    return undefined;
  }
}

function oldestFirst(folder: string): { path: string; size: number; mtimeMs: number }[] {
  const names = attempt(() => readdirSync(folder))?.filter((name) => OUR_FILE.test(name)) ?? [];
  const files = names.flatMap((name) => {
    const path = join(folder, name);
    const stats = attempt(() => lstatSync(path));
    return stats?.isFile() ? [{ path, size: stats.size, mtimeMs: stats.mtimeMs }] : [];
  });
  return files.sort((a, b) => a.mtimeMs - b.mtimeMs);
}

function remove(path: string): boolean {
  try {
    unlinkSync(path);
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT';
  }
}

/** Deletes our files that have expired, and the oldest until there is so much room. Says whether it could make it. */
export function tidy({ path, mostBytes, keptMs }: SpanFolder, roomBytes = 0): boolean {
  const files = oldestFirst(path);
  let bytes = files.reduce((sum, { size }) => sum + size, 0);
  const allowed = Math.max(0, mostBytes - roomBytes);
  for (const file of files) {
    if ((bytes > allowed || Date.now() - file.mtimeMs > keptMs) && remove(file.path)) bytes -= file.size;
  }
  return bytes <= allowed;
}

/** Tidies now and from time to time. Returns a function that stops that. */
export function keepTidy(folder: SpanFolder): () => void {
  tidy(folder);
  const everyMs = Math.max(TIDY_EVERY_MS.least, Math.min(TIDY_EVERY_MS.most, folder.keptMs / 4));
  const timer = setInterval(() => tidy(folder), everyMs).unref();
  return () => clearInterval(timer);
}
