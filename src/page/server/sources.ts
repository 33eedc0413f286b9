import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isAddress } from '../../report/input/source.js';
import type { Followed } from '../contract.js';

function isFile(path: string): boolean {
  try {
    return !statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** A path that is yet to be made is taken for a folder. */
export function described(source: string, ownFolder: string): Followed {
  if (source === '-') return { kind: 'stdin', name: 'standard input' };
  // An address may hold a password or a key.
  if (isAddress(source)) return { kind: 'backend', name: source.replace(/(?<=\/\/)[^/]*@|[?#].*/g, '') };
  const name = resolve(source);
  if (isFile(name)) return { kind: 'file', name };
  return { kind: name === resolve(ownFolder) ? 'own_folder' : 'folder', name };
}
