import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';

const DAY_MS = 86_400_000;
const KEPT_DAYS = 30;
const OUR_FILE = /^mcp-spans-\d{4}-\d\d-\d\d-\d+-[\da-f]{8}\.jsonl$/;

function deleteExpired(folder: string): void {
  const attempt = <T>(step: () => T): T | undefined => {
    try {
      return step();
    } catch {
      // The folder may not exist yet, and another process may be cleaning it too.
      return undefined;
    }
  };
  for (const name of attempt(() => readdirSync(folder))?.filter((file) => OUR_FILE.test(file)) ?? []) {
    const file = attempt(() => lstatSync(join(folder, name)));
    if (file?.isFile() && Date.now() - file.mtimeMs > KEPT_DAYS * DAY_MS) attempt(() => rmSync(join(folder, name)));
  }
}

/** Deletes expired span files now and from time to time. Returns a function that stops that. */
export function keepTidy(folder: string): () => void {
  deleteExpired(folder);
  const timer = setInterval(deleteExpired, DAY_MS / 4, folder).unref();
  return () => clearInterval(timer);
}
