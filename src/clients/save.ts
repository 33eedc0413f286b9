import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import type { Config } from './config.js';

/** A rename would replace even a file that its owner has locked, and root may write to any. */
export function isReadOnly(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.W_OK);
    return (fs.statSync(path).mode & 0o222) === 0;
  } catch {
    return true;
  }
}

/** Whether the copy can stand in for the original: with its owner and mode, and under all of its names. */
function makeLike(copy: string, { uid, gid, mode, nlink }: fs.Stats): boolean {
  try {
    const made = fs.statSync(copy);
    if (made.uid !== uid || made.gid !== gid) fs.chownSync(copy, uid, gid);
    fs.chmodSync(copy, mode);
    return nlink === 1;
  } catch {
    return false;
  }
}

/** Puts the text in the file's place, all at once. Gives the reason if it did not. */
export function save(config: Config, text: string): string | undefined {
  let copy: string | undefined;
  let isHalfWritten = false;
  try {
    // A symbolic link stays, and what it points to is replaced.
    const target = fs.realpathSync(config.path);
    copy = `${target}.mcp-spans-${randomUUID().slice(0, 8)}`;
    fs.writeFileSync(copy, text, { flag: 'wx', mode: 0o600, flush: true });
    const canReplace = makeLike(copy, fs.statSync(target));
    if (!fs.readFileSync(target).equals(Buffer.from(config.text))) return 'it changed meanwhile; run this again';
    if (canReplace) fs.renameSync(copy, target);
    else {
      // Only a write in place keeps a hard link, or another user's ownership. The copy stands by until that is done.
      isHalfWritten = true;
      fs.writeFileSync(target, text, { flush: true });
      isHalfWritten = false;
    }
    return undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return isHalfWritten
      ? `writing broke off (${code}); its whole text is in ${copy}`
      : `it cannot be written (${code})`;
  } finally {
    if (copy && !isHalfWritten && fs.existsSync(copy)) fs.rmSync(copy);
  }
}
