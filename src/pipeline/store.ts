import { randomBytes } from 'node:crypto';
import { lstatSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { LaneSetup } from './courier-thread.js';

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

/** Each process writes files of its own, one a day, so writers need no lock and old days can be deleted whole. */
export function openStore(folder: string): LaneSetup['to'] {
  deleteExpired(folder);
  setInterval(deleteExpired, DAY_MS / 4, folder).unref();
  return {
    filePrefix: join(folder, 'mcp-spans-'),
    fileSuffix: `-${process.pid}-${randomBytes(4).toString('hex')}.jsonl`,
  };
}
